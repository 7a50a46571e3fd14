// Each engine's own loader on a level of loose files, against the same loader reading a bundle through serve.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "vite";
import { game, packFiles, pingusLevel, root, scratch } from "../data.js";
import { check, LINES, ROUNDS } from "../engine-race.js";
import { chosen, median, report, target } from "../measure.js";
import { buildPage, launchChromium, runCold, startNginx, startRelay } from "../web.js";

const unlimited = { maxParallelDownloads: 2000 };

/** Both sides get each of these settings. The first is the engine's default. */
const ENGINES = {
  pixi: { Assets: { preferWorkers: true }, "without workers": { preferWorkers: false } },
  three: { TextureLoader: { bitmaps: false }, ImageBitmapLoader: { bitmaps: true } },
  phaser: {
    "its loader": { loader: {} },
    "no limit, <img>": { loader: { ...unlimited, imageLoadType: "HTMLImageElement" } },
  },
};

/** The first thousand PNG files of Frozen Bubble's animations, which have a few kilobytes each. */
function smallImages() {
  const { folder, paths: all } = game("frozen-bubble");
  const paths = all.filter((path) => /^gfx\/pinguins\/.*png$/.test(path)).slice(0, 1000);
  return { folder, paths, resources: paths.map((path) => ({ type: "image", name: path, path })) };
}

const LEVELS = { small: smallImages, pingus: pingusLevel };
const [parts, levels] = chosen([...Object.keys(ENGINES), "hooks", "size"], Object.keys(LEVELS));

async function packed(name) {
  const level = LEVELS[name]();
  const links = { loose: level.folder, "level.tgz": join(scratch(), "level.tgz") };
  await packFiles(level, links["level.tgz"]);
  return { level, links };
}

const browser = await launchChromium();

async function raceEngine(engine, levelName) {
  const { level, links } = await packed(levelName);
  const nginx = await startNginx(await buildPage(`serve-${engine}`, links));
  const contenders = Object.entries(ENGINES[engine]).flatMap(([setting, options]) =>
    ["own", "served"].map((side) => ({
      name: `${setting}, ${side === "own" ? "loose" : "serve"}`,
      side,
      options,
      runs: [],
    })),
  );
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, side, options, runs } of contenders) {
      runs.push(await runCold(browser, nginx.url, side, { resources: level.resources, ...options }));
      check(name, runs.at(-1), contenders.find((it) => it.options === options).runs[0]);
      assert.equal(
        nginx.takeLog().some(({ path }) => path.startsWith("/loose/")),
        side === "own",
      );
    }
  }
  await nginx.close();
  for (const [field, until] of Object.entries({ loadedMs: "it is loaded", ms: "its first frame" })) {
    const times = contenders.map(({ runs }) => median(runs.map((run) => run[field])));
    report(
      `${engine}: ${level.paths.length} files (${levelName}), until ${until}`,
      Object.fromEntries(contenders.map(({ name }, i) => [name, times[i]])),
    );
    const best = (side) => Math.min(...times.filter((_, i) => contenders[i].side === side));
    target("with default settings", times[0] / times[1], { atLeast: 2 });
    target("best against best", best("own") / best("served"), { atLeast: 2 });
  }
}

async function timeHooks() {
  const { level, links } = await packed("pingus");
  const nginx = await startNginx(await buildPage("serve-hooks", links));
  const added = await runCold(browser, nginx.url, "overhead");
  report("added to a request that is not ours", added, "µs");
  target("at worst", Math.max(...Object.values(added)), { atMost: 5 }, " µs");

  const relay = await startRelay(nginx.port, LINES.slow);
  const paths = level.paths.slice(0, 400);
  const figures = {};
  const sizes = new Set();
  for (const served of [false, true]) {
    nginx.takeLog();
    const { ms, bytes } = await runCold(browser, relay.url, "fewAtATime", { paths, served });
    const { length } = nginx.takeLog().filter(({ path }) => /^\/(loose|level)/.test(path));
    figures[`${served ? "serve" : "loose"}, in ${length} requests`] = ms;
    sizes.add(bytes);
  }
  assert.equal(sizes.size, 1);
  report("400 files, four at a time, on the slow line", figures);
  relay.close();
  await nginx.close();
}

/** The gzipped size of the first script of a page that uses `names`. */
async function sizeOf(...names) {
  const input = join(scratch(), "main.js");
  const from = { Manager: "index", serve: "serve" };
  const lines = names.map(
    (name) => `import { ${name} } from ${JSON.stringify(join(root, `dist/browser/${from[name]}.js`))};`,
  );
  writeFileSync(input, `${lines.join("\n")}\nglobalThis.used = [${names}];`);
  const { output } = await build({
    configFile: false,
    logLevel: "error",
    build: { write: false, rollupOptions: { input } },
  });
  return gzipSync(output[0].code, { level: 9 }).length / 1000;
}

for (const part of parts) {
  if (part === "hooks") await timeHooks();
  else if (part in ENGINES) for (const level of levels) await raceEngine(part, level);
  else {
    const added = (await sizeOf("Manager", "serve")) - (await sizeOf("Manager"));
    report("serve, gzipped", { alone: await sizeOf("serve"), "added to a page with a manager": added }, "kB");
    target("added", added, { atMost: 3 }, " kB");
  }
}
await browser.close();
