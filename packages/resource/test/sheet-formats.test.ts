import { existsSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { describeIfFound, root } from "@loadout/testing";
import { assetPackAtlases, assetPackFiles, assetPackSprites } from "@loadout/testing/assetpack";
import { makePng } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { spriteOf } from "../src/sheet/pixels.ts";
import { load } from "./load.ts";

const png = makePng(32, 16, (x, y) => [x, y, 0]);
const withData = (data, options) =>
  load("sheet", data, { path: "a.sheet", files: { "a.png": png }, ...options });
const names = (frames) => Array.from(frames, (frame) => frame.name);
const pixelAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const sprite = (sheet, name) => spriteOf(sheet.pages[sheet.frame(name).page].image.data, sheet.frame(name));
const entry = (x) => JSON.stringify({ frame: { x, y: 0, w: 1, h: 1 } });

test("AssetPack's pages make one sheet, whose sprites are the ones that went in", async () => {
  const path = assetPackAtlases.png;
  const sheet = await load("sheet", assetPackFiles[path], { path, files: assetPackFiles });
  expect(sheet.pages).toHaveLength(2);
  expect(sheet.frame("coin.png").rotated).toBe(true);
  for (const [index, [name, [width, height, left, top]]] of Object.entries(assetPackSprites).entries()) {
    const pixels = sprite(sheet, `${name}.png`);
    expect([pixels.width, pixels.height]).toEqual([width, height]);
    // AssetPack gives a PNG a palette, which moves its colours a little.
    const wanted = [(left + 1) * 8, (top + 4) * 8, index * 20, 255];
    const errors = pixelAt(pixels, left + 1, top + 4).map((value, i) => Math.abs(value - wanted[i]));
    expect(Math.max(...errors), name).toBeLessThan(24);
  }
});

test("an animation that AssetPack split over pages plays in order", async () => {
  const path = assetPackAtlases["half-webp"];
  const sheet = await load("sheet", assetPackFiles[path], { path, files: assetPackFiles });
  expect(sheet.pages.map(({ scale }) => scale)).toEqual([0.5, 0.5, 0.5]);
  expect(names(sheet.animations.get("walk"))).toEqual([1, 2, 3, 4, 5, 6].map((i) => `walk-0${i}.png`));
});

test("Phaser's export has all its pages", async () => {
  const page = (image, filename) => ({ image, frames: [{ filename, ...JSON.parse(entry(0)) }] });
  const data = JSON.stringify({ textures: [page("a.png", "one"), page("b.png", "two")] });
  const sheet = await withData(data, { files: { "a.png": png, "b.png": makePng(2, 2) } });
  expect(sheet.pages[sheet.frame("two").page].image.width).toBe(2);
});

test("a page that is missing is an error that names it", async () => {
  const data = `{"frames":{"a":${entry(0)}},"meta":{"related_multi_packs":["b.json"]}}`;
  await expect(withData(data)).rejects.toThrow('sheet data "b.json"');
});

test("keys that are numbers or repeated keep the file's order, beside comments", async () => {
  const frames = ["09", "10", "2", "2", 'a\\"}']
    .map((key, x) => `"${key}": ${entry(x)}`)
    .join(', // a 5" {\n');
  const sheet = await withData(
    `{"meta":{"frameTags":[{"name":"all","from":0,"to":4}]},"frames":{${frames}}}`,
  );
  expect(names(sheet.animations.get("all"))).toEqual(["09", "10", "2", "2 (2)", 'a"}']);
  expect(sheet.animations.get("all").map(({ x }) => x)).toEqual([0, 1, 2, 3, 4]);
});

test("an animation plays without a frame that is missing, with a warning", async () => {
  const warnings = [];
  const data = `{"frames":{"a":${entry(0)}},"animations":{"run":["a","b"]}}`;
  const sheet = await withData(data, { warn: (message) => warnings.push(message) });
  expect(names(sheet.animations.get("run"))).toEqual(["a"]);
  expect(warnings).toEqual(['animation "run" plays without "b", because there is no such frame.']);
});

test("Sparrow XML has trim, rotation, pivots, escapes and numbered animations", async () => {
  const sheet = await withData(`<?xml version="1.0"?>
    <TextureAtlas imagePath='a.png'>
      <!-- <SubTexture name="old" x="0" y="0" width="1" height="1"/> -->
      <SubTexture name="R&amp;B &#233;>0000" x="1" y="2" width="6" height="3" rotated="true"
        frameX="-1" frameY="-2" frameWidth="8" frameHeight="10" pivotX="4" pivotY="10"/>
      <SubTexture name="R&amp;B &#233;>0001" x="9" y="2" width="8" height="10"></SubTexture>
    </TextureAtlas>`);
  const [first, second] = sheet.animations.get("R&B é>");
  expect(sheet.frames.size).toBe(2);
  expect(first).toMatchObject({
    width: 3,
    height: 6,
    rotated: true,
    offsetX: 1,
    offsetY: 2,
    sourceHeight: 10,
  });
  expect(second.pivot).toEqual({ x: 0.5, y: 1 });
  // Turned clockwise, the top left corner lies at the top right.
  expect(pixelAt(sprite(sheet, first.name), 1, 2)).toEqual([6, 2, 0, 255]);
});

const libgdx = {
  old: "\na.png\nsize: 32, 16\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\nrun\n  rotate: true\n  xy: 1, 2\n  size: 3, 6\n  orig: 8, 10\n  offset: 1, 3\n  index: 2\n\nb.png\nsize: 2, 2\nrun\n  rotate: false\n  xy: 0, 0\n  size: 2, 2\n  orig: 2, 2\n  offset: 0, 0\n  index: 1\n",
  new: "a.png\r\nsize:32,16\r\nrun\r\nindex:2\r\nbounds:1,2,3,6\r\noffsets:1,3,8,10\r\nrotate:90\r\n\r\nb.png\r\nrun\r\nindex:1\r\nbounds:0,0,2,2",
};

test.each(["old", "new"])(
  "libGDX's %s format has pages, indexes and counterclockwise frames",
  async (form) => {
    const sheet = await withData(libgdx[form], { files: { "a.png": png, "b.png": makePng(2, 2) } });
    expect(sheet.animations.get("run")).toMatchObject([
      { name: "run_1", page: 1 },
      {
        name: "run_2",
        page: 0,
        width: 3,
        height: 6,
        offsetX: 1,
        offsetY: 1,
        sourceWidth: 8,
        sourceHeight: 10,
      },
    ]);
    // Turned counterclockwise, the top left corner lies at the bottom left.
    expect(pixelAt(sprite(sheet, "run_2"), 1, 1)).toEqual([1, 4, 0, 255]);
  },
);

test.each([
  ["<map/>", "no <TextureAtlas>"],
  ['<TextureAtlas><SubTexture name="a" x="0" y="0" width="1" height="1"/>', "ends before </TextureAtlas>"],
  ['<TextureAtlas><SubTexture name="a" x="0" y="0" width="1/></TextureAtlas>', "not closed"],
  [
    '<TextureAtlas><SubTexture name="a" x="0" y="0" frameX=-1/></TextureAtlas>',
    '"frameX=-1/" as name="value"',
  ],
  ['<TextureAtlas><SubTexture name="a" rotated=“true” /></TextureAtlas>', "with straight quotes"],
  ['<TextureAtlas><SubTexture name="a" x="0" y="0" width="1"/></TextureAtlas>', 'frame "a": "height" is not'],
  ["a.png\nrun\nbounds: 0, 0, 4", 'line 2, region "run": "bounds" must be 4 whole numbers'],
  ["a.png\nrun\nbounds: 0, 0, 4, 4\nrotate: 180", "only 90 degrees"],
  ["a.png\nrun\nbounds: 30, 0, 4, 4", "outside the 32 x 16 image"],
])("bad data %j is explained", async (data, message) => {
  await expect(withData(data)).rejects.toThrow(message);
});

const cases = join(root, "../shared/cases/sheets");

describeIfFound(
  existsSync(cases),
  "the cases in ../shared/cases are not here",
  "sheets from the field",
  () => {
    test.each([
      ["multipack", ["w0", "w1"], { walk: ["w0", "w1"] }],
      ["padded-numbers", undefined, { idle: ["00", "01", "02"] }],
      ["same-key", ["h_", "h_ (2)", "h_ (3)"], {}],
      ["tags-past-end", ["d 3", "d 13"], {}, /"open", "shut"/],
      ["stale-image", ["a"], {}],
      ["sparrow", ["a0000"], {}],
      ["libgdx", ["a"], {}],
    ])("%s", async (name, frames, animations, warning) => {
      const [manager, warnings] = [new Manager(), []];
      manager.on("warning", ({ message }) => warnings.push(message));
      await manager.register(join(cases, `${name}.zip`));
      const sheet = await manager.get("sheet", "s");
      if (frames) expect([...sheet.frames.keys()]).toEqual(frames);
      for (const [key, steps] of Object.entries(animations))
        expect(names(sheet.animations.get(key))).toEqual(steps);
      expect(warnings).toEqual(warning ? [expect.stringMatching(warning)] : []);
      await manager.close();
    });
  },
);
