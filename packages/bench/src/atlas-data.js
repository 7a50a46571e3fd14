import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PNG } from "pngjs";
import { game, kept } from "./data.js";

const SIDE = 2048;
const PADDING = 2;
/** Larger pictures are backgrounds, which games keep out of their atlases. */
const LARGEST = 512;

/** With the best filter for each row, and zlib's best compression. */
const encodePng = (pixels) => PNG.sync.write(pixels, { deflateStrategy: 1 });

function spritesOf(name) {
  const { folder, paths } = game(name);
  return paths
    .filter((path) => path.endsWith(".png"))
    .map((path) => {
      const { width, height, data } = PNG.sync.read(readFileSync(join(folder, path)));
      return { path, width, height, data };
    })
    .filter(({ width, height }) => Math.max(width, height) <= LARGEST);
}

/** Rows of sprites, the tallest first. */
function packPages(sprites) {
  const pages = [];
  let [x, y, rowHeight] = [SIDE, SIDE, 0];
  for (const { path, width, height, data } of sprites.toSorted((a, b) => b.height - a.height)) {
    if (x + width > SIDE) [x, y, rowHeight] = [0, y + rowHeight, height + PADDING];
    if (y + height > SIDE) {
      pages.push({ width: SIDE, height: SIDE, data: Buffer.alloc(SIDE * SIDE * 4), frames: {} });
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

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function writeAtlases(sprites, folder) {
  const lines = packPages(sprites).map((page, index) => {
    const atlas = `atlas-${index}`;
    const meta = { image: `${atlas}.png`, size: { w: SIDE, h: SIDE }, scale: "1" };
    write(join(folder, `${atlas}.png`), encodePng(page));
    write(join(folder, `${atlas}.json`), JSON.stringify({ frames: page.frames, meta }));
    return `${atlas}: ${atlas}.json sheet\n`;
  });
  write(join(folder, "manifest.txt"), lines.join(""));
}

function writeMod(sprites, folder) {
  for (let i = 0; i < 50; i++) {
    const sprite = sprites[Math.floor((i * sprites.length) / 50)];
    const data = sprite.data.map((value, at) => (at % 4 < 3 ? 255 - value : value));
    write(join(folder, sprite.path), encodePng({ ...sprite, data }));
  }
}

/** A game's sprites as atlases of 2048 x 2048, and a mod that inverts the colours of 50 from all over the game. */
export function makeAtlases(name) {
  const both = kept(`${name}-atlases`, (path) => {
    const sprites = spritesOf(name);
    writeAtlases(sprites, join(path, "game"));
    writeMod(sprites, join(path, "mod"));
  });
  const folder = join(both, "game");
  const atlases = readdirSync(folder).flatMap((file) => /^(.*)\.json$/.exec(file)?.[1] ?? []);
  return { folder, mod: join(both, "mod"), atlases };
}
