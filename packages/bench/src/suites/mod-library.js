// The start of a game with many large mods: the library against registerMods on the same files.
import { strictEqual } from "node:assert";
import { randomBytes } from "node:crypto";
import { linkSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";
import { Manager } from "loadout";
import { openMods } from "loadout/mods";
import { chromium } from "playwright-core";
import { kept } from "../data.js";
import { chosen, median, race, report, target } from "../measure.js";
import { buildPage, startNginx } from "../web.js";

const [MODS, FILES_EACH, FILE_BYTES] = [200, 50, 100_000];
const TITLE = `Starting with ${MODS} mods of 5 MB`;
const names = Array.from({ length: MODS }, (_, i) => `mod${i}.zip`);

/** Each mod replaces 50 of the base's 2,000 files, so five mods contend for each. */
const data = kept("mod-library", (folder) => {
  const write = (name, manifest, first, count, bytes) => {
    const files = Array.from({ length: count }, (_, i) => [`maps/map${(first + i) % 2000}.txt`, bytes]);
    const zip = zipSync(
      { "manifest.txt": Buffer.from(manifest), ...Object.fromEntries(files) },
      { level: 0 },
    );
    writeFileSync(join(folder, name), zip);
  };
  mkdirSync(folder, { recursive: true });
  write("base.zip", "@name base", 0, 2000, Buffer.from("base"));
  const text = Buffer.from(randomBytes(FILE_BYTES / 2).toString("hex"));
  for (const [i, name] of names.entries())
    write(name, `@name mod${i}\n@title Mod ${i}`, i * FILES_EACH, FILES_EACH, text);
});

function compare(where, times) {
  report(`${TITLE}, ${where}`, times);
  target("openMods against registerMods", times.openMods / times.registerMods, { atMost: 1.5 });
}

async function memoryInUse() {
  // What was closed just before is let go of only in a later task.
  for (let i = 0; i < 3; i++) await sleep(50).then(() => globalThis.gc());
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}

async function inNode() {
  // Beside the data, so that the mods can be links to it.
  const folder = mkdtempSync(`${data}-`);
  process.on("exit", () => rmSync(folder, { recursive: true }));
  for (const name of names) linkSync(join(data, name), join(folder, name));
  let manager;
  async function renew() {
    await manager?.close();
    manager = new Manager();
    await manager.register(join(data, "base.zip"));
  }
  await renew();
  const contenders = {
    registerMods: () => manager.registerMods(folder),
    openMods: () => openMods(manager, { folder }),
  };
  async function check(result) {
    strictEqual(manager.bundles().length, MODS + 1);
    await result.close?.();
    await renew();
  }
  compare("Node", await race(contenders, { check }));

  const before = await memoryInUse();
  const mods = await contenders.openMods();
  report(
    "Memory that the open library takes",
    { "heap and buffers": ((await memoryInUse()) - before) / 1e6 },
    "MB",
  );
  let enabled = true;
  const flip = () => mods.setEnabled("mod100", (enabled = !enabled));
  const isStored = () => strictEqual(manager.bundles().length, MODS + Number(enabled));
  report("One change", await race({ setEnabled: flip }, { check: isStored }));
  await check(mods);
}

async function inChromium() {
  const links = Object.fromEntries(["base.zip", ...names].map((name) => [name, join(data, name)]));
  const server = await startNginx(await buildPage("mod-library", links));
  // A profile on disk, since a private window keeps IndexedDB in memory. With a fixed origin it lasts between runs.
  const browser = await chromium.launchPersistentContext(
    kept("mod-library-profile", (path) => mkdirSync(path)),
    {
      args: [`--host-resolver-rules=MAP game.localhost:80 127.0.0.1:${server.port}`],
      executablePath: process.env.LOADOUT_CHROMIUM ?? "/usr/bin/chromium",
    },
  );
  const tab = await browser.newPage();
  async function onNewPage(name, argument) {
    await tab.goto("http://game.localhost/");
    await tab.waitForFunction(() => globalThis.page);
    return tab.evaluate(([name, argument]) => globalThis.page[name](argument), [name, argument]);
  }
  await onNewPage("install", names);
  const times = { registerMods: [], openMods: [] };
  for (let round = 0; round < 5; round++) {
    for (const [contender, taken] of Object.entries(times)) {
      const { ms, bundles } = await onNewPage("start", contender);
      strictEqual(bundles, MODS + 1);
      taken.push(ms);
    }
  }
  compare("Chromium", { registerMods: median(times.registerMods), openMods: median(times.openMods) });
  await browser.close();
  await server.close();
}

const parts = { node: inNode, chromium: inChromium };
for (const part of chosen(Object.keys(parts))[0]) await parts[part]();
