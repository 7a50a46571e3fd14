import { PixiScope } from "loadout/pixi";
import type { Save } from "loadout/saves";
import { Application, type PointData, TextureStyle, type Ticker } from "pixi.js";
import { type Area, loadArea, type Place } from "./area.ts";
import { manager, play } from "./assets.ts";
import { Hero } from "./hero.ts";
import { addLighting, type Light } from "./lighting.ts";
import { $, say } from "./page.ts";
import { SCREEN, Scene } from "./scene.ts";

type Rules = Record<"heroSpeed" | "critterSpeed" | "lantern" | "embersNeeded", number>;
type Progress = { area: string; x: number; y: number; embers: string[]; lit: boolean };

const NEW_GAME: Progress = { area: "meadow", x: 72, y: 90, embers: [], lit: false };
const NIGHT = "#6670d8";

/** Loads the saved area and runs the game. */
export async function startGame(save: Save): Promise<void> {
  TextureStyle.defaultOptions.scaleMode = "nearest";
  const app = new Application();
  await app.init({ ...SCREEN, canvas: $<HTMLCanvasElement>("canvas"), sharedTicker: true });
  // A longer step could carry the hero through a wall.
  app.ticker.minFPS = 20;

  // What every area needs is in a scope that is never released.
  const always = new PixiScope(manager, "game");
  const [actors, glow, rules, chime, bump, fanfare] = await Promise.all([
    always.spritesheet("actors"),
    always.texture("glow"),
    always.hold("json", "rules"),
    always.hold("sound", "ember"),
    always.hold("sound", "bump"),
    always.hold("sound", "win"),
  ]);

  const bar = $<HTMLProgressElement>("#loading");
  const showProgress = (done: number): void => void Object.assign(bar, { value: done, hidden: false });
  const paintLights = addLighting(app, glow);
  let progress = save.read<Progress>("GAME", "json") ?? structuredClone(NEW_GAME);
  const hero = new Hero(actors, progress);
  // The saved area may have come from a mod that is gone.
  if (!manager.has("text", `${progress.area}/map`)) Object.assign(progress, { area: NEW_GAME.area });
  let area: Area = await loadArea(progress.area, showProgress);
  let scene: Scene;

  function saveProgress(): void {
    save.push("GAME", { ...progress, area: area.name, x: hero.sprite.x, y: hero.sprite.y }, "json");
  }

  function layOut(): void {
    hero.sprite.removeFromParent();
    scene?.destroy({ children: true });
    scene = app.stage.addChild(new Scene(area, actors, progress.embers));
    scene.things.addChild(hero.sprite);
    const { lit } = area.props.animations;
    if (progress.lit && scene.lighthouse && lit) scene.lighthouse.textures = lit;
  }

  async function travel(name: string, arrival: PointData): Promise<void> {
    showProgress(0);
    try {
      // The old area stays held until the new one is in, so a failed download leaves the game playable.
      const previous = area;
      area = await loadArea(name, showProgress);
      hero.sprite.position = arrival;
      layOut();
      previous.scope.release();
      saveProgress();
    } finally {
      bar.hidden = true;
    }
  }

  function crossEdges(place: Place): void {
    const { x, y } = hero.sprite;
    const { width, height } = SCREEN;
    if (x >= 0 && x <= width && y >= 4 && y <= height + 4) return;
    const next = place[x < 0 ? "west" : x > width ? "east" : y < 4 ? "north" : "south"];
    hero.sprite.position.set(Math.max(0, Math.min(x, width)), Math.max(4, Math.min(y, height + 4)));
    if (next) travel(next, { x: (x + width) % width, y: ((y - 4 + height) % height) + 4 }).catch(say);
  }

  function meetThings(missing: number): void {
    if (scene.critters.some((critter) => hero.near(critter, 10) && hero.bounceOff(critter))) play(bump);
    for (const [id, ember] of scene.embers) {
      if (!hero.near(ember, 11)) continue;
      scene.embers.delete(id);
      ember.destroy();
      progress.embers.push(id);
      saveProgress();
      play(chime);
      if (missing === 1) say("That is enough embers. To the lighthouse!");
    }
    if (progress.lit || !scene.lighthouse || !hero.near(scene.lighthouse, 22)) return;
    if (missing > 0) say(`The lamp is cold. Embers still to find: ${missing}.`);
    else win();
  }

  function win(): void {
    progress.lit = true;
    saveProgress();
    layOut();
    play(fanfare);
    say("The lighthouse shines, and the boats can come home. Thank you for playing!");
  }

  function lights(lantern: number, time: number): Light[] {
    const flicker = 1 + Math.sin(time / 170) * 0.025;
    const around = (width: number) => (at: PointData) => ({ x: at.x, y: at.y, width: width * flicker });
    const all: Light[] = [around(lantern)(hero.sprite), ...scene.lamps.map(around(0.9))];
    all.push(...Array.from(scene.embers.values(), around(0.5)));
    if (!progress.lit || !scene.lighthouse) return all;
    const [x, y, sweep] = [scene.lighthouse.x, scene.lighthouse.y - 46, Math.sin(time / 900)];
    return [...all, { x, y, width: 1.4 }, { x: x + sweep * 140, y, width: sweep * 3.4, height: 0.5 }];
  }

  function frame({ deltaMS, lastTime }: Ticker): void {
    // Reading a handle in each frame is all that it takes to follow a data patch.
    const { heroSpeed, critterSpeed, lantern, embersNeeded } = rules.current.data as Rules;
    const place = area.place.current.data as Place;
    scene.update(deltaMS / 1000, critterSpeed);
    if (hero.walk(scene, deltaMS / 1000, heroSpeed)) play(area.step);
    meetThings(embersNeeded - progress.embers.length);
    paintLights(progress.lit ? NIGHT : place.light, lights(lantern, lastTime));
    $("#place").textContent = place.title;
    $("#embers").textContent = `Embers ${progress.embers.length} / ${embersNeeded}`;
    crossEdges(place);
  }

  layOut();
  bar.hidden = true;
  app.ticker.add((ticker) => {
    try {
      if (bar.hidden) frame(ticker);
    } catch (error) {
      // A mod's data may be nonsense, and an error would stop PixiJS's ticker for good.
      say(error);
    }
  });

  // Textures change by themselves. A new map needs its sprites laid out again.
  manager.on("change", ({ name }) => name === `${area.name}/map` && layOut());
  document.addEventListener("visibilitychange", saveProgress);
  $("#restart").onclick = () => {
    if (!bar.hidden) return;
    progress = structuredClone(NEW_GAME);
    travel(progress.area, progress).catch(say);
  };
}
