import { assetPackFiles, assetPackManifest } from "@loadout/testing/assetpack";
import { makePng } from "@loadout/testing/media";

const colorAt = (x, y) => [x * 8, y * 16, 200 - x * 4, 255 - y * 12 - x];
const premultiplied = (x, y) =>
  colorAt(x, y).map((value, i, [, , , a]) => (i < 3 ? Math.round((value * a) / 255) : a));

const entry = (x, more) => ({
  frame: { x, y: 2, w: 8, h: 10 },
  rotated: false,
  trimmed: false,
  spriteSourceSize: { x: 0, y: 0, w: 8, h: 10 },
  sourceSize: { w: 8, h: 10 },
  ...more,
});

const frames = {
  0: entry(1, { duration: 50, pivot: { x: 0.5, y: 1 } }),
  1: entry(11, { duration: 70, anchor: { x: 0.25, y: 0.5 }, hitBox: [1, 2] }),
  2: entry(21, {
    duration: 90,
    borders: { left: 1, top: 2, right: 3, bottom: 4 },
    scale9Borders: { x: 1, y: 2, w: 4, h: 4 },
  }),
};
const frameTags = [{ name: "idle", from: 0, to: 2, direction: "pingpong" }];
const asList = (prefix) => Object.entries(frames).map(([key, it]) => ({ filename: prefix + key, ...it }));

/** AssetPack's own output, and atlases with what it does not write: anchors, borders, tags and Phaser's pages. */
export const atlasFiles = {
  ...assetPackFiles,
  "rich.png": makePng(32, 16, colorAt),
  "rich.json": JSON.stringify({ frames, level: 3, meta: { image: "rich.png", scale: "1", frameTags } }),
  "sharp@2x.png": makePng(32, 16, colorAt),
  "sharp.json": JSON.stringify({ frames, meta: { image: "sharp@2x.png" } }),
  "dim.png": makePng(32, 16, premultiplied),
  "dim.json": JSON.stringify({ frames, meta: { image: "dim.png", scale: 1 } }),
  "dim.atlas": `dim.png\npma: true\n${[1, 11, 21].map((x, i) => `${i}\nbounds: ${x}, 2, 8, 10\n`).join("")}`,
  "multi.json": JSON.stringify({
    textures: [
      { image: "rich.png", frames: asList("a") },
      { image: "dim.png", frames: asList("b") },
    ],
  }),
  "sparrow.xml": `<TextureAtlas imagePath="rich.png">
    <SubTexture name="a" x="1" y="2" width="8" height="10" frameX="-2" frameY="-1" frameWidth="12" frameHeight="12"/>
  </TextureAtlas>`,
  manifest: [
    assetPackManifest,
    ...["rich", "sharp", "dim", "multi"].map((name) => `${name}: ${name}.json sheet`),
    "sparrow: sparrow.xml sheet",
    "spine: dim.atlas sheet",
  ].join("\n"),
};

/** Of AssetPack's frames, "coin" is trimmed, and so needs new room, "post" is rotated, and "panel" is on a later page. */
export const atlasMods = {
  frames: {
    "coin.png": makePng(16, 16, (_, y) => (y < 8 ? [255, 0, 0] : [0, 255, 0])),
    "post.png": makePng(8, 28, (_, y) => (y < 14 ? [0, 0, 255] : [255, 255, 0])),
    "panel.png": makePng(20, 20, [0, 0, 255]),
  },
  sharper: { "rich.png": makePng(64, 32, (x) => (x < 20 ? [255, 0, 0] : [0, 0, 255])) },
};

/** With coin, post, panel and sword at x = 0, 20, 40 and 70: points in the three frames, and their colours. */
export const modded = {
  points: [
    [1, 1],
    [14, 14],
    [24, 3],
    [24, 25],
    [50, 10],
  ],
  colors: [
    [255, 0, 0, 255],
    [0, 255, 0, 255],
    [0, 0, 255, 255],
    [255, 255, 0, 255],
    [0, 0, 255, 255],
  ],
};
