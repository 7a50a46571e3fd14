import { PhaserScope } from "loadout/phaser";
import * as Phaser from "phaser";
import { timeSwitch } from "./atlases-mod.js";
import { CELL, cellOf, finish, openManager, SIDE } from "./engines-level.js";

let game;
let manager;

function run(atlases, loader, load) {
  return new Promise((resolve) => {
    let start = 0;
    const scene = {
      preload() {
        start = performance.now();
        load(this);
      },
      create() {
        const frames = atlases.flatMap((key) =>
          this.textures
            .get(key)
            .getFrameNames()
            .map((name) => [key, name]),
        );
        for (const [i, frame] of frames.entries())
          this.add
            .image(...cellOf(i % 1024), ...frame)
            .setOrigin(0)
            .setDisplaySize(CELL, CELL);
        game.events.once("postrender", () => resolve(finish(start, this.renderer.gl, [])));
      },
    };
    const render = { preserveDrawingBuffer: true };
    game = new Phaser.Game({ type: Phaser.WEBGL, width: SIDE, height: SIDE, loader, render, banner: false });
    // Booting is not part of loading.
    game.events.once("poststep", () => setTimeout(() => game.scene.add("level", scene, true), 200));
  });
}

export const loadout = ({ atlases }) =>
  run(atlases, {}, (scene) => new PhaserScope((manager = openManager()), scene).preload());

export const own = ({ atlases, loader }) =>
  run(atlases, loader, ({ load }) => {
    for (const name of atlases) load.atlas(name, `loose/${name}.png`, `loose/${name}.json`);
  });

export async function switchOn({ atlases }) {
  await loadout({ atlases });
  // Without a GPU, drawing the scene again and again would take most of the machine.
  game.loop.sleep();
  return timeSwitch(manager, {
    type: "phaser-atlas",
    atlases,
    gl: game.renderer.gl,
    draw: () => game.step(0, 0),
  });
}
