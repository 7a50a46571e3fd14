// The cache, updates and many clients.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, renameSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inflateRawSync } from "node:zlib";
import { Manager } from "loadout";
import { diff, pack } from "loadout/pack";
import { chromium } from "playwright-core";
import { game, packFiles, pingusLevel, scratch } from "../data.js";
import { chosen, median, report, target } from "../measure.js";
import { buildPage, startNginx } from "../web.js";

/** A seeded number from 0 to 1. */
const draw = (seed) => createHash("md5").update(String(seed)).digest().readUInt32LE() / 2 ** 32;
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);
const filesOf = ({ folder, paths }) =>
  paths.map((path) => ({ path, data: readFileSync(join(folder, path)) }));
const medians = (times) => Object.fromEntries(Object.entries(times).map(([who, all]) => [who, median(all)]));

async function updates() {
  const site = scratch();
  const nginx = await startNginx(site, "error_log /dev/null;");
  for (const name of ["pingus", "supertux"]) {
    const before = filesOf(game(name));
    const shuffled = before.toSorted((a, b) => draw(a.path) - draw(b.path));
    const removed = shuffled.splice(0, 5);
    const edit = ({ path, data }) => ({ path, data: Buffer.concat([Buffer.from("edited"), data]) });
    const changed = shuffled.splice(0, Math.round(before.length / 100)).map(edit);
    const added = shuffled.slice(0, 5).map((file) => edit({ ...file, path: `${file.path}.new` }));
    const after = [...shuffled, ...changed, ...added].sort((a, b) => (a.path < b.path ? -1 : 1));
    const [served, next] = [join(site, `${name}.tgz`), join(site, "next.tgz")];
    await pack(before, served);
    await pack(after, next);
    const { download, size } = await diff(served, next);

    const cache = scratch();
    const play = async (files) => {
      const manager = new Manager({ cache });
      const bundle = await manager.register(`${nginx.url}/${name}.tgz`);
      await manager.download(name);
      for (const { path, data } of files) {
        if (!data.equals(await bundle.read(path))) throw new Error(`${path} is wrong after the update`);
      }
      await manager.close();
      return nginx.takeLog();
    };
    await play([]);
    renameSync(next, served);
    const requests = await play(after);
    const fetched = total(requests.map(({ bytes }) => bytes));
    const edited = total([...changed, ...added].map(({ data }) => data.length));
    report(
      `${name}: ${changed.length} files changed, ${added.length} added and ${removed.length} removed`,
      { bundle: size / 1000, "changed and added files": edited / 1000, fetched: fetched / 1000 },
      "kB",
    );
    target(
      `bytes past the changed blocks and the index, in ${requests.length} requests`,
      fetched - download,
      { atMost: 0 },
      "",
    );
    target("share of the bundle", (100 * fetched) / size, { atMost: 10 }, "%");
  }
  await nginx.close();
}

/** Gives `work` a browser with a profile on disk. A private one would keep its caches in memory. */
async function inBrowser(work) {
  const level = pingusLevel();
  const site = await buildPage("delivery", { loose: level.folder });
  await packFiles(level, join(site, "level.tgz"));
  const nginx = await startNginx(site, "location /loose/ { expires max; }");
  const browser = await chromium.launchPersistentContext(scratch(), {
    executablePath: process.env.LOADOUT_CHROMIUM ?? "/usr/bin/chromium",
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const devtools = await browser.newCDPSession(browser.pages()[0]);
  const clearStorage = () =>
    devtools.send("Storage.clearDataForOrigin", { origin: nginx.url, storageTypes: "all" });
  const inNewTab = async (name, argument) => {
    const tab = await browser.newPage();
    tab.on("pageerror", (error) => {
      throw error;
    });
    await tab.goto(nginx.url);
    await tab.waitForFunction(() => globalThis.page);
    // The browser is still busy with the new tab for a moment.
    await sleep(300);
    nginx.takeLog();
    const result = await tab.evaluate(
      ([name, argument]) => globalThis.page[name](argument),
      [name, argument],
    );
    await tab.close();
    return result;
  };
  await work({ level, site, nginx, clearStorage, inNewTab });
  await Promise.all([browser.close(), nginx.close()]);
}

const visits = () =>
  inBrowser(async ({ level: { resources }, nginx, clearStorage, inNewTab }) => {
    const { shapes } = await inNewTab("load", { who: "PixiJS", resources });
    await inNewTab("load", { who: "Phaser", resources });
    const times = {};
    const time = async (title, name, options) => {
      const run = await inNewTab(name, { resources, ...options });
      if (run.shapes.join() !== shapes.join()) throw new Error(`${title} disagrees about the level`);
      (times[title] ??= []).push(run.ms);
      return nginx.takeLog().filter(({ path }) => !path.endsWith(".js")).length;
    };
    let requests = 0;
    for (let round = 0; round < 9; round++) {
      await clearStorage();
      await time("cache off", "visit", {});
      await time("first visit", "visit", { cache: true });
      requests = Math.max(requests, await time("second visit", "visit", { cache: true }));
      for (const who of ["PixiJS", "Phaser"]) {
        if (await time(`${who}, warm HTTP cache`, "load", { who }))
          throw new Error(`${who}'s cache was cold`);
      }
    }
    const ms = medians(times);
    report(`the Pingus level, ${resources.length} files, in a new tab`, ms);
    const best = Math.min(ms["PixiJS, warm HTTP cache"], ms["Phaser, warm HTTP cache"]);
    target("second visit against the faster engine", best / ms["second visit"], { atLeast: 2 });
    target("requests at the second visit", requests, { atMost: 1 }, "");
    target(
      "first visit over the cache off",
      100 * (ms["first visit"] / ms["cache off"] - 1),
      { atMost: 15 },
      "%",
    );
  });

const stores = () =>
  inBrowser(async ({ site, clearStorage, inNewTab }) => {
    const bundle = readFileSync(join(site, "level.tgz"));
    const index = inflateRawSync(bundle.subarray(72, 72 + bundle.readUInt32LE(20)), {
      finishFlush: 2,
    }).subarray(512);
    const lengths = Array.from({ length: index.readUInt32LE(4) }, (_, i) => index.readUInt32LE(12 + 4 * i));
    const times = {};
    for (let round = 0; round < 5; round++) {
      for (const who of ["IndexedDB", "Cache API", "OPFS"]) {
        await clearStorage();
        (times[`${who}, write`] ??= []).push(await inNewTab("writeStore", { who, lengths }));
        (times[`${who}, read`] ??= []).push(await inNewTab("readStore", { who, lengths }));
      }
    }
    report(`the level's ${lengths.length} blocks in each of a browser's stores`, medians(times));
  });

/** A relay to a loopback port. It drops each connection after a random number of bytes, a megabyte on average. */
async function startDropper(port) {
  const dropper = { connections: 0, drops: 0 };
  const server = createServer((client) => {
    let left = -Math.log(draw(`connection ${dropper.connections++}`)) * 1e6;
    const upstream = connect(port, "127.0.0.1");
    client.pipe(upstream);
    upstream.on("data", (chunk) => {
      if (left < 0) return;
      left -= chunk.length;
      if (left >= 0) return void client.write(chunk);
      client.write(chunk.subarray(0, chunk.length + left));
      if (dropper.drops++ % 2) client.end();
      else client.resetAndDestroy();
    });
    for (const [one, other] of [
      [client, upstream],
      [upstream, client],
    ]) {
      one
        .on("error", () => {})
        .on("close", () => other.destroy())
        .unref();
    }
  });
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  return Object.assign(dropper, { url: `http://127.0.0.1:${server.unref().address().port}` });
}

async function clients() {
  const site = scratch();
  const nginx = await startNginx(site, "error_log /dev/null;");
  for (const name of ["pingus", "supertux"]) {
    const files = filesOf(game(name));
    const manifest = files.map(({ path }, i) => `${i}: "${path}" bytes`).join("\n");
    const { integrity } = await pack(
      [{ path: "manifest", data: manifest }, ...files],
      join(site, `${name}.tgz`),
    );
    const dropper = await startDropper(nginx.port);
    const shared = scratch();
    let [bytes, wrong, finished] = [0, 0, 0];
    // Each preloads a stretch of files and gets some more. Some verify, and some share a cache.
    const client = async (_, id) => {
      const manager = new Manager({ cache: id % 4 === 0 && shared });
      await manager.register(`${dropper.url}/${name}.tgz`, id % 2 ? { integrity } : {});
      const pick = (n) => Math.floor(draw(`${id} ${n}`) * (files.length - 60));
      const stretch = Array.from({ length: 60 }, (_, i) => pick(0) + i);
      const check = async (i) => {
        const { data } = await manager.get("bytes", String(i));
        bytes += data.length;
        if (!files[i].data.equals(data)) wrong++;
      };
      const preloading = manager.preload(stretch.map((i) => ({ type: "bytes", name: String(i) })));
      await Promise.all([preloading, ...[1, 2, 3].map(pick).map(check)]);
      for (const i of stretch) await check(i);
      await manager.close();
      finished++;
    };
    const start = performance.now();
    await Promise.race([Promise.all(Array.from({ length: 200 }, client)), sleep(60_000, 0, { ref: false })]);
    const { connections, drops } = dropper;
    const seconds = (performance.now() - start) / 1000;
    report(`${name}: 200 clients at once`, { connections, drops, "MB checked": bytes / 1e6, seconds }, "");
    target("wrong files", wrong, { atMost: 0 }, "");
    target("clients that finished within a minute", finished, { atLeast: 200 }, "");
  }
  await nginx.close();
}

// Each folder and server is cleared away when the process exits.
process.setMaxListeners(50);
const parts = { updates, visits, stores, clients };
for (const name of chosen(Object.keys(parts))[0]) await parts[name]();
