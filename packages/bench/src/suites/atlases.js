// Shipping games keep their sprites in atlases, so the peer that counts is the engine's own loader on the same ones.

import assert from "node:assert/strict";
import { join } from "node:path";
import { pack } from "loadout/pack";
import { makeAtlases } from "../atlas-data.js";
import { scratch } from "../data.js";
import { LINES, ROUNDS, raceLoaders } from "../engine-race.js";
import { chosen, median, report, target } from "../measure.js";
import { buildPage, launchChromium, runCold, startNginx } from "../web.js";

/** Each engine's own loader asks for all atlases at once. */
const ENGINES = {
  pixi: { "Assets.load": { preferWorkers: true }, "Assets.load without workers": { preferWorkers: false } },
  phaser: {
    "its loader": { loader: {} },
    "its loader, <img>": { loader: { imageLoadType: "HTMLImageElement" } },
  },
};

const [engines, rows, games] = chosen(
  Object.keys(ENGINES),
  [...Object.keys(LINES), "mod"],
  ["pingus", "frozen-bubble"],
);
const browser = await launchChromium();

async function switchOnMod(site, title, atlases) {
  const nginx = await startNginx(site);
  const runs = [];
  for (let round = 0; round < ROUNDS; round++)
    runs.push(await runCold(browser, nginx.url, "switchOn", { atlases }));
  await nginx.close();
  for (const { frames, hasChanged } of runs) assert.ok(frames === 50 && hasChanged, "the mod did not apply");
  const of = (field) => median(runs.map((run) => run[field]));
  report(`${title}, switching on a mod of 50 frames`, {
    "until the engine's objects have them": of("ms"),
    "the next frame, which uploads the pages": of("frameMs"),
  });
  target("switching on", of("ms"), { atMost: 100 }, " ms");
  const withLongTask = runs.filter(({ longestTaskMs }) => longestTaskMs > 0).length;
  target(`runs of ${ROUNDS} with a task over 50 ms`, withLongTask, { atMost: 0 }, "");
}

for (const game of games) {
  const { folder, mod, atlases } = makeAtlases(game);
  const links = {
    loose: folder,
    "level.tgz": join(scratch(), "level.tgz"),
    "mod.tgz": join(scratch(), "mod.tgz"),
  };
  await pack(folder, links["level.tgz"]);
  await pack(mod, links["mod.tgz"]);
  for (const engine of engines) {
    const site = await buildPage(`atlases-${engine}`, links);
    const title = `${engine}: the sprites of ${game} on ${atlases.length} pages`;
    for (const row of rows) {
      if (row === "mod") await switchOnMod(site, title, atlases);
      else {
        const ratio = await raceLoaders(browser, site, row, title, ENGINES[engine], { atlases });
        target("against the best of its own", ratio, { atLeast: 1 });
      }
    }
  }
}
await browser.close();
