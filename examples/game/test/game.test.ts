import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  describeInChromium,
  launchChromium,
  root,
  serveFolders,
  skipInFirefox,
  tempProject,
} from "@loadout/testing";
import { zipSync } from "fflate";
import { build, createServer } from "vite";
import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { colourAt, drop, loudness, mapOf, openGame, started, walkTo } from "./player.ts";

const game = join(root, "examples/game");
const [GRASS, SNOW, TOADSTOOL] = ["#74bd57", "#e9f1fa", "#d63e46"];
const [STEP_MS, CHIPTUNE_STEP_MS] = [130, 60];
const poll = (read) => expect.poll(read, { timeout: 20_000, interval: 20 });
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])));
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
  let [browser, project, site, context, page] = [];
  const open = async (url = `${site.url}/dist/`) => (page = await openGame(context, url));
  const reload = () => page.reload().then(() => started(page));
  /** An element's text, after one more frame. */
  const text = (selector) =>
    page.evaluate((it) => step() ?? document.querySelector(it).textContent, selector);
  const warnings = () =>
    page.evaluate(() => step()).then(() => page.locator("#warnings p").allTextContents());
  const heroX = () => page.evaluate(() => Math.round(hero().x));
  const button = (name) => page.getByRole("button", { name, exact: true });
  const toggle = (name) => page.getByRole("switch", { name });

  beforeAll(async () => {
    project = copyOfGame();
    await build({ root: project, logLevel: "error", build: { minify: false, reportCompressedSize: false } });
    site = await serveFolders([project]);
    browser = await launchChromium();
  });
  beforeEach(async () => {
    // A phone's screen, since every pixel is painted without a GPU.
    context = await browser.newContext({ hasTouch: true, viewport: { width: 360, height: 740 } });
  });
  afterEach(async () => {
    const errors = context.pages().flatMap((tab) => tab.errors);
    await context.close();
    expect(errors).toEqual([]);
  });
  afterAll(() => site.close());

  test("the re-skin and the mod of one frame switch live, and are still on after a reload", async () => {
    const ROCK = [6, 4];
    await open();
    expect(await lawn(page)).toBe(GRASS);
    const rock = await colourAt(page, ...ROCK);
    await toggle("Toadstool").check();
    await poll(() => colourAt(page, ...ROCK)).toBe(TOADSTOOL);
    expect(await lawn(page)).toBe(GRASS);
    await toggle("First Snow").check();
    await poll(() => lawn(page)).toBe(SNOW);
    await reload();
    expect([await lawn(page), await colourAt(page, ...ROCK), await warnings()]).toEqual([
      SNOW,
      TOADSTOOL,
      [],
    ]);
    await toggle("First Snow").uncheck();
    await toggle("Toadstool").uncheck();
    await poll(async () => [await lawn(page), await colourAt(page, ...ROCK)]).toEqual([GRASS, rock]);
  });

  test("the sound pack replaces the footsteps and the playing song", async () => {
    const stepsGoing = async (key) => {
      const from = await page.evaluate(() => played.length);
      const steps = () =>
        page.evaluate((from) => step() ?? played.slice(from).filter((ms) => ms < 150), from);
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
    await toggle("Chiptune").check();
    await poll(() => loudness(page, 4000, 6000)).toBeGreaterThan(-62);
    expect(await stepsGoing("ArrowLeft")).toEqual(new Set([CHIPTUNE_STEP_MS]));
  });

  test("the data patch changes the speed and keeps the other rules, and a finger leads the hero", async (running) => {
    const speed = () =>
      page.evaluate(() => {
        const from = hero().x;
        key("KeyD", true);
        step();
        key("KeyD", false);
        const pixels = hero().x - from;
        hero().x = from;
        return Math.round(pixels * 25);
      });
    await open();
    expect(await speed()).toBe(68);
    await toggle("Swift Boots").check();
    await poll(speed).toBe(120);
    expect(await text("#embers")).toBe("Embers 0 / 12");

    skipInFirefox(running, "the DevTools protocol");
    await page.evaluate(() => scrollTo(0, 0));
    const { x, y, width, height } = await page.locator("main canvas").boundingBox();
    const touchPoints = [{ x: x + (width * 150) / 320, y: y + (height * 90) / 208 }];
    await (await context.newCDPSession(page)).send("Input.dispatchTouchEvent", {
      type: "touchStart",
      touchPoints,
    });
    await poll(() => page.evaluate(() => step() ?? Math.abs(hero().x - 150))).toBeLessThan(5);
  });

  test("a dropped zip is installed, updated, kept for the next visit, and can be removed", async () => {
    const flooded = mapOf("meadow").with(6, "ff.~~~~.::::::::::::").join("\r\n");
    const flood = (version, map) =>
      zip({
        "flood/manifest.txt": `@name flood\n@title <i>Flood</i>\n@version ${version}`,
        "flood/meadow/map.txt": map,
      });
    await open();
    await drop(page, "Flood.zip", flood(1, mapOf("meadow").join("\n")));
    await drop(page, "Flood (1).zip", flood(2, flooded));
    await poll(() => lawn(page)).toBe("#46a3d6");
    await reload();
    expect(await toggle("<i>Flood</i> 2").isChecked()).toBe(true);
    expect([await lawn(page), await warnings()]).toEqual(["#46a3d6", []]);
    await button("Remove <i>Flood</i>").dblclick();
    await poll(() => lawn(page)).toBe(GRASS);
    await reload();
    expect(await page.getByRole("switch").count()).toBe(4);
  });

  test("a drop that is no mod, and each of three broken files, is explained until it is dismissed", async () => {
    await open();
    await drop(page, "notes.zip", Buffer.from("not an archive"));
    await page.locator("#mods").getByRole("alert").getByText("notes.zip was not installed").waitFor();
    const broken = ["meadow/ground.png", "meadow/step.wav", "rules.json"];
    await drop(page, "torn.zip", zip(Object.fromEntries(broken.map((path) => [path, "no"]))));
    const named = async () =>
      (await warnings()).map((line) => broken.find((path) => line.includes(path))).sort();
    await poll(named).toEqual(broken);
    await poll(() => page.locator(".mod:last-child .problems li").count()).toBe(3);
    await walkTo(page, "meadow", [6, 5]);
    expect([await lawn(page), await named()]).toEqual([GRASS, broken]);
    await page.locator("#warnings button").first().click();
    expect(await warnings()).toHaveLength(2);
  });

  test("a mod that lacks what the game needs is named with its file, and removing it restores play", async () => {
    const lacking = {
      "rules.json": '{ "heroSpeed": "fast" }',
      "actors.txt": "@grid 24 24",
      "meadow/place.json": "null",
    };
    const named = Object.keys(lacking).map((path) => expect.stringContaining(`${path} of odd lacks`));
    const playsOn = async (cell) => {
      await button("Remove odd").click();
      await poll(warnings).toEqual([]);
      await walkTo(page, "meadow", cell);
      expect(await page.evaluate(() => hero().texture.trim?.width ?? hero().texture.width)).toBe(24);
    };
    await open();
    await drop(page, "odd.zip", zip(lacking));
    await poll(warnings).toEqual(expect.arrayContaining(named));
    await playsOn([6, 5]);
    await button("Undo").click();
    await toggle("odd").waitFor();
    await reload();
    await poll(warnings).toEqual(expect.arrayContaining(named));
    await playsOn([8, 5]);
  });

  test("a start that fails says so, and the menu still works", async () => {
    await context.route("**/base.*.tgz", (route) => route.fulfill({ body: "a login page" }));
    page = Object.assign(await context.newPage(), { errors: [] });
    await page.goto(`${site.url}/dist/`);
    await page.locator("#warnings p", { hasText: "base" }).first().waitFor();
    await toggle("Swift Boots").check();
    await page.getByText("1 of 4 in use").waitFor();
  });

  test("two tabs lose none of each other's embers", async () => {
    const first = await open();
    await open();
    await walkTo(page, "meadow", [1, 7]);
    await page.goto("about:blank");
    page = first;
    await walkTo(page, "meadow", [14, 2]);
    await reload();
    expect(await text("#embers")).toBe("Embers 2 / 12");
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
    await toggle("Swift Boots").check();
    for (const [area, exit, title] of tour) {
      const embers = mapOf(area).flatMap((row, y) => [...row.matchAll(/\*/g)].map(({ index }) => [index, y]));
      for (const cell of [...embers, exit]) await walkTo(page, area, cell);
      expect(await text("#place")).toBe(title);
      expect(await warnings()).toEqual([]);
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
    // The button keeps the focus, so Space presses it again. Each time it asks, and Space says no.
    await button("New game").click();
    for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Space");
    expect(await text("#embers")).toBe("Embers 12 / 12");
    await button("New game").click();
    await button("Start over").click();
    await poll(() => text("#embers")).toBe("Embers 0 / 12");
    await poll(() => lawn(page)).toBe(GRASS);
  });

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
      await page.goto("about:blank");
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
