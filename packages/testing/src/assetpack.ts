// assetpack.zip is what AssetPack 1.7.0 wrote from the sprites below, in a folder "pieces{tps}". It ran `pixiPipes`
// with cacheBust, the resolutions 1 and 0.5, PNG and WebP, trimming, rotation, animations, and pages of 64 pixels.
// AssetPack itself is 200 MB with native add-ons, which is why its output is kept here.
import { readFileSync } from "node:fs";
import { unzipSync } from "fflate";

export const assetPackFiles = unzipSync(readFileSync(new URL("assetpack.zip", import.meta.url)));

/** Each sprite's size, and the box of its visible pixels. Their colour is [8x, 8y, 20 times the sprite's index]. */
export const assetPackSprites = {
  coin: [16, 16, 4, 2, 8, 10],
  sword: [12, 32, 2, 2, 6, 28],
  plank: [32, 8, 0, 0, 32, 8],
  post: [8, 28, 0, 0, 8, 28],
  panel: [20, 20, 0, 0, 20, 20],
  "gems/ruby": [16, 12, 2, 2, 12, 6],
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((i) => [`walk-0${i}`, [20, 24, 2, (i % 2) * 2, 14, 20]])),
};

/** The data file of the first page, for each resolution and format. */
export const assetPackAtlases = {
  png: "pieces-uoLCYg-0.png.json",
  webp: "pieces-p3MbpA-0.webp.json",
  "half-png": "pieces-VA-eQg-0@0.5x.png.json",
  "half-webp": "pieces-r9Kimw-0@0.5x.webp.json",
};

export const assetPackManifest = Object.entries(assetPackAtlases)
  .map(([name, path]) => `${name}: ${path} sheet`)
  .join("\n");
