import { PhaserScope } from "loadout/phaser";
import * as Phaser from "phaser";
import { CELL, cellOf, finish, imagesOf, openManager, SIDE, soundsOf, urlOf } from "./engines-level.js";

function run(resources, loader, load) {
  return new Promise((resolve) => {
    let start = 0;
    const scene = {
      preload() {
        start = performance.now();
        load(this);
      },
      create() {
        const loadedMs = performance.now() - start;
        for (const [i, { name }] of imagesOf(resources).entries()) {
          this.add
            .image(...cellOf(i), name)
            .setOrigin(0)
            .setDisplaySize(CELL, CELL);
        }
        const sounds = soundsOf(resources).map(({ name }) => this.cache.audio.get(name));
        this.game.events.once("postrender", () =>
          resolve({ loadedMs, ...finish(start, this.renderer.gl, sounds) }),
        );
      },
    };
    const game = new Phaser.Game({ type: Phaser.WEBGL, width: SIDE, height: SIDE, loader, banner: false });
    // Booting is not part of loading.
    game.events.once("poststep", () => setTimeout(() => game.scene.add("level", scene, true), 200));
  });
}

export const loadout = ({ resources }) =>
  run(resources, {}, (scene) => new PhaserScope(openManager(scene.sound.context), scene).preload(resources));

export const own = ({ resources, loader }) =>
  run(resources, loader, ({ load }) => {
    for (const it of resources) load[it.type === "image" ? "image" : "audio"](it.name, urlOf(it));
  });
