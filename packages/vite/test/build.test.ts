import { execFileSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describeInChromium, launchChromium, openPage, serveFolders, writeFiles } from "@loadout/testing";
import { makeMod } from "@loadout/testing/media";
import type { Browser } from "playwright-core";
import { build, createLogger } from "vite";
import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { configOf, MANIFEST, makeGame } from "./project.ts";

const bundlesIn = (root) => readdirSync(join(root, "dist/assets")).filter((name) => name.endsWith(".tgz"));
const PAGE_ALONE = { "src/main.js": 'import { bundles } from "virtual:loadout"; console.log(bundles);' };
const WITH_SONG = {
  "art/manifest": `${MANIFEST}song: song.mod xmsong\n`,
  "art/song.mod": makeMod({ rows: 4 }),
  "src/worker.js": `import "loadout/tracker";
    import { Manager } from "loadout";
    import { bundles } from "virtual:loadout";
    const manager = new Manager();
    await manager.register(bundles.base);
    postMessage(await manager.get("xmsong", "song").then(async () => (await manager.get("text", "greeting")).data, String));`,
};

test("the file name follows the contents and nothing else", async () => {
  const [root, twin] = [makeGame(PAGE_ALONE), makeGame(PAGE_ALONE)];
  await build(configOf(root));
  await build(configOf(twin));
  expect(bundlesIn(root)).toEqual([expect.stringMatching(/^base\.\w{8}\.tgz$/)]);
  expect(bundlesIn(twin)).toEqual(bundlesIn(root));
  writeFiles(twin, { "art/hello.txt": "hallo" });
  await build(configOf(twin));
  expect(bundlesIn(twin)).not.toEqual(bundlesIn(root));
});

test("the bundle is seekable, and keeps the groups that it is given", async () => {
  const root = makeGame(PAGE_ALONE);
  const bundles = { base: { folder: "art", together: ["other.txt"] } };
  await build(configOf(root, {}, { bundles, types: false }));
  const listed = execFileSync("tar", ["tzf", join(root, "dist/assets", bundlesIn(root)[0])], {
    encoding: "utf8",
  });
  expect(listed.split("\n").slice(0, 3)).toEqual([".loadout-index", "manifest", "other.txt"]);
  expect(existsSync(join(root, "src/loadout-env.d.ts"))).toBe(false);
});

test("a manifest error fails the build with its line", async () => {
  const root = makeGame({ "art/manifest": `${MANIFEST}ghost: ghost.png image\n` });
  await expect(build(configOf(root))).rejects.toThrow(/manifest line 3: "ghost.png" is not in the bundle/);
});

test("a mistyped type fails the build with its line, and a type of the game's own does not", async () => {
  const own = "one: other.txt round\npictures: gfx/hero.png images\n";
  const root = makeGame({
    ...PAGE_ALONE,
    "art/manifest": `${own}// hero is no imgae\nhero: gfx/hero.png Imgae`,
  });
  const error = await build(configOf(root)).catch(({ message }) => message);
  expect(error.match(/manifest line .*/g)).toEqual([
    'manifest line 2: "images" is no type. Did you mean "image"?',
    'manifest line 4: "imgae" is no type. Did you mean "image"?',
  ]);
  writeFiles(root, { "art/manifest": own });
  await build(configOf(root, {}, { ownTypes: ["images"] }));
  expect(bundlesIn(root)).toHaveLength(1);
});

test.each([
  [{ base: "arts" }, /no folder at .*arts, for the bundle "base"/],
  [{ base: "." }, /would publish the whole project/],
  [{ "../base": "art" }, /cannot name a bundle/],
  [["art"], /name the folders/],
])("bundles: %j is refused", async (bundles, message) => {
  await expect(build(configOf(makeGame(), {}, { bundles }))).rejects.toThrow(message);
});

test("a build in watch mode packs again after a save", async () => {
  const root = makeGame(PAGE_ALONE);
  const watcher = await build(configOf(root, { build: { watch: {} } }));
  onTestFinished(() => watcher.close());
  await new Promise((resolve) => watcher.on("event", ({ code }) => code === "END" && resolve()));
  const [first] = bundlesIn(root);
  writeFiles(root, { "art/hello.txt": "hallo" });
  await vi.waitFor(() => expect(bundlesIn(root).filter((name) => name !== first)).toHaveLength(1), 20_000);
});

describeInChromium("a built game", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });

  test.each([
    ["/", ""],
    ["/games/my game/", "games/my game"],
    ["./", "some/where"],
    ["ORIGIN/cdn/", "cdn"],
  ])(
    "builds without a warning under the base %s, and loads in the page and in a worker",
    async (base, folder) => {
      const root = makeGame(WITH_SONG);
      const server = await serveFolders([join(root, "site")]);
      onTestFinished(server.close);
      const warn = vi.fn();
      await build(
        configOf(root, {
          base: base.replace("ORIGIN", server.url),
          build: { outDir: join("site", folder) },
          logLevel: "warn",
          customLogger: { ...createLogger("silent"), warn, warnOnce: warn },
        }),
      );
      expect(warn.mock.calls).toEqual([]);
      const page = await openPage(browser, `${server.url}/${folder}/index.html`.replace(/(\d)\/\//, "$1/"));
      await page.waitForFunction(() => globalThis.game && globalThis.fromWorker);
      const seen = await page.evaluate(() => [
        game.greeting.current.data,
        game.hero.current.bundle,
        fromWorker,
      ]);
      expect(seen).toEqual(["hello", "base", "hello"]);
      const song = await page.evaluate(async () => (await game.manager.get("xmsong", "song")).duration);
      expect(song).toBeCloseTo(0.48);
      await page.close();
    },
  );
});
