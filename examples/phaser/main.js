import { bundles } from "virtual:loadout";
import { Manager, Priority } from "loadout";
import { PhaserScope } from "loadout/phaser";
import * as Phaser from "phaser";

const manager = new Manager({ budget: 64 * 2 ** 20 });
await manager.register(bundles.base);

class Meadow extends Phaser.Scene {
  preload() {
    // This puts meadow.png and slime.sheet in Phaser's caches, until the scene ends.
    new PhaserScope(manager, this).preload();
  }

  create() {
    this.add.image(0, 0, "meadow").setOrigin(0);
    const frames = this.anims.generateFrameNumbers("slime", { frames: [0, 1, 2, 1] });
    this.anims.create({ key: "bounce", frames, frameRate: 8, repeat: -1 });
    this.add.sprite(80, 76, "slime").play("bounce");
  }
}

new Phaser.Game({ width: 160, height: 100, zoom: 4, pixelArt: true, scene: Meadow });

const night = document.querySelector("#night");
night.disabled = false;
night.onchange = () =>
  night.checked ? manager.register(bundles.night, { priority: Priority.User }) : manager.unregister("night");
