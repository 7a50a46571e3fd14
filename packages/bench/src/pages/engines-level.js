import { Manager } from "loadout";

/** The canvas has a square cell for each image. */
export const CELL = 16;
export const SIDE = 32 * CELL;
export const cellOf = (index) => [(index % 32) * CELL, (index >> 5) * CELL];

export const urlOf = ({ path }) => `loose/${path.split("/").map(encodeURIComponent).join("/")}`;
export const imagesOf = (resources) => resources.filter(({ type }) => type === "image");
export const soundsOf = (resources) => resources.filter(({ type }) => type === "sound");

export function openManager(audioContext) {
  const manager = new Manager({ audioContext });
  void manager.register("level.tgz");
  return manager;
}

/** Ends a run. Reading the pixels waits for the GPU, so the frame is complete when the clock stops. */
export function finish(start, gl, sounds) {
  const pixels = new Uint8Array(SIDE * SIDE * 4);
  gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const ms = performance.now() - start;
  const seconds = sounds.reduce((sum, { duration }) => sum + duration, 0);
  return { ms, seconds, pixels: pixels.toBase64() };
}
