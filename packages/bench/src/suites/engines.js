// Each engine's own loader on a level of loose files, against a bundle of the same files.

import { join } from "node:path";
import { packFiles, pingusLevel, scratch } from "../data.js";
import { LINES, raceLoaders } from "../engine-race.js";
import { chosen, target } from "../measure.js";
import { buildPage, launchChromium } from "../web.js";

const unlimited = { maxParallelDownloads: 2000 };

/** The settings of each engine's own loader that are worth trying. */
const ENGINES = {
  pixi: {
    "Assets.loadBundle": { preferWorkers: true },
    "Assets.loadBundle without workers": { preferWorkers: false },
  },
  three: {
    TextureLoader: { bitmaps: false },
    ImageBitmapLoader: { bitmaps: true },
  },
  phaser: {
    "its loader": { loader: {} },
    "its loader, no download limit": { loader: unlimited },
    "its loader, no limit, <img>": { loader: { ...unlimited, imageLoadType: "HTMLImageElement" } },
  },
};

const [engines, lines] = chosen(Object.keys(ENGINES), Object.keys(LINES));
const level = pingusLevel();
const bundle = join(scratch(), "level.tgz");
await packFiles(level, bundle);
const browser = await launchChromium();

for (const engine of engines) {
  const site = await buildPage(`engines-${engine}`, { loose: level.folder, "level.tgz": bundle });
  for (const line of lines) {
    const title = `${engine}: the Pingus level as loose files`;
    const ratio = await raceLoaders(browser, site, line, title, ENGINES[engine], {
      resources: level.resources,
    });
    // On the slow line, the download is most of the time for all.
    target("against the best of its own", ratio, { atLeast: line === "loopback" ? 2 : 1 });
  }
}
await browser.close();
