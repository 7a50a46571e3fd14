import { describeInChromium } from "@loadout/testing";
import { assetPackAtlases } from "@loadout/testing/assetpack";
import { expect, test } from "vitest";
import { atlasFiles } from "./atlas-files.ts";
import { enginePages } from "./pages.ts";

describeInChromium("PixiScope beside Assets", () => {
  const open = enginePages({ PIXI: "pixi.js", adapter: "loadout/pixi" }, { base: atlasFiles }, async () => {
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
  });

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
});
