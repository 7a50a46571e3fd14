import assert from "node:assert/strict";
import { join } from "node:path";
import { packFiles, pingusLevel, scratch } from "../data.js";
import { median, report, target } from "../measure.js";
import { buildPage, launchChromium, runCold, startNginx } from "../web.js";

const ROUNDS = Number(process.env.LOADOUT_BENCH_ROUNDS ?? 5);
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

/** Every run must draw the picture that the engine's own loader gave, but for rounding. */
function check(name, result, expected) {
  const [pixels, wanted] = [result, expected].map((it) => Buffer.from(it.pixels, "base64"));
  const lit = wanted.filter((value, i) => i % 4 < 3 && value > 0).length / wanted.length;
  assert.ok(lit > 0.25, "the frame is nearly empty");
  assert.equal(
    pixels.filter((value, i) => Math.abs(value - wanted[i]) > 2).length,
    0,
    `${name} drew other pixels`,
  );
  assert.ok(Math.abs(result.seconds - expected.seconds) < 0.01, `${name} decoded other sounds`);
}

// Each folder and server that the suite makes waits for its exit.
process.setMaxListeners(30);
const level = pingusLevel();
const bundle = join(scratch(), "level.tgz");
await packFiles(level, bundle);
const browser = await launchChromium();

for (const engine of process.env.LOADOUT_BENCH_ENGINES?.split(",") ?? Object.keys(ENGINES)) {
  const nginx = await startNginx(
    await buildPage(`engines-${engine}`, { loose: level.folder, "level.tgz": bundle }),
  );
  const contenders = { ...ENGINES[engine], Loadout: undefined };
  const runs = Object.fromEntries(Object.keys(contenders).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, settings] of Object.entries(contenders)) {
      const argument = { resources: level.resources, ...settings };
      runs[name].push(await runCold(browser, nginx.url, settings ? "own" : "loadout", argument));
      check(name, runs[name].at(-1), Object.values(runs)[0][0]);
    }
  }
  await nginx.close();
  const medians = (field) =>
    Object.fromEntries(
      Object.entries(runs).map(([name, all]) => [name, median(all.map((run) => run[field]))]),
    );
  report(`${engine}: the Pingus level, until it is loaded`, medians("loadedMs"));
  report(`${engine}: the Pingus level, until its first frame is drawn`, medians("ms"));
  const { Loadout, ...own } = medians("ms");
  target("against the best of its own", Math.min(...Object.values(own)) / Loadout, { atLeast: 2 });
}
await browser.close();
