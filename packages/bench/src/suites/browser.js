import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { openBundle } from "loadout";
import { pack } from "loadout/pack";
import { game, packFiles, pingusLevel, zipOf } from "../data.js";
import { chosen, median, report, target } from "../measure.js";
import { buildPage, launchChromium, runCold, startNginx, startRelay } from "../web.js";

const [asked] = chosen(["loopback", "slow", "cached", "together"]);
const level = pingusLevel();
const site = await buildPage("level", { loose: level.folder, "level.zip": zipOf(level) });
await packFiles(level, join(site, "level.tgz"));
const nginx = await startNginx(site);
const relay = await startRelay(nginx.port, { megabits: 50, roundTripMs: 40 });
const browser = await launchChromium();
const { resources } = level;
const pages = (await runCold(browser, nginx.url, "makeAtlas", resources)).map((dataUrl, i) => {
  writeFileSync(join(site, `atlas-${i}.png`), Buffer.from(dataUrl.split(",")[1], "base64"));
  return `atlas-${i}.png`;
});

let rightShapes;
async function raceInPage(url, names, rounds) {
  const runs = Object.fromEntries(names.map((who) => [who, []]));
  for (let round = 0; round < rounds; round++) {
    for (const who of names) {
      const run = await runCold(browser, url, "load", { who, resources, pages });
      runs[who].push(run);
      if (/alone|atlas/.test(who)) continue;
      rightShapes ??= run.shapes;
      const wrong = resources.find((_, i) => run.shapes[i] !== rightShapes[i]);
      if (wrong) throw new Error(`${who} disagrees about ${wrong.path}`);
    }
  }
  const times = Object.fromEntries(names.map((who) => [who, median(runs[who].map(({ ms }) => ms))]));
  return [times, Math.max(...runs.Loadout.map(({ longestTask }) => longestTask))];
}

const engines = ["PixiJS", "Phaser", "three.js"];
const others = ["zip with fflate", "PixiJS, atlas pages", "download alone"];
async function loopback() {
  const [near, longest] = await raceInPage(nginx.url, ["Loadout", ...engines, ...others], 5);
  report(`the Pingus level, ${resources.length} files, cold, on loopback`, near);
  target("against the best loose-file loader", Math.min(...engines.map((who) => near[who])) / near.Loadout, {
    atLeast: 3,
  });
  target("against a zip with fflate", near["zip with fflate"] / near.Loadout, { atLeast: 1.5 });
  target("longest task of 50 ms or more", longest, { atMost: 50 }, " ms");
}

async function slow() {
  const [far] = await raceInPage(relay.url, ["Loadout", ...others], 3);
  report("the same at 50 Mbit/s and 40 ms", far);
  target("over the download alone", 100 * (far.Loadout / far["download alone"] - 1), { atMost: 5 }, "%");
}

async function cached() {
  const rounds = await runCold(browser, nginx.url, "cachedGets", resources);
  const gets = Object.fromEntries(
    Object.keys(rounds[0]).map((who) => [who, median(rounds.map((round) => round[who]))]),
  );
  report("a cached load", gets, "ns");
  target("against PixiJS", gets["PixiJS await Assets.load"] / gets["await manager.get"], { atLeast: 50 });
}

async function together() {
  const supertux = game("supertux");
  const wanted = supertux.paths.filter((_, i) => i % 20 === 0);
  const bundlePath = join(site, "supertux.tgz");
  await pack(supertux.folder, bundlePath, { together: [wanted] });
  const bundle = await openBundle(bundlePath);
  const byPath = new Map(
    bundle
      .entries()
      .reverse()
      .map((entry) => [entry.path, entry]),
  );
  await bundle.close();
  nginx.takeLog();
  await runCold(browser, nginx.url, "load", {
    who: "Loadout",
    resources: wanted.map((path) => byPath.get(path)),
    url: "supertux.tgz",
  });
  const requests = nginx.takeLog().filter(({ path }) => path === "/supertux.tgz");
  const needed = wanted.reduce((sum, path) => {
    const bytes = readFileSync(join(supertux.folder, path));
    return sum + Math.min(bytes.length, deflateRawSync(bytes).length);
  }, 0);
  const index = 72 + readFileSync(bundlePath).readUInt32LE(20);
  const fetched = requests.reduce((sum, { bytes }) => sum + bytes, 0);
  const kB = { bundle: statSync(bundlePath).size, "the files, deflated one by one": needed, index, fetched };
  report(
    "every 20th file of SuperTux by URL, kept together",
    Object.fromEntries(Object.entries(kB).map(([what, n]) => [what, n / 1000])),
    "kB",
  );
  target("requests", requests.length, { atMost: 5 }, "");
  target("bytes against those needed, without the index", (fetched - index) / needed, { atMost: 1.2 });
}

const parts = { loopback, slow, cached, together };
for (const name of asked) await parts[name]();
relay.close();
await Promise.all([browser.close(), nginx.close()]);
