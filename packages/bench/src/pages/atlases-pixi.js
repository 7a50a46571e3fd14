import { PixiScope } from "loadout/pixi";
import { Application, Assets, Sprite } from "pixi.js";
import { timeSwitch } from "./atlases-mod.js";
import { CELL, cellOf, finish, openManager, SIDE } from "./engines-level.js";

let app;
let manager;

async function run(load) {
  app = new Application();
  await app.init({ width: SIDE, height: SIDE, autoStart: false, preserveDrawingBuffer: true });
  const start = performance.now();
  const textures = (await load()).flatMap((sheet) => Object.values(sheet.textures));
  for (const [i, texture] of textures.entries()) {
    const [x, y] = cellOf(i % 1024);
    app.stage.addChild(new Sprite({ texture, x, y, width: CELL, height: CELL }));
  }
  app.render();
  return finish(start, app.renderer.gl, []);
}

export const loadout = ({ atlases }) =>
  run(async () => {
    const level = new PixiScope((manager = openManager()));
    await level.preload();
    return Promise.all(atlases.map((name) => level.spritesheet(name)));
  });

export async function own({ atlases, preferWorkers }) {
  await Assets.init({ preferences: { preferWorkers } });
  return run(() => Promise.all(atlases.map((name) => Assets.load(`loose/${name}.json`))));
}

export async function switchOn({ atlases }) {
  await loadout({ atlases });
  return timeSwitch(manager, {
    type: "pixi-spritesheet",
    atlases,
    gl: app.renderer.gl,
    draw: () => app.render(),
  });
}
