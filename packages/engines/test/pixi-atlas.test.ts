import { decodeImage } from "@loadout/resource";
import { describeInChromium } from "@loadout/testing";
import { assetPackAtlases } from "@loadout/testing/assetpack";
import { makePng } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { atlasFiles, atlasMods, modded } from "./atlas-files.ts";
import { BLACK, enginePages, RED } from "./pages.ts";

describeInChromium("PixiScope beside Assets", () => {
  const open = enginePages(
    { PIXI: "pixi.js", adapter: "loadout/pixi", serving: "loadout/serve" },
    { base: atlasFiles, ...atlasMods },
    async () => {
      globalThis.app = new PIXI.Application();
      await app.init({ width: 160, height: 120, preserveDrawingBuffer: true, autoStart: false });
      await openManager();
      globalThis.level = new adapter.PixiScope(manager);
      globalThis.texturesOf = (sheet) =>
        Object.assign({}, ...[sheet, ...sheet.linkedSheets].map((it) => it.textures));
      /** What a game can see of a sheet. Each frame is drawn in a cell of 40 x 40. */
      globalThis.account = (sheet) => {
        const textures = Object.entries(texturesOf(sheet)).sort(([a], [b]) => (a < b ? -1 : 1));
        app.stage.removeChildren();
        for (const [i, [, texture]] of textures.entries())
          app.stage.addChild(new PIXI.Sprite({ texture, x: (i % 4) * 40 + 4, y: (i >> 2) * 40 + 4 }));
        app.render();
        const fields = ["label", "frame", "orig", "trim", "rotate", "defaultAnchor", "defaultBorders", "uvs"];
        const frames = textures.map(([, it]) => [it.source.resolution, ...fields.map((field) => it[field])]);
        const facts = [frames, sheet.resolution, sheet.data.meta, sheet.linkedSheets.map((it) => it.data)];
        return { facts: JSON.parse(JSON.stringify(facts)), pixels: pixelsOf(app.canvas).join() };
      };
    },
  );

  test("every atlas has the same objects and pixels", async () => {
    const atlases = { ...assetPackAtlases, rich: "rich.json", sharp: "sharp.json" };
    for (const [name, path] of Object.entries(atlases)) {
      const [theirs, ours] = await open.page.evaluate(
        async ([name, path]) => {
          const theirs = account(await PIXI.Assets.loader.load({ src: new URL(path, location).href }));
          return [theirs, account(await level.spritesheet(name))];
        },
        [name, path],
      );
      expect(new Set(theirs.pixels.split(",")).size).toBeGreaterThan(50);
      expect(ours.facts, name).toEqual(theirs.facts);
      expect(ours.pixels === theirs.pixels, name).toBe(true);
    }
  });

  test("the data and the animations are the same, and the first page has the frames of all", async () => {
    const seen = await open.page.evaluate(async (path) => {
      const labels = (sheet) => sheet.animations.walk.map(({ label }) => label);
      const [theirs, ours] = [await PIXI.Assets.load(path), await level.spritesheet("png")];
      const data = [(await PIXI.Assets.load("rich.json")).data, (await level.spritesheet("rich")).data];
      return { walks: [labels(theirs), labels(ours)], data, frames: Object.keys(ours.textures).length };
    }, assetPackAtlases.png);
    expect(seen.walks[1]).toEqual(seen.walks[0]);
    expect(seen.data[1]).toEqual(seen.data[0]);
    expect(seen.frames).toBe(12);
  });

  test("a premultiplied page has the same pixels, by the option or by its data", async () => {
    const [theirs, plain, ...ours] = await open.page.evaluate(async () => {
      const options = { alphaMode: "premultiplied-alpha" };
      const theirs = await PIXI.Assets.load({ src: "dim.json", data: { textureOptions: options } });
      const ours = [level.spritesheet("dim"), level.spritesheet("dim", options), level.spritesheet("spine")];
      return [theirs, ...(await Promise.all(ours))].map((sheet) => {
        for (const texture of Object.values(sheet.textures))
          Object.assign(texture, { defaultAnchor: undefined });
        return account(sheet).pixels;
      });
    });
    expect([plain, ...ours].map((pixels) => pixels === theirs)).toEqual([false, true, true]);
  });

  test.each(["png", "half-webp"])(
    "sprites of the %s atlas follow a mod's frames, and no others change",
    async (name) => {
      const seen = await open.page.evaluate(
        async ([name, points]) => {
          const { textures } = await level.spritesheet(name);
          for (const [frame, x] of Object.entries({ coin: 0, post: 20, panel: 40, sword: 70 }))
            app.stage.addChild(new PIXI.Sprite({ texture: textures[`${frame}.png`], x }));
          const draw = (...box) => app.render() ?? pixelsOf(app.canvas, ...box).join();
          const [before, sword] = [draw(), draw(66, 0, 20, 40)];
          await addMod("frames");
          const isSwordSame = draw(66, 0, 20, 40) === sword;
          const colors = points.map(([x, y]) => pixelsOf(app.canvas, x, y, 1, 1));
          await manager.unregister("frames");
          return { colors, isSwordSame, isRestored: draw() === before };
        },
        [name, modded.points],
      );
      expect(seen).toEqual({ colors: modded.colors, isSwordSame: true, isRestored: true });
    },
  );

  test("a picture of twice the size keeps the sprites' sizes", async () => {
    const seen = await open.page.evaluate(async () => {
      const sheet = await level.spritesheet("rich");
      app.stage.addChild(new PIXI.Sprite(sheet.textures[0]));
      await addMod("sharper");
      app.render();
      return [sheet.resolution, pixelsOf(app.canvas, 7, 9, 1, 1), pixelsOf(app.canvas, 9, 9, 1, 1)];
    });
    expect(seen).toEqual([2, RED, BLACK]);
  });

  test("in a page, a sheet and a file that is read have the frame, and the other pixels exactly", async () => {
    const mod = [...makePng(8, 10, RED)];
    const seen = await open.page.evaluate(async (mod) => {
      const read = async () => new Uint8Array(mod);
      await manager.register(
        { name: "one", list: async () => [{ path: "rich/2.png", size: mod.length }], read },
        { priority: 100 },
      );
      const { image } = await manager.get("sheet", "rich");
      return { inSheet: pixelsOf(image.data, 22, 3, 1, 1), png: [...(await manager.read("rich.png"))] };
    }, mod);
    const decode = (png) => decodeImage({ bytes: new Uint8Array(png), checkSize() {} });
    const [served, plain] = [await decode(seen.png), await decode(atlasFiles["rich.png"])];
    const left = ({ data }) => data.filter((_, at) => (at >> 2) % 32 < 20);
    expect(left(served)).toEqual(left(plain));
    expect([seen.inSheet, [...served.data.subarray((3 * 32 + 22) * 4, (3 * 32 + 23) * 4)]]).toEqual([
      RED,
      RED,
    ]);
  });

  test("through serve, Assets gets the mod's frames as the scope does", async () => {
    const same = await open.page.evaluate(async (atlases) => {
      const plain = account(await level.spritesheet("png")).pixels;
      await addMod("frames");
      serving.serve(manager, { prefix: "./" });
      const same = { plain: account(await level.spritesheet("png")).pixels === plain };
      for (const name of ["png", "half-png"]) {
        const theirs = account(await PIXI.Assets.loader.load({ src: new URL(atlases[name], location).href }));
        same[name] = account(await level.spritesheet(name)).pixels === theirs.pixels;
      }
      return same;
    }, assetPackAtlases);
    expect(same).toEqual({ plain: false, png: true, "half-png": true });
  });
});
