import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeInChromium, launchChromium, root, serveFolders, tempProject } from "@loadout/testing";
import { zipSync } from "fflate";
import { build, createServer } from "vite";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { colourAt, drop, loudness, mapOf, openGame, started, walkTo } from "./player.ts";

const game = join(root, "examples/game");
const [GRASS, SNOW] = ["#74bd57", "#e9f1fa"];
const [STEP_MS, CHIPTUNE_STEP_MS] = [130, 60];
const poll = (read) => expect.poll(read, { timeout: 20_000 });
const lawn = (page) => colourAt(page, 4, 6);

/** Builds and edits happen in a copy, so the checkout stays as it is. */
function copyOfGame() {
  const project = tempProject();
  cpSync(game, project, { recursive: true, filter: (path) => !/(node_modules|dist|test)$/.test(path) });
  return project;
}

test("the source type-checks against the built package", () => {
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  const { stdout, status } = spawnSync(process.execPath, [tsc, "-p", game], { encoding: "utf8" });
  expect({ stdout, status }).toEqual({ stdout: "", status: 0 });
});

describeInChromium("the example game", () => {
  let [browser, project, site, page] = [];
  const open = async (url = `${site.url}/dist/`) => (page = await openGame(browser, url));
  const reload = () => page.reload().then(() => started(page));
  const text = (selector) => page.textContent(selector);
  const heroX = () => page.evaluate(() => Math.round(hero().x));

  beforeAll(async () => {
    project = copyOfGame();
    await build({ root: project, logLevel: "error" });
    site = await serveFolders([project]);
    browser = await launchChromium();
  });
  afterEach(async () => {
    await page.close();
    expect(page.errors).toEqual([]);
  });
  afterAll(() => site.close());

  test("the re-skin switches live, and is still on after a reload", async () => {
    await open();
    expect(await lawn(page)).toBe(GRASS);
    const box = await page.getByLabel("First Snow").elementHandle();
    await box.click();
    // The menu is drawn anew once the whole change is in.
    await box.waitForElementState("hidden");
    expect(await lawn(page)).toBe(SNOW);
    await reload();
    expect(await lawn(page)).toBe(SNOW);
    await page.getByLabel("First Snow").uncheck();
    await poll(() => lawn(page)).toBe(GRASS);
  });

  test("the sound pack replaces the footsteps and the playing song", async () => {
    const stepsGoing = async (key) => {
      const from = await page.evaluate(() => played.length);
      const steps = () => page.evaluate((from) => played.slice(from).filter((ms) => ms < 150), from);
      await page.keyboard.down(key);
      await poll(async () => (await steps()).length).toBeGreaterThan(1);
      await page.keyboard.up(key);
      return new Set(await steps());
    };
    await open();
    await page.click("canvas");
    await poll(() => loudness(page, 200, 1000)).toBeGreaterThan(-50);
    // Only square waves have loud overtones this high.
    expect(await loudness(page, 4000, 6000)).toBeLessThan(-70);
    expect(await stepsGoing("ArrowRight")).toEqual(new Set([STEP_MS]));
    await page.getByLabel("Chiptune").check();
    await poll(() => loudness(page, 4000, 6000)).toBeGreaterThan(-62);
    expect(await stepsGoing("ArrowLeft")).toEqual(new Set([CHIPTUNE_STEP_MS]));
  });

  test("the data patch changes the speed and keeps the other rules", async () => {
    const speed = () =>
      page.evaluate(() => {
        const key = (type) =>
          document.body.dispatchEvent(new KeyboardEvent(type, { code: "KeyD", bubbles: true }));
        const from = hero().x;
        key("keydown");
        app.ticker.update(app.ticker.lastTime + 50);
        key("keyup");
        const pixels = hero().x - from;
        hero().x = from;
        return Math.round(pixels * 20);
      });
    await open();
    expect(await speed()).toBe(68);
    await page.getByLabel("Swift Boots").check();
    await poll(speed).toBe(120);
    expect(await text("#embers")).toBe("Embers 0 / 12");
  });

  test("a dropped zip is installed, kept for the next visit, and can be removed", async () => {
    const flooded = mapOf("meadow").with(6, "ff.~~~~.::::::::::::").join("\r\n");
    const zip = zipSync({
      "flood/manifest.txt": Buffer.from("@name flood\n@title <i>Flood</i>"),
      "flood/meadow/map.txt": Buffer.from(flooded),
    });
    await open();
    await drop(page, "Flood (1).zip", zip);
    await poll(() => page.evaluate(async () => (await caches.open("lamplighter-mods")).keys())).toHaveLength(
      1,
    );
    expect(await lawn(page)).toBe("#46a3d6");
    await reload();
    expect(await page.getByLabel("<i>Flood</i>").isChecked()).toBe(true);
    expect(await lawn(page)).toBe("#46a3d6");
    await page.getByRole("button", { name: "Remove" }).click();
    await poll(() => lawn(page)).toBe(GRASS);
    await reload();
    expect(await page.locator("#mods li").count()).toBe(3);
  });

  test("a drop that is no mod, or has broken files, is explained and the game goes on", async () => {
    await open();
    await drop(page, "notes.zip", Buffer.from("not an archive"));
    await poll(() => text("#message")).toContain("notes was left out");
    await drop(
      page,
      "torn.zip",
      zipSync({ "meadow/ground.png": Buffer.from("no"), "a.txt": Buffer.from("") }),
    );
    await poll(() => text("#message")).toContain("meadow/ground.png");
    await drop(page, "odd.zip", zipSync({ "meadow/place.json": Buffer.from("null") }));
    await poll(() => text("#message")).toContain("null");
    await page.getByLabel("odd").uncheck();
    await walkTo(page, "meadow", [6, 5]);
    expect(await lawn(page)).toBe(GRASS);
  });

  test("the loading bar fills between areas, and F2 shows what the new area holds", async () => {
    await open();
    await page.evaluate(() => {
      const bar = document.querySelector("#loading");
      globalThis.shown = [];
      new MutationObserver(() => bar.hidden || shown.push(bar.value)).observe(bar, { attributes: true });
    });
    await walkTo(page, "meadow", [9, -1]);
    const shown = await page.evaluate(() => globalThis.shown);
    expect([shown[0], shown.at(-1), await page.isHidden("#loading")]).toEqual([0, 1, true]);
    await page.keyboard.press("F2");
    await page.keyboard.type("wood/map");
    await page.keyboard.press("Enter");
    await page
      .getByText(/Held by.*wood/)
      .first()
      .waitFor();
  });

  test("it can be won inside the budget, and keeps its progress", async () => {
    const tour = [
      ["meadow", [9, -1], "Amber Wood"],
      ["wood", [20, 4], "Crystal Hollow"],
      ["cave", [4, 13], "Beacon Shore"],
      ["shore", [16, 6], "Beacon Shore"],
    ];
    await open();
    await page.getByLabel("Swift Boots").check();
    for (const [area, exit, title] of tour) {
      const embers = mapOf(area).flatMap((row, y) => [...row.matchAll(/\*/g)].map(({ index }) => [index, y]));
      for (const cell of [...embers, exit]) await walkTo(page, area, cell);
      expect(await text("#place")).toBe(title);
      expect(await text("#message")).not.toContain("budget");
      await poll(async () => Number.parseInt(await text("#memory"), 10)).toBeLessThanOrEqual(3584);
    }
    await poll(() => text("#message")).toContain("The lighthouse shines");
    const x = await heroX();
    await reload();
    expect([await text("#place"), await text("#embers"), await heroX()]).toEqual([
      "Beacon Shore",
      "Embers 12 / 12",
      x,
    ]);
    await page.getByRole("button", { name: "New game" }).click();
    await poll(() => text("#embers")).toBe("Embers 0 / 12");
    expect(await lawn(page)).toBe(GRASS);
  }, 300_000);

  test("under the dev server, a saved image shows without a reload", async () => {
    const server = await createServer({
      root: project,
      logLevel: "error",
      server: { host: "127.0.0.1", port: 0 },
    });
    try {
      await server.listen();
      await open(server.resolvedUrls.local[0]);
      expect(await lawn(page)).toBe(GRASS);
      await page.evaluate(() => played.push("same page"));
      cpSync(
        join(project, "assets/winter/meadow/ground.png"),
        join(project, "assets/base/meadow/ground.png"),
      );
      await poll(() => lawn(page)).toBe(SNOW);
      expect(await page.evaluate(() => played)).toContain("same page");
      await page.close();
    } finally {
      await server.close();
    }
  });

  test("the committed types are those that the plugin writes", async () => {
    const [committed, written] = [game, project].map((it) =>
      readFileSync(join(it, "src/loadout-env.d.ts"), "utf8"),
    );
    expect(committed).toBe(written);
  });
});
