import { PixiScope } from "loadout/pixi";
import { Application, type PointData, TextureStyle, type Ticker } from "pixi.js";
import { type Area, loadArea, type Place } from "./area.ts";
import { manager, play } from "./assets.ts";
import { canPlay, checkActors, checkPlace, checkRules, type Rules } from "./faults.ts";
import { Hero } from "./hero.ts";
import { addLighting, type Light } from "./lighting.ts";
import { $, onNewGame, say, warn } from "./page.ts";
import { type Deeds, Progress, START, type Whereabouts } from "./progress.ts";
import { SCREEN, Scene } from "./scene.ts";

const NIGHT = "#6670d8";

/** Loads the saved area and runs the game. */
export async function startGame(): Promise<void> {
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
  const progress = await Progress.open();
  // The saved area may have come from a mod that is gone.
  const start = manager.has("text", `${progress.whereabouts.area}/map`) ? progress.whereabouts : START;
  const hero = new Hero(actors, start);
  let area: Area = await loadArea(start.area, showProgress);
  let scene: Scene;
  /** What the scene was laid out from. Textures follow the mods by themselves, but a new map needs new sprites. */
  let laidOut: readonly unknown[] = [];
  let savedAt: Whereabouts = start;

  function saveWhereabouts(): void {
    const now = { area: area.name, x: hero.sprite.x, y: hero.sprite.y };
    // A tab that nobody plays in must not put the hero back.
    if (now.area !== savedAt.area || now.x !== savedAt.x || now.y !== savedAt.y)
      progress.whereabouts = savedAt = now;
  }

  function layOut(lit: boolean): void {
    const parts = [area.map.current, lit];
    if (parts.every((part, i) => part === laidOut[i])) return;
    laidOut = parts;
    hero.sprite.removeFromParent();
    scene?.destroy({ children: true });
    scene = app.stage.addChild(new Scene(area, actors));
    scene.things.addChild(hero.sprite);
    const shining = area.props.animations.lit;
    if (lit && scene.lighthouse && shining?.length) scene.lighthouse.textures = shining;
  }

  async function travel(to: Whereabouts): Promise<void> {
    showProgress(0);
    try {
      // The old area stays held until the new one is in, so a failed download leaves the game playable.
      const previous = area;
      area = await loadArea(to.area, showProgress);
      hero.sprite.position = to;
      previous.scope.release();
      saveWhereabouts();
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
    if (next) travel({ area: next, x: (x + width) % width, y: ((y - 4 + height) % height) + 4 }).catch(warn);
  }

  function meetThings({ embers, lit }: Deeds, needed: number): void {
    if (scene.critters.some((critter) => hero.near(critter, 10) && hero.bounceOff(critter))) play(bump);
    const missing = needed - embers.length;
    for (const [id, ember] of scene.embers) {
      ember.visible = !embers.includes(id);
      if (!ember.visible || !hero.near(ember, 11)) continue;
      progress.gather(id);
      saveWhereabouts();
      play(chime);
      if (missing === 1) say("That is enough embers. To the lighthouse!");
    }
    if (lit || !scene.lighthouse || !hero.near(scene.lighthouse, 22)) return;
    if (missing > 0) say(`The lamp is cold. Embers still to find: ${missing}.`);
    else win();
  }

  function win(): void {
    progress.light();
    saveWhereabouts();
    play(fanfare);
    say("The lighthouse shines, and the boats can come home. Thank you for playing!");
  }

  function lights(lantern: number, lit: boolean, time: number): Light[] {
    const flicker = 1 + Math.sin(time / 170) * 0.025;
    const around = (width: number) => (at: PointData) => ({ x: at.x, y: at.y, width: width * flicker });
    const all: Light[] = [around(lantern)(hero.sprite), ...scene.lamps.map(around(0.9))];
    all.push(...[...scene.embers.values()].filter(({ visible }) => visible).map(around(0.5)));
    if (!lit || !scene.lighthouse) return all;
    const [x, y, sweep] = [scene.lighthouse.x, scene.lighthouse.y - 46, Math.sin(time / 900)];
    return [...all, { x, y, width: 1.4 }, { x: x + sweep * 140, y, width: sweep * 3.4, height: 0.5 }];
  }

  function frame({ deltaMS, lastTime }: Ticker): void {
    // Reading a handle in each frame is all that it takes to follow a data patch.
    const [numbers, place] = [rules.current.data as Rules, area.place.current.data as Place];
    if (!canPlay([checkRules(numbers), checkActors(actors), checkPlace(area.name, place)])) return;
    const { deeds } = progress;
    layOut(deeds.lit);
    scene.update(deltaMS / 1000, numbers.critterSpeed);
    if (hero.walk(scene, deltaMS / 1000, numbers.heroSpeed)) play(area.step);
    meetThings(deeds, numbers.embersNeeded);
    paintLights(deeds.lit ? NIGHT : place.light, lights(numbers.lantern, deeds.lit, lastTime));
    $("#place").textContent = place.title;
    $("#embers").textContent = `Embers ${deeds.embers.length} / ${numbers.embersNeeded}`;
    crossEdges(place);
  }

  bar.hidden = true;
  app.ticker.add((ticker) => {
    try {
      if (bar.hidden) frame(ticker);
    } catch (error) {
      // An error would stop PixiJS's ticker for good.
      warn(error);
    }
  });

  document.addEventListener("visibilitychange", saveWhereabouts);
  onNewGame(() => {
    if (!bar.hidden) return;
    // The game stands still meanwhile, or the hero would light the lamp again.
    showProgress(0);
    progress
      .wipe()
      .catch(warn)
      .then(() => travel(START))
      .catch(warn);
  });
}
