import { readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describeInChromium, launchChromium, openPage, writeFiles } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import type { Browser } from "playwright-core";
import { beforeAll, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { MANIFEST, makeGame, startDev } from "./project.ts";

const WAIT = { timeout: 20_000, interval: 10 };
const BROKEN = `${MANIFEST}<b>ghost</b>: <b>ghost</b>.png image\n`;

test("the dev server gives out the bundle's files and no others", async () => {
  const root = makeGame({ "secret.txt": "secret", "art/.git/config": "secret", "art/a b&c?#%.txt": "odd" });
  symlinkSync(join(root, "secret.txt"), join(root, "art/link.txt"));
  const { server, url } = await startDev(root);
  const { code } = await server.transformRequest("virtual:loadout");
  const endpoint = new URL(/__loadout\/[\w-]+/.exec(code)[0], url);
  const ask = (query) => fetch(`${endpoint}?${new URLSearchParams(query)}`);
  expect(await (await ask({ name: "base", path: "a b&c?#%.txt" })).text()).toBe("odd");
  for (const path of [
    "../secret.txt",
    "..\\secret.txt",
    join(root, "secret.txt"),
    "link.txt",
    ".git/config",
    "",
  ])
    expect((await ask({ name: "base", path })).status, path).toBe(404);
  expect((await ask({ name: "..", path: "secret.txt" })).status).toBe(404);
});

test("code that Vite runs in Node gets the folder's path", async () => {
  const root = makeGame();
  const { server } = await startDev(root);
  expect((await server.ssrLoadModule("virtual:loadout")).bundles).toEqual({ base: join(root, "art") });
});

test("the types follow the manifest, also after a restart", async () => {
  const root = makeGame();
  const { server } = await startDev(root);
  const types = () => readFileSync(join(root, "src/loadout-env.d.ts"), "utf8");
  expect(types()).toContain('"greeting"');
  await server.restart();
  writeFiles(root, { "art/manifest": `${MANIFEST}farewell: other.txt text` });
  await vi.waitFor(() => expect(types()).toContain('"farewell"'), WAIT);
});

describeInChromium("a game in development", () => {
  let browser: Browser;
  let [root, server, url, stop] = [];
  // The tests share a server, whose start and first page take most of their time.
  beforeAll(async () => {
    root = makeGame();
    [browser, { server, url }] = await Promise.all([
      launchChromium(),
      startDev(root, {}, (it) => (stop = it)),
    ]);
    return stop;
  });

  /** Saves files, and waits until the server has seen that. */
  async function save(files) {
    const unseen = new Set(Object.keys(files));
    const send = vi.spyOn(server.ws, "send");
    writeFiles(join(root, "art"), files);
    await vi.waitFor(() => {
      for (const [, data] of send.mock.calls) for (const { path } of data?.changes ?? []) unseen.delete(path);
      expect(unseen.size).toBe(0);
    }, WAIT);
    send.mockRestore();
  }
  beforeEach(() => save({ manifest: MANIFEST, "hello.txt": "hello" }));

  async function play(at = url) {
    const page = await openPage(browser, at);
    onTestFinished(() => page.close());
    page.loads = 0;
    page.on("load", () => page.loads++);
    return page;
  }
  const greets = (page, text) =>
    page.waitForFunction(
      (text) => globalThis.game?.greeting.current.data === text && globalThis.fromWorker === text,
      text,
    );

  test.each(["/", "/games/one/"])("follows saves under the base %s without a page reload", async (base) => {
    const folder = base === "/" ? root : makeGame();
    const page = await play(base === "/" ? url : (await startDev(folder, { base })).url);
    await greets(page, "hello");
    expect(await page.evaluate(() => game.hero.current.bundle)).toBe("base");
    await page.evaluate(() => (game.firstHero = game.hero.current));

    writeFiles(folder, { "art/hello.txt": "rewritten" });
    await greets(page, "rewritten");
    writeFiles(folder, { "art/hello.txt.tmp": "renamed into place" });
    renameSync(join(folder, "art/hello.txt.tmp"), join(folder, "art/hello.txt"));
    await greets(page, "renamed into place");
    writeFiles(folder, {
      "art/new/hi.txt": "added",
      "art/manifest": MANIFEST.replace("hello.txt", "new/hi.txt"),
    });
    await greets(page, "added");
    expect(await page.evaluate(() => game.firstHero === game.hero.current)).toBe(true);
    writeFiles(folder, { "art/gfx/hero.png": makePng(5, 3) });
    await page.waitForFunction(() => game.hero.current.width === 5);
    rmSync(join(folder, "art/manifest"));
    await page.waitForFunction(() => game.manager.has("text", "other"));
    expect([page.loads, page.errors]).toEqual([0, []]);
  });

  test("shows a manifest error in the overlay, and plays on when it is fixed", async () => {
    const page = await play();
    await greets(page, "hello");
    writeFiles(root, { "art/manifest": BROKEN });
    const overlay = page.locator("vite-error-overlay .message-body");
    expect(await overlay.textContent()).toMatch(/manifest line 3: "<b>ghost<\/b>.png" is not in the bundle/);
    await greets(page, "hello");
    writeFiles(root, { "art/manifest": MANIFEST.replace("hello.txt", "other.txt") });
    await overlay.waitFor({ state: "detached" });
    await greets(page, "other");
    expect(page.loads).toBe(0);
  });

  test.each([
    ["a missing file", BROKEN, /line 3: "<b>ghost/],
    [
      "a mistyped type",
      MANIFEST.replace("image", "imgae"),
      /line 2: "imgae" is no type. Did you mean "image"/,
    ],
  ])(
    "names the line of %s that stops the game, and starts once it is fixed",
    async (_, manifest, message) => {
      await save({ manifest });
      const page = await play();
      expect(await page.locator("vite-error-overlay .message-body").textContent()).toMatch(message);
      await vi.waitFor(() => expect(page.errors[0].name).toBe("LoadoutError"), WAIT);
      await save({ manifest: MANIFEST });
      await greets(page, "hello");
      expect(await page.locator("vite-error-overlay").count()).toBe(0);
    },
  );

  test("starts once a mistake that only the game could notice is fixed", async () => {
    await save({ manifest: MANIFEST.replace("hero:", "heor:") });
    const page = await play();
    await vi.waitFor(() => expect(page.errors[0].message).toContain('no image named "hero"'), WAIT);
    await save({ manifest: MANIFEST });
    await greets(page, "hello");
  });

  test("gets a save that came before its socket connected", async () => {
    const page = await browser.newPage();
    onTestFinished(() => page.close());
    const gate = {};
    gate.opened = new Promise((resolve) => (gate.open = resolve));
    await page.routeWebSocket(/token=/, async (socket) => {
      await gate.opened;
      socket.connectToServer();
    });
    await page.goto(url);
    await page.waitForFunction(() => globalThis.game);
    await save({ "hello.txt": "early" });
    expect(await page.evaluate(() => game.greeting.current.data)).toBe("hello");
    gate.open();
    await page.waitForFunction(() => game.greeting.current.data === "early");
  });
});
