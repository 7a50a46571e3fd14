import { makePng } from "@loadout/testing/media";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isDeliberate, load } from "./load.ts";

const png = makePng(36, 19);
const withData = (data, options) =>
  load("sheet", png, { path: "a.png", params: ["a.txt"], files: { "a.txt": data }, ...options });
const boxes = (sheet) => [...sheet.frames.values()].map((f) => [f.name, f.x, f.y, f.width, f.height]);
const names = (frames) => frames.map((frame) => frame.name);

const clean = "@grid 16 8 margin 1 spacing 1\nbig rock: 2 3 4 5 90\ngrass: 3\n@animation walk: 0 grass\n";

test("a text file gives a grid, frames, named cells and animations", async () => {
  const sheet = await withData(clean);
  expect(boxes(sheet)).toEqual([
    ["0", 1, 1, 16, 8],
    ["1", 18, 1, 16, 8],
    ["2", 1, 10, 16, 8],
    ["3", 18, 10, 16, 8],
    ["big rock", 2, 3, 4, 5],
    ["grass", 18, 10, 16, 8],
  ]);
  expect(sheet.frame("big rock").duration).toBe(90);
  expect(sheet.animations.get("walk")).toEqual([sheet.frame(0), sheet.frame("grass")]);
  expect(sheet.image.width).toBe(36);
  expect(() => sheet.frame("gras")).toThrow('Did you mean "grass"?');
});

test("a text file as people type it gives the same sheet", async () => {
  const typed = [
    "\ufeff# tiles",
    "@Animation\twalk  0, grass // two frames",
    "",
    "  “big rock” :\t2, 3,\u00a04, 5, 90  ",
    "grass 3",
    "@GRID: 16x8 Spacing=1 Margin 1",
  ];
  expect((await withData(typed.join("\r\n"))).data).toEqual((await withData(clean)).data);
});

test.each([
  ["a: 0 0 1 1\n\nb: 0 0 1", 'sheet data "a.txt": line 3: expected "name: x y width height"'],
  ["a: 0 0 1.5 1", "line 1: expected"],
  ["a: 30 0 7 1", 'line 1: frame "a" (7 x 1 at 30, 0) is outside the 36 x 19 image'],
  ["a: 0 0 1 1\na: 1 1 1 1", 'line 2: two frames are named "a"'],
  ["@grid 8\n@animation run: 0 99", 'line 2: there is no frame "99"'],
  ["@grid 64", "line 1: no 64 x 64 cell fits"],
  ["@gird 8", '"@gird" is not'],
  ["// nothing", "no frames"],
  [Buffer.from("é: 0 0 1 1", "latin1"), 'sheet data "a.txt": it is not UTF-8'],
  ['{\n"frames": [,]}', 'sheet data "a.txt": bad JSON at line 2'],
  ['{"frames": {"a": {"frame": {"x": "0"}}}}', 'frame "a": "frame.x" is not a number'],
])("bad data %j is explained", async (data, message) => {
  await expect(withData(data)).rejects.toThrow(message);
});

test("a grid can be on the manifest line, and is refused when its frames pass the limit", async () => {
  const grid = (size) => withData("", { params: ["grid", size], limit: 10_000 });
  expect((await grid("18")).frames.size).toBe(2);
  await expect(grid("1")).rejects.toMatchObject({ code: "limit" });
});

test.each([
  ["@image ../gfx/my tiles.png\n@grid 8", "gfx/my tiles.png"],
  ["@grid 8", "data/tiles.png"],
  ['{"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}],"meta":{"image":"C:\\\\art\\\\b.png"}}', "data/b.png"],
])("the data file %j finds its image", async (data, imagePath) => {
  const sheet = await load("sheet", data, { path: "data/tiles.sheet", files: { [imagePath]: png } });
  expect(sheet.image.path).toBe(imagePath);
});

test("a data file cannot name an image outside its bundle", async () => {
  await expect(load("sheet", "@image ../a.png\n@grid 8")).rejects.toThrow("outside the bundle");
});

const packed = {
  frame: { x: 1, y: 2, w: 10, h: 30 },
  rotated: true,
  trimmed: true,
  spriteSourceSize: { x: 3, y: 4, w: 10, h: 30 },
  sourceSize: { w: 16, h: 40 },
  pivot: { x: 0.5, y: 1 },
};

test.each([
  { frames: { hero: packed }, meta: { scale: "2" } },
  { frames: [{ filename: "hero", ...packed }], meta: { scale: "2" } },
  { textures: [{ scale: 2, frames: [{ filename: "hero", ...packed }] }] },
])("TexturePacker's layout %# keeps trim, rotation, pivot and scale", async (json) => {
  const sheet = await withData(JSON.stringify(json));
  expect(sheet.data.scale).toBe(2);
  expect(sheet.frame("hero")).toEqual({
    ...{ name: "hero", page: 0, x: 1, y: 2, width: 10, height: 30, rotated: true, pivot: { x: 0.5, y: 1 } },
    ...{ offsetX: 3, offsetY: 4, sourceWidth: 16, sourceHeight: 40 },
  });
});

const directions = ["forward", "reverse", "pingpong", "pingpong_reverse"];
const aseprite = {
  frames: [..."abcd"].map((filename, x) => ({ filename, frame: { x, y: 0, w: 1, h: 1 }, duration: 50 + x })),
  meta: { frameTags: directions.map((name) => ({ name, from: 1, to: 3, direction: name })) },
};

test("Aseprite's tags become animations in playing order", async () => {
  const sheet = await withData(JSON.stringify(aseprite));
  const played = directions.map((name) => names(sheet.animations.get(name)).join(""));
  expect(played).toEqual(["bcd", "dcb", "bcdc", "dcbc"]);
  expect(sheet.frame("c").duration).toBe(52);
});

test("edited data gives frames inside the image, or a deliberate error", async () => {
  const pieces = fc.constantFrom(...'{}[]",:@ 09-.\n', "", "null", "99999", "//", '"length"');
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(4), pieces), { maxLength: 3 });
  const originals = fc.constantFrom(clean, JSON.stringify(aseprite), JSON.stringify({ frames: { packed } }));
  await fc.assert(
    fc.asyncProperty(originals, edits, async (original, changes) => {
      const edit = (text, [n, cut, piece]) =>
        text.slice(0, n % text.length) + piece + text.slice((n % text.length) + cut);
      const outcome = await withData(changes.reduce(edit, original)).catch((error) => error);
      if (outcome instanceof Error) return isDeliberate(outcome);
      return [...outcome.frames.values()].every(
        ({ x, y, width, height, rotated }) =>
          x >= 0 && y >= 0 && x + (rotated ? height : width) <= 36 && y + (rotated ? width : height) <= 19,
      );
    }),
    { seed: 2, numRuns: 3000 },
  );
});
