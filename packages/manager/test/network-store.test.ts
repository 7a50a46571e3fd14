import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import {
  describeInChromium,
  openPage,
  runAndLeave,
  skipInFirefox,
  tempFolder,
  tempProject,
} from "@loadout/testing";
import {
  gameFiles,
  inChromium,
  inNode,
  lightGameFiles,
  packed,
  startHost,
  visit,
} from "@loadout/testing/hosts";
import { describe, expect, test } from "vitest";

const game = await packed(gameFiles());
const zip = await packed(gameFiles(), "zip");
const both = [
  ["seekable bundle", game],
  ["zip", zip],
];
const noStore = [{ code: "io", message: expect.stringContaining("the cache is full or unavailable") }];
const entriesOf = (cache) =>
  readdirSync(cache, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

describe("the store in Node", () => {
  test.each(["tgz", "zip"])("each damaged entry of a .%s is fetched again, and mended", async (format) => {
    // A zip is kept in parts of 1 MiB, and must have several.
    const { bytes, sums } = format === "zip" ? zip : await packed(lightGameFiles());
    const host = await startHost(bytes);
    const options = { url: host.url, cache: tempFolder() };
    await inNode.visit(options);
    for (const [i, path] of entriesOf(options.cache).entries()) {
      const stored = readFileSync(path);
      stored[stored.length >> 1] ^= 1;
      writeFileSync(path, i % 2 ? stored : stored.subarray(0, stored.length >> 2));
      expect(await inNode.visit(options)).toMatchObject({ sums, warnings: [] });
    }
    host.takeTraffic();
    await inNode.visit(options);
    expect(host.takeTraffic().bytes).toBeLessThanOrEqual(72);
  });

  test("a folder that cannot be made gives one warning, and download an error", async () => {
    const host = await startHost(game.bytes);
    const options = { url: host.url, cache: join(tempFolder({ file: "" }), "file") };
    expect(await inNode.visit(options)).toMatchObject({ sums: game.sums, warnings: noStore });
    expect((await inNode.visit({ ...options, download: true })).error.message).toMatch(/could not keep/);
  });

  test("neither names nor entries hold a URL's secret", async () => {
    const host = await startHost(game.bytes);
    const cache = tempFolder();
    await inNode.visit({ url: `${host.url}?token=s3cr3t`, cache });
    const stored = entriesOf(cache).map((path) => path + readFileSync(path, "latin1"));
    expect(stored.join()).not.toMatch(new RegExp(`s3cr3t|${Buffer.from("s3cr3t").toString("hex")}`));
  });

  test.each([2 ** 30, 1_500_000])("processes share a folder with a limit of %i", async (limit) => {
    const host = await startHost(game.bytes);
    const options = { url: host.url, cache: { location: tempFolder(), limit } };
    const script = `globalThis.loadout = await import("loadout");
      console.log(JSON.stringify(await (${visit})(${JSON.stringify(options)})));`;
    const main = join(tempProject({ "main.js": script }), "main.js");
    const runs = await Promise.all([1, 2, 3].map(() => promisify(execFile)(process.execPath, [main])));
    for (const { stdout } of runs)
      expect(JSON.parse(stdout)).toMatchObject({ sums: game.sums, warnings: [] });
    const size = entriesOf(options.cache.location).reduce((sum, path) => sum + readFileSync(path).length, 0);
    expect(size).toBeLessThanOrEqual(Math.min(limit * 1.2, game.bytes.length * 1.01));
  });
});

describeInChromium("the store in Chromium", () => {
  const player = inChromium();
  const newTab = async () => openPage(await player.browser.newContext(), player.site.url);

  test("two tabs fill it at once, and a third finds everything", async () => {
    const host = await startHost(game.bytes);
    const [first, second, third] = await Promise.all(
      [1, 2, 3].map(() => openPage(player.context, player.site.url)),
    );
    const options = { url: host.url, cache: true };
    for (const seen of await Promise.all([first, second].map((tab) => tab.evaluate(visit, options)))) {
      expect(seen).toMatchObject({ sums: game.sums, warnings: [] });
    }
    host.takeTraffic();
    expect((await third.evaluate(visit, options)).sums).toEqual(game.sums);
    expect(host.takeTraffic()).toEqual({ requests: 1, bytes: 72 });
  });

  test("a page that leaves right after loading, without closing its manager, has kept it all", async () => {
    const host = await startHost(game.bytes);
    const tab = await newTab();
    const leaveAfterLoading = async (url) => {
      const manager = new loadout.Manager({ cache: true });
      await manager.register(url);
      await manager.preload();
      location.search = "again";
    };
    await runAndLeave(tab, leaveAfterLoading, host.url);
    host.takeTraffic();
    expect((await tab.evaluate(visit, { url: host.url, cache: true })).sums).toEqual(game.sums);
    expect(host.takeTraffic()).toEqual({ requests: 1, bytes: 72 });
  });

  test.each(both)("damaged entries of a %s are fetched again", async (_, { bytes }) => {
    const host = await startHost(bytes);
    const options = { url: host.url, cache: player.newCache() };
    await player.visit(options);
    await player.run(async (name) => {
      const db = await new Promise(
        (resolve) => (indexedDB.open(name).onsuccess = (it) => resolve(it.target.result)),
      );
      const transaction = db.transaction("bytes", "readwrite");
      let count = 0;
      transaction.objectStore("bytes").openCursor().onsuccess = ({ target: { result: cursor } }) => {
        // The visit stays, so that the rest is looked for.
        if (cursor && cursor.key[0] !== "u") cursor.update(count++ % 2 ? "text" : cursor.value.reverse());
        cursor?.continue();
      };
      await new Promise((resolve) => (transaction.oncomplete = resolve));
      db.close();
    }, options.cache);
    host.takeTraffic();
    expect((await player.visit(options)).sums).toEqual(game.sums);
    expect(host.takeTraffic().bytes).toBeGreaterThan(bytes.length * 0.99);
  });

  test("a full store gives one warning, and the game goes on", async (running) => {
    skipInFirefox(running, "Chromium's DevTools to set a quota");
    const host = await startHost(game.bytes);
    const tab = await newTab();
    const devtools = await tab.context().newCDPSession(tab);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: player.site.url, quotaSize: 1_000_000 });
    const options = { url: host.url, cache: true };
    expect(await tab.evaluate(visit, options)).toMatchObject({ sums: game.sums, warnings: noStore });
    expect((await tab.evaluate(visit, { ...options, download: true })).error.message).toMatch(
      /could not keep/,
    );
    expect(tab.errors).toEqual([]);
  });

  test("old content makes way when the quota ends before the limit", async (running) => {
    skipInFirefox(running, "Chromium's DevTools to set a quota");
    const host = await startHost(game.bytes);
    const tab = await newTab();
    const devtools = await tab.context().newCDPSession(tab);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: player.site.url, quotaSize: 750_000 });
    const load = (number) =>
      tab.evaluate(visit, { url: host.url, cache: true, names: [`large/${number}.bin`] });
    const warnings = [];
    for (const number of [0, 1, 2, 3, 4]) warnings.push(...(await load(number)).warnings);
    expect(warnings[0]).toEqual(noStore[0]);
    host.takeTraffic();
    await load(4);
    expect(host.takeTraffic().bytes).toBe(72);
  });

  test("a page without IndexedDB gets one warning, and the game goes on", async () => {
    const host = await startHost(game.bytes);
    const tab = await newTab();
    await tab.evaluate(() => Object.defineProperty(globalThis, "indexedDB", { value: undefined }));
    const seen = await tab.evaluate(visit, { url: host.url, cache: true });
    expect(seen).toMatchObject({ sums: game.sums, warnings: noStore });
    expect(tab.errors).toEqual([]);
  });

  test.each(both)("a plain-HTTP page verifies and caches a %s", async (_, { bytes, integrity }) => {
    const tab = await openPage(player.context, player.site.url.replace("127.0.0.1", "game.test"));
    expect(await tab.evaluate(() => typeof crypto.subtle)).toBe("undefined");
    const host = await startHost(bytes);
    const options = { url: host.url, integrity, cache: player.newCache() };
    expect((await tab.evaluate(visit, options)).sums).toEqual(game.sums);
    host.file = Buffer.from(bytes);
    host.file[2_000_000] ^= 1;
    expect((await tab.evaluate(visit, options)).sums).toEqual(game.sums);
    const { error, failed } = await tab.evaluate(visit, { ...options, cache: false });
    expect((error ?? failed["video.bin"]).code).toBe("integrity");
  });

  test("cookies go to another origin only when credentials says so", async () => {
    const host = await startHost(game.bytes);
    await player.context.addCookies([{ name: "player", value: "ada", url: host.origin }]);
    for (const [credentials, cookie] of [
      [undefined, undefined],
      ["include", "player=ada"],
    ]) {
      expect((await player.visit({ url: host.url, credentials })).sums).toEqual(game.sums);
      expect(new Set(host.log.splice(0).map(({ asked }) => asked.cookie))).toEqual(new Set([cookie]));
    }
  });

  test("a host that sends no CORS headers gives an error that mentions them", async () => {
    const quirk = (reply) => (reply.headers["access-control-allow-origin"] = undefined);
    const { error } = await player.visit({ url: (await startHost(game.bytes, { quirk })).url, retries: 0 });
    expect(error).toEqual({ code: "network", message: expect.stringContaining("CORS") });
  });
});
