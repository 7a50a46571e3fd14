import type { PointData } from "pixi.js";
import { $ } from "./page.ts";
import { SCREEN } from "./scene.ts";

const pressed = new Set<string>();
addEventListener("keydown", (event) => {
  if (event.code.startsWith("Arrow")) event.preventDefault();
  pressed.add(event.code);
});
addEventListener("keyup", ({ code }) => pressed.delete(code));
addEventListener("blur", () => pressed.clear());
const held = (...codes: string[]): number => Number(codes.some((code) => pressed.has(code)));

/** Where a finger or the mouse is held on the canvas, in the game's pixels. */
let goal: PointData | undefined;
const canvas = $("canvas");
canvas.onpointerdown = canvas.onpointermove = ({ buttons, offsetX, offsetY }) => {
  // The outer part of the canvas stands for what lies past its edges, where the next area is.
  const stretch = (share: number): number => share + (share < 0.05 ? -0.2 : share > 0.95 ? 0.2 : 0);
  const [x, y] = [stretch(offsetX / canvas.clientWidth), stretch(offsetY / canvas.clientHeight)];
  goal = buttons === 1 ? { x: x * SCREEN.width, y: y * SCREEN.height } : undefined;
};
canvas.onpointerup = canvas.onpointerleave = () => (goal = undefined);

/** The way that the player wants to go from a point: -1, 0 or 1 along each axis. */
export function direction(from: PointData): PointData {
  const towards = (distance: number): number => (Math.abs(distance) > 4 ? Math.sign(distance) : 0);
  if (goal) return { x: towards(goal.x - from.x), y: towards(goal.y - from.y) };
  return {
    x: held("ArrowRight", "KeyD") - held("ArrowLeft", "KeyA"),
    y: held("ArrowDown", "KeyS") - held("ArrowUp", "KeyW"),
  };
}
