import { join } from "node:path";
import { describeInChromium, root } from "@loadout/testing";
import { makePng, makeWav } from "@loadout/testing/media";
import { describe, expect, test } from "vitest";
import { BLACK, BLUE, baseFiles, enginePages, GREEN, modFiles, RED, YELLOW } from "./pages.ts";

const map = {
  orientation: "orthogonal",
  width: 1,
  height: 1,
  tilewidth: 8,
  tileheight: 8,
  layers: [
    {
      type: "tilelayer",
      name: "ground",
      width: 1,
      height: 1,
      x: 0,
      y: 0,
      opacity: 1,
      visible: true,
      data: [1],
    },
  ],
  tilesets: [
    {
      name: "hero",
      firstgid: 1,
      image: "hero.png",
      imagewidth: 8,
      imageheight: 8,
      tilewidth: 8,
      tileheight: 8,
    },
  ],
};
const base = {
  ...baseFiles,
  "step.wav": makeWav({ seconds: 0.1 }),
  "items.json": '{ "axe": 5 }',
  "map.json": JSON.stringify(map),
  manifest: `${baseFiles.manifest}\nstep: step.wav sound\nitems: items.json json\nmap: map.json json`,
};
const mod = { ...modFiles, "step.wav": makeWav({ seconds: 0.2 }), "items.json": '{ "axe": 9 }' };
const odd = { "hero.png": makePng(12, 10, BLUE) };

describeInChromium("loadout/phaser on Phaser 4", () => suite("phaser"));
describeInChromium("loadout/phaser on Phaser 3.80", () => suite("phaser3"));

function suite(installedAs) {
  const alias = { phaser: join(root, "node_modules", installedAs) };
  const open = enginePages(
    { Phaser: "phaser", adapter: "loadout/phaser" },
    { base, mod, odd },
    async () => {
      globalThis.boot = async (renderer = "WEBGL", budget = 150_000) => {
        await openManager(budget);
        const render = { preserveDrawingBuffer: true, pixelArt: true };
        globalThis.game = new Phaser.Game({
          type: Phaser[renderer],
          width: 64,
          height: 64,
          render,
          banner: false,
        });
        await new Promise((resolve) => game.events.once("poststep", resolve));
        globalThis.screenCanvas = game.canvas;
      };
      /** Starts a scene, and resolves with it once it has been created. */
      globalThis.start = (key, load) =>
        new Promise((resolve) => {
          const scene = {
            preload() {
              load(new adapter.PhaserScope(manager, this), this);
            },
            create() {
              this.put = (x, y, ...texture) => this.add.sprite(x, y, ...texture).setOrigin(0);
              resolve(this);
            },
          };
          game.scene.add(key, scene, true);
        });
    },
    alias,
  );

  describe.each(["WEBGL", "CANVAS"])("with the %s renderer", (renderer) => {
    test("draws and reads images and packed frames as its own loader's", async () => {
      const [ours, theirs] = await open.page.evaluate(async (renderer) => {
        await boot(renderer);
        const draw = async (load) => {
          const scene = await start("scene", load);
          scene.put(0, 0, "gradient");
          scene.put(0, 48, "linear");
          for (const [i, frame] of ["plain", "turned", "trimmed"].entries())
            scene.put(i * 16, 16, "packed", frame);
          await nextFrames();
          const seen = [game.textures.getPixelAlpha(1, 2, "gradient"), ...pixelsOf(game.canvas)];
          game.scene.remove("scene");
          return seen;
        };
        return [
          await draw((assets) => [assets.image("gradient"), assets.image("linear"), assets.atlas("packed")]),
          await draw((_, { load }) =>
            load.image("gradient").image("linear").atlas("packed", "gradient.png", "packed.json"),
          ),
        ];
      }, renderer);
      expect(new Set(theirs).size).toBeGreaterThan(100);
      // Chromium rounds a translucent <img> otherwise than a bitmap when it corrects gamma or draws to a 2D canvas.
      const exact = renderer === "WEBGL" ? 64 * 48 * 4 : 1;
      expect(ours.slice(0, exact)).toEqual(theirs.slice(0, exact));
      expect(ours.filter((value, i) => Math.abs(value - theirs[i]) > 1)).toEqual([]);
    });

    test("sprites, frames and tile maps follow a mod of another size", async () => {
      const seen = await open.page.evaluate(async (renderer) => {
        await boot(renderer);
        const scene = await start("scene", (assets) => [
          assets.image("hero"),
          assets.atlas("tiles"),
          assets.tilemap("map"),
        ]);
        scene.add.container(8, 8, [scene.add.image(0, 0, "hero")]);
        scene.put(20, 0, "tiles", "grass");
        scene.put(40, 0, "tiles", "rock");
        const map = scene.make.tilemap({ key: "map" });
        map.createLayer("ground", map.addTilesetImage("hero"), 0, 40);
        return throughMod([8, 8], [1, 1], [24, 4], [32, 12], [44, 4], [4, 44]);
      }, renderer);
      const plain = [RED, BLACK, RED, BLACK, GREEN, RED];
      expect(seen).toEqual({ before: plain, during: [BLUE, BLUE, BLUE, BLUE, BLACK, BLUE], after: plain });
    });
  });

  test("a size that is no power of two replaces one that is", async () => {
    const seen = await open.page.evaluate(async () => {
      await boot();
      const scene = await start("scene", (assets) => assets.image("hero"));
      scene.put(0, 0, "hero");
      scene.add.tileSprite(40, 40, 32, 32, "hero");
      await addMod("odd");
      return colors([11, 9], [13, 9], [50, 50]);
    });
    expect(seen).toEqual([BLUE, BLACK, BLUE]);
  });

  test("audio and JSON are in the caches, follow a mod, and leave with the last scene", async () => {
    const seen = await open.page.evaluate(async () => {
      await boot();
      const load = (assets) => [assets.audio("step"), assets.json("items"), assets.image("hero")];
      const sound = (await start("first", load)).sound.add("step");
      await start("second", load);
      const look = () => [sound.play() && sound.duration.toFixed(1), game.cache.json.get("items").axe];
      const keys = () => [
        game.cache.audio.has("step"),
        game.cache.json.has("items"),
        game.textures.exists("hero"),
      ];
      const before = look();
      game.scene.stop("first");
      await addMod();
      const [during, shared] = [look(), keys()];
      game.scene.stop("second");
      return { before, during, shared, left: keys(), holders: manager.cached().flatMap((it) => it.holders) };
    });
    expect(seen).toEqual({
      before: ["0.1", 5],
      during: ["0.2", 9],
      shared: [true, true, true],
      left: [false, false, false],
      holders: [],
    });
  });

  test("a scope of the game holds up the scene that fills it, and outlives that scene", async () => {
    const seen = await open.page.evaluate(async () => {
      await boot();
      game.scene.add("idle", {});
      await start("boot", () =>
        new adapter.PhaserScope(manager, game).preload({ type: "image", prefix: "hero" }),
      );
      const atCreate = game.textures.exists("hero");
      game.scene.stop("boot");
      (await start("level", () => {})).put(0, 0, "hero");
      const shown = await throughMod([4, 4]);
      game.destroy(true);
      await nextFrames();
      return { atCreate, shown, holders: manager.cached().flatMap((it) => it.holders) };
    });
    expect(seen).toEqual({
      atCreate: true,
      shown: { before: [RED], during: [BLUE], after: [RED] },
      holders: [],
    });
  });

  test("preload fills the caches before create, and drives the loader's progress", async () => {
    const { progress, ...seen } = await open.page.evaluate(async () => {
      await boot("WEBGL", 1e7);
      const progress = [];
      await start("scene", (assets, { load }) => [
        load.on("progress", (it) => progress.push(it)),
        assets.preload(),
      ]);
      const { textures, cache } = game;
      return {
        progress,
        textures: textures.getTextureKeys().length,
        others: [...cache.audio.getKeys(), ...cache.json.getKeys()].sort(),
        animations: textures.get("tiles").customData.animations,
      };
    });
    expect(seen).toEqual({
      textures: 55,
      others: ["items", "map", "step"],
      animations: { walk: ["grass", "rock"] },
    });
    expect(progress.length).toBeGreaterThan(50);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  });

  test("a missing name or a taken key is a load error, and the scene goes on", async () => {
    const failed = await open.page.evaluate(async () => {
      await boot();
      game.textures.createCanvas("gradient", 1, 1);
      const failed = [];
      await start("scene", (assets, { load }) => {
        load.on("loaderror", ({ key }) => failed.push(key));
        for (const name of ["hreo", "gradient", "hero"]) assets.image(name);
      });
      return [...failed.sort(), game.textures.exists("hero")];
    });
    expect(failed).toEqual(["gradient", "hreo", true]);
    const logged = open.page.errors.splice(0).join();
    expect(logged).toMatch(/Did you mean "hero"/);
    expect(logged).toMatch(/already has something else under the key "gradient"/);
  });

  test("a restart loads nothing again, even in the middle of loading", async () => {
    const seen = await open.page.evaluate(async () => {
      await boot();
      const counts = { loads: 0, preloads: 0, creates: 0 };
      manager.on("load", () => counts.loads++);
      await new Promise((resolve) => {
        const scene = {
          preload() {
            new adapter.PhaserScope(manager, this).image("hero");
            if (++counts.preloads === 2) queueMicrotask(() => game.scene.stop("scene").start("scene"));
          },
          create() {
            this.add.image(4, 4, "hero");
            if (++counts.creates === 1) this.scene.restart();
            else resolve();
          },
        };
        game.scene.add("scene", scene, true);
      });
      return [await colors([4, 4]), counts];
    });
    expect(seen).toEqual([[RED], { loads: 1, preloads: 3, creates: 2 }]);
  });

  test("an animation plays the texture that is loaded after its first one was replaced", async () => {
    const seen = await open.page.evaluate(async () => {
      await boot();
      await addMod();
      await start("first", (assets) => assets.atlas("tiles"));
      game.anims.create({ key: "idle", frames: [{ key: "tiles", frame: "snow" }], repeat: -1 });
      game.scene.remove("first");
      await manager.unregister("mod");
      await addMod();
      (await start("second", (assets) => assets.atlas("tiles"))).put(0, 0, "tiles").play("idle");
      return colors([4, 4]);
    });
    expect(seen).toEqual([YELLOW]);
  });

  test("50 level changes leave the texture count flat, and evicting what is on screen stops nothing", async () => {
    const { counts, shown, left } = await open.page.evaluate(async () => {
      await boot();
      const held = {};
      const hud = await start("hud", (assets) => [
        (held.assets = assets).image("hero"),
        assets.tilemap("map"),
      ]);
      hud.put(0, 56, "hero");
      const map = hud.make.tilemap({ key: "map" });
      map.createLayer("ground", map.addTilesetImage("hero"), 16, 56);
      held.assets.release();
      const [counts, shown] = [[], []];
      for (let i = 0; i < 50; i++) {
        (await start("level", (assets) => assets.image(`level/${i}`))).put(0, -32, `level/${i}`);
        shown.push(...(await colors([4, 4])));
        counts.push(live.Texture.size);
        game.scene.remove("level");
      }
      const left = await colors([4, 60], [20, 60]);
      game.destroy(true);
      await nextFrames();
      await manager.close();
      return { counts, shown, left };
    });
    expect(shown).toEqual(Array.from({ length: 50 }, (_, i) => [i, 255, 0, 255]));
    expect(new Set(counts.slice(10)).size).toBe(1);
    expect(left).toEqual([BLACK, BLACK]);
  });
}
