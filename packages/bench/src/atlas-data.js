import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import encode, { init } from "@jsquash/png/encode.js";
import { Manager } from "loadout";
import { game, scratch } from "./data.js";

const SIDE = 2048;
const PADDING = 2;
/** Larger pictures are backgrounds, which games keep out of their atlases. */
const LARGEST = 512;

async function encodePng({ data, width, height }) {
  await init(
    readFileSync(createRequire(import.meta.url).resolve("@jsquash/png/codec/pkg/squoosh_png_bg.wasm")),
  );
  return Buffer.from(await encode({ data, width, height }));
}

async function spritesOf(name) {
  const { folder, paths } = game(name);
  const manager = new Manager();
  await manager.register(folder);
  const sprites = [];
  for (const path of paths.filter((it) => it.endsWith(".png"))) {
    const image = manager.has("image", path) ? path : path.slice(0, -4);
    const { data } = await manager.get("image", image);
    if (Math.max(data.width, data.height) <= LARGEST) sprites.push({ path, ...data });
  }
  await manager.close();
  return sprites;
}

/** Rows of sprites, the tallest first. */
function packPages(sprites) {
  const pages = [];
  let [x, y, rowHeight] = [SIDE, SIDE, 0];
  for (const { path, width, height, data } of sprites.toSorted((a, b) => b.height - a.height)) {
    if (x + width > SIDE) [x, y, rowHeight] = [0, y + rowHeight, height + PADDING];
    if (y + height > SIDE) {
      pages.push({ width: SIDE, height: SIDE, data: new Uint8ClampedArray(SIDE * SIDE * 4), frames: {} });
      y = 0;
    }
    const page = pages.at(-1);
    for (let row = 0; row < height; row++)
      page.data.set(data.subarray(row * width * 4, (row + 1) * width * 4), ((y + row) * SIDE + x) * 4);
    const size = { w: width, h: height };
    const untrimmed = { trimmed: false, spriteSourceSize: { x: 0, y: 0, ...size }, sourceSize: size };
    page.frames[path] = { frame: { x, y, ...size }, rotated: false, ...untrimmed };
    x += width + PADDING;
  }
  return pages;
}

/** A game's sprites as atlases of 2048 x 2048, and a mod that inverts the colours of 50 from all pages. */
export async function makeAtlases(name) {
  const sprites = await spritesOf(name);
  const [folder, mod] = [scratch(), scratch()];
  const atlases = [];
  for (const [index, page] of packPages(sprites).entries()) {
    const atlas = `atlas-${index}`;
    const meta = { image: `${atlas}.png`, size: { w: SIDE, h: SIDE }, scale: "1" };
    writeFileSync(join(folder, `${atlas}.png`), await encodePng(page));
    writeFileSync(join(folder, `${atlas}.json`), JSON.stringify({ frames: page.frames, meta }));
    atlases.push(atlas);
  }
  writeFileSync(join(folder, "manifest.txt"), atlases.map((it) => `${it}: ${it}.json sheet\n`).join(""));
  for (let i = 0; i < 50; i++) {
    const sprite = sprites[Math.floor((i * sprites.length) / 50)];
    const data = sprite.data.map((value, at) => (at % 4 < 3 ? 255 - value : value));
    mkdirSync(dirname(join(mod, sprite.path)), { recursive: true });
    writeFileSync(join(mod, sprite.path), await encodePng({ ...sprite, data }));
  }
  return { folder, mod, atlases, sprites: sprites.length };
}
