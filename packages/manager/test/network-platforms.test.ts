import { cpSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { Manager } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import { chromiumPath, describeInChromium, openPage, skipInFirefox } from "@loadout/testing/browser";
import { gameFiles, inChromium, inNode, noise, packed, startHost, visit } from "@loadout/testing/hosts";
import { JSDOM } from "jsdom";
import { chromium } from "playwright-core";
import { describe, expect, onTestFinished, test, vi } from "vitest";

const files = gameFiles();
const games = { tgz: await packed(files), zip: await packed(files, "zip"), tar: await packed(files, "tar") };
const game = games.tgz;
const names = ["large/3.bin"];
const oneSum = { "large/3.bin": game.sums["large/3.bin"] };

describeInChromium("a page in Chromium", () => {
  const player = inChromium(["--allow-file-access-from-files"]);
  // Its size is that of the first request, so the next one starts past its end.
  const exact = packed({ "a.bin": noise("exact", 65_536 - 5 * 512) }, "tar");

  async function gameFolder(more = {}) {
    const bundles = Object.entries({ ...games, exact: await exact }).map(([name, { bytes }]) => [
      name,
      bytes,
    ]);
    return tempFolder({ ...Object.fromEntries(bundles), "index.html": "<!doctype html>", ...more });
  }

  /** Logs the range of each `fetch` in the page's `ranges`. */
  async function logRanges(page) {
    await page.evaluate(() => {
      const { fetch } = globalThis;
      globalThis.ranges = [];
      globalThis.fetch = (url, init) =>
        ranges.push(new Headers(init?.headers).get("range")) && fetch(url, init);
    });
    return page;
  }

  async function expectBundlesToLoad(page) {
    expect(await page.evaluate(visit, { url: "tgz", names })).toMatchObject({ sums: oneSum });
    expect(await page.evaluate("ranges")).toEqual([
      "bytes=0-65535",
      "bytes=1-1",
      expect.stringMatching(/\d-\d/),
    ]);
    for (const url of Object.keys(games))
      expect((await page.evaluate(visit, { url })).sums, url).toEqual(game.sums);
    expect((await page.evaluate(visit, { url: "exact" })).sums).toEqual((await exact).sums);
  }

  test("on file:, bundles load, and a seekable one by range", async (context) => {
    skipInFirefox(context, "Chromium's flag for local files");
    const page = await openPage(player.context, pathToFileURL(join(await gameFolder(), "index.html")).href);
    const html = await (await fetch(player.site.url)).text();
    await page.addScriptTag({ type: "module", url: player.site.url + /src="([^"]+)"/.exec(html)[1] });
    await expectBundlesToLoad(await logRanges(page));
  });

  test("of an extension does the same", async (context) => {
    skipInFirefox(context, "a Chrome extension");
    const manifest = {
      manifest_version: 3,
      name: "game",
      version: "1",
      background: { service_worker: "worker.js" },
    };
    const html = await (await fetch(player.site.url)).text();
    const folder = await gameFolder({
      "manifest.json": JSON.stringify(manifest),
      "worker.js": "",
      "index.html": html,
    });
    cpSync(join(player.site.folder, "assets"), join(folder, "assets"), { recursive: true });
    const browser = await chromium.launchPersistentContext(tempFolder(), {
      executablePath: chromiumPath,
      ignoreDefaultArgs: ["--disable-extensions"],
      args: [`--load-extension=${folder}`],
    });
    onTestFinished(() => browser.close());
    const worker = browser.serviceWorkers()[0] ?? (await browser.waitForEvent("serviceworker"));
    await expectBundlesToLoad(
      await logRanges(await openPage(browser, worker.url().replace("worker.js", "index.html"))),
    );
  });

  test("that may not fetch a file: URL is told so at once, without a word of CORS", async () => {
    const page = await logRanges(await openPage(player.context, player.site.url));
    const { error } = await page.evaluate(visit, { url: pathToFileURL(game.path).href });
    expect(error).toEqual({
      code: "io",
      message: expect.stringMatching(/may not fetch.*Serve the game over HTTP/),
    });
    expect(await page.evaluate("ranges")).toEqual(["bytes=0-65535", null]);
  });

  test("with headers for another origin sends one preflight, and still sees a new version", async (context) => {
    skipInFirefox(context, "Chromium's way with preflights");
    const quirk = (reply) => (reply.headers["cache-control"] = "max-age=1000");
    const host = await startHost(game.bytes, { allow: "authorization, range, cache-control", quirk });
    const options = {
      url: host.url,
      headers: { authorization: "k" },
      preload: false,
      names: ["large/4.bin", ...names],
    };
    expect((await player.visit(options)).sums).toMatchObject(oneSum);
    expect([host.log.length, host.preflights]).toEqual([3, 1]);
    const next = await packed(gameFiles("next"));
    host.file = next.bytes;
    expect((await player.visit(options)).sums["large/3.bin"]).toBe(next.sums["large/3.bin"]);
  });
});

// It seeks to the start of a range and states the range's length, but sends on to the end of the file.
describe.each([
  ["Capacitor's server, which answers 206", 206],
  ["an asset loader, which answers 200", 200],
])("Android's WebView with %s", (_, status) => {
  // No HTTP client takes a body that is longer than stated, but a WebView's replies do not come through one.
  test("is read by range", async () => {
    const ranges = [];
    let sent = 0;
    vi.stubGlobal("fetch", async (_url, init) => {
      ranges.push(new Headers(init.headers).get("range"));
      let [at, last] = ranges.at(-1).match(/\d+/g).map(Number);
      const headers = { "content-length": last + 1 - at };
      if (status === 206) headers["content-range"] = `bytes ${at}-${last}/${game.bytes.length}`;
      const pull = (stream) => {
        if (at >= game.bytes.length) return stream.close();
        stream.enqueue(new Uint8Array(game.bytes.subarray(at, (at += 8192))));
        sent += 8192;
      };
      return new Response(new ReadableStream({ pull }), { status, headers });
    });
    onTestFinished(() => vi.unstubAllGlobals());
    expect(await inNode.visit({ url: "https://localhost/game.tgz", names })).toMatchObject({ sums: oneSum });
    expect(sent).toBeLessThan(65_536 + 260_000);
    // With the index in the cache and pinned, a visit's first request starts in the middle of the file.
    const pinned = { url: "https://localhost/game.tgz", cache: inNode.newCache(), integrity: game.integrity };
    await inNode.visit({ ...pinned, names: [] });
    expect(await inNode.visit({ ...pinned, names })).toMatchObject({ sums: oneSum });
  });
});

test("a file of just the first request's size, from a host without ranges, is not taken for a range", async () => {
  const exact = await packed({ "a.bin": noise("exact", 65_536 - 5 * 512) }, "tar");
  expect(exact.bytes.length).toBe(65_536);
  const host = await startHost(exact.bytes, { ranges: false });
  expect((await inNode.visit({ url: host.url })).sums).toEqual(exact.sums);
});

test("jsdom's Blob, File and ArrayBuffer are sources", async () => {
  const { window } = new JSDOM("", { runScripts: "outside-only" });
  vi.stubGlobal("FileReader", window.FileReader);
  onTestFinished(() => vi.unstubAllGlobals());
  const bytes = window.Uint8Array.from(games.zip.bytes);
  for (const source of [new window.Blob([bytes]), new window.File([bytes], "hd.zip"), bytes.buffer]) {
    const manager = new Manager();
    const bundle = await manager.register(source);
    expect(Buffer.from(await bundle.read(names[0])).equals(files[names[0]])).toBe(true);
    await manager.close();
  }
});
