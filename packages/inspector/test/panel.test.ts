import { buildSite, describeInChromium, launchChromium, openPage } from "@loadout/testing";
import { makeFont, makeMod, makePng, makeWav } from "@loadout/testing/media";
import type { Browser } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";

const MARKUP = "<img src=x onerror=globalThis.ran=true>";
const LONG = "environment/northern_forest/autumn/trees/very_old_and_hollow/oak_with_a_swing_and_a_nest";
const [RED, GREEN, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];
const box = (x) => ({ frame: { x, y: 0, w: 8, h: 8 } });

const BASE = {
  manifest: [
    "hero: gfx/hero.png image",
    "wall: gfx/stone.png image",
    "ghost: ghost.tex image",
    "step: step.wav sound",
    "tune: tune.mod xmsong",
    "rules: rules.json json",
    "ui: ui.json sheet",
    "box: box.otf font",
    "story: story.txt text",
    `${LONG}: ${LONG}.png image`,
  ].join("\n"),
  "gfx/hero.png": makePng(4, 4),
  "gfx/stone.png": makePng(2, 2),
  "ghost.tex": makePng(5, 7),
  "step.wav": makeWav({ seconds: 0.5 }),
  "tune.mod": makeMod(),
  "rules.json": '{ "speed": 1, "lives": 3 }',
  "ui.json": JSON.stringify({ frames: { coin: box(0), gem: box(8) }, meta: { image: "page.png" } }),
  "page.png": makePng(16, 8, RED),
  "box.otf": await makeFont(2),
  "story.txt": `a${"é".repeat(20_000)}`,
  [`${LONG}.png`]: makePng(),
};
const MODS = {
  skin: { "gfx/hero.png": makePng(16, 8) },
  odd: { manifest: `@name ${MARKUP}\n@title ${MARKUP}\n"${MARKUP}": a.txt text`, "a.txt": MARKUP },
  broken: { "gfx/hero.png": makePng(64, 64).subarray(0, 60), "rules.json": '{ "speed": ' },
  swift: { "rules.json.patch": '{ "speed": 9 }' },
  slow: { "rules.json.patch": '{ "speed": 0.5 }' },
  reskin: { "page.png": makePng(16, 8, GREEN) },
  gems: { "gem.png": makePng(8, 8, BLUE) },
  remix: { "tune.mod": makeMod({ rows: 16 }) },
  a_mod_whose_maker_gave_it_a_name_that_goes_on_and_on_and_on: {
    [`${LONG}.png`]: makePng(),
    "gfx/stnoe.png": makePng(),
  },
  partial: { manifest: "extra: extra.txt text", "extra.txt": "", "step.wav": makeWav() },
};

describeInChromium("the inspector", () => {
  let browser: Browser;
  let url: string;
  beforeAll(async () => {
    browser = await launchChromium();
    ({ url } = await buildSite({
      globals: { loadout: "loadout", tools: "loadout/inspector", tracker: "loadout/tracker" },
    }));
  });

  /** A game with these mods, the last on top, that holds its hero. It notes the keys that it hears. */
  async function mount(mods, options = {}, { fallback = true } = {}) {
    const page = await openPage(browser, url);
    page.setDefaultTimeout(20_000);
    onTestFinished(async () => {
      expect(page.errors).toEqual([]);
      await page.close();
    });
    const packs = [["base", BASE], ...mods.map((name) => [name, MODS[name]])].map(([name, files]) => [
      name,
      Object.entries(files).map(([path, data]) => [path, Buffer.from(data).toString("latin1")]),
    ]);
    await page.evaluate(
      async ([packs, options, fallback]) => {
        globalThis.manager = new loadout.Manager({ budget: 4096 });
        manager.on("warning", () => {});
        for (const [priority, [name, files]] of packs.entries()) {
          const list = async () => files.map(([path, data]) => ({ path, size: data.length }));
          const read = async (path) => Uint8Array.from(new Map(files).get(path), (it) => it.charCodeAt(0));
          await manager.register({ name, list, read }, { priority, fallback: fallback && priority > 0 });
        }
        globalThis.level = manager.scope("forest");
        globalThis.hero = await level.hold("image", "hero");
        globalThis.heard = [];
        addEventListener("keydown", ({ key }) => key !== "F2" && heard.push(key));
        globalThis.inspector = tools.mountInspector(manager, options);
      },
      [packs, options, fallback],
    );
    return page;
  }
  const eventually = (read) => expect.poll(read, { timeout: 20_000 });
  const rowNamed = (page, name) =>
    page.locator(".list .row").filter({ has: page.getByText(name, { exact: true }) });
  const cellsOf = (page, name) => rowNamed(page, name).first().locator("> *").allTextContents();
  const names = (page) => page.locator(".list .name").allTextContents();
  const parts = (page) => page.locator(".parts button").allTextContents();
  const order = (page) => page.evaluate(() => manager.bundles().map(({ name }) => name));
  async function select(page, type, name) {
    await page.getByRole("searchbox").fill(`${type} ${name}`);
    await rowNamed(page, name).filter({ hasText: type }).first().click();
  }

  test("lists the bundle, hidden layers, size and holder, and follows the game", async () => {
    const page = await mount(["skin"]);
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "skin+1", "512 B", "forest"]);
    expect(await cellsOf(page, "rules")).toEqual(["json", "rules", "base", "26 B", ""]);
    await page.evaluate(() => manager.unregister("skin"));
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "base", "64 B", "forest"]);
    await page.evaluate(() => level.release());
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "base", "64 B", ""]);

    await page.evaluate(async () => {
      const load = (file) => new loadout.Resource(file, null, 100);
      manager.define("texture", { extensions: [], entriesOf: "image", scopeOnly: true, load });
      await manager.scope("stage").hold("texture", "ghost");
    });
    await eventually(() => cellsOf(page, "texture")).toEqual(["texture", "ghost", "base", "100 B", "stage"]);
    await rowNamed(page, "texture").click();
    await page.getByText("5 × 7").waitFor();
    await page.getByLabel("Show").selectOption("In memory");
    await eventually(() => names(page)).toEqual(["ghost", "hero"]);
  });

  test("names the bundle that is really used, and says why a mod's file was refused", async () => {
    const page = await mount(["broken"]);
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "baserefused", "64 B", "forest"]);
    await eventually(() => cellsOf(page, "rules")).toEqual(["json", "rules", "baserefused", "26 B", ""]);
    await rowNamed(page, "hero").click();
    await page.getByText("4 × 4").waitFor();
    expect(await parts(page)).toEqual([
      expect.stringMatching(/^refusedbroken gfx\/hero.png.*cut short/),
      "usedbase gfx/hero.png",
    ]);
    await page.getByRole("button", { name: /^refused/ }).click();
    await page.getByText("60 B file, refused").waitFor();
    expect(await page.locator("img").count()).toBe(0);
    await rowNamed(page, "rules").click();
    await page.locator("pre", { hasText: '"lives": 3' }).waitFor();
    expect((await parts(page))[0]).toMatch(/^refusedbroken rules.json.*line 1/);

    await page.getByLabel("Use base").uncheck();
    await page.getByText("It cannot be loaded.").waitFor();
    await eventually(() => cellsOf(page, "rules")).toContain("fails");
  });

  test("shows patches, a sheet's new picture and its replaced frames as applied, with the result", async () => {
    const page = await mount(["swift", "reskin", "gems"]);
    // As if the manager were in a worker.
    await page.evaluate(() => {
      inspector.unmount();
      const forwarded = Object.entries(tools.inspectorSource(manager)).map(([name, method]) => [
        name,
        async (...values) => structuredClone(await method(...structuredClone(values))),
      ]);
      tools.mountInspector(Object.fromEntries(forwarded));
    });
    await select(page, "json", "rules");
    await eventually(() => page.locator("pre").allTextContents()).toEqual([
      '{\n  "speed": 9,\n  "lives": 3\n}',
    ]);
    expect((await parts(page)).slice(1)).toEqual(["usedbase rules.json", "appliedswift rules.json.patch"]);
    await eventually(() => cellsOf(page, "rules")).toContain("base + swift");

    await select(page, "sheet", "ui");
    await page.getByText("16 × 8, 2 frames").waitFor();
    expect((await parts(page)).slice(1)).toEqual([
      "usedbase ui.json",
      "usedreskin page.png",
      "appliedgems gem.pngReplaces gem",
      "hiddenbase page.png",
    ]);
    await eventually(() => cellsOf(page, "ui")).toContain("base + reskin + gems+1");
    const colours = await page.locator(".pages canvas").evaluate((canvas) => {
      const at = (x) => canvas.getContext("2d").getImageData(canvas.width * x, canvas.height / 2, 1, 1);
      return [[...at(0.25).data], [...at(0.75).data]];
    });
    expect(colours).toEqual([GREEN, BLUE]);

    await page.evaluate(async () => {
      const load = async (file) => new loadout.Resource(file, await file.getFile("image", "page.png"), 1);
      manager.define("atlas", { extensions: [], entriesOf: "sheet", load });
      await level.hold("atlas", "ui");
    });
    await select(page, "atlas", "ui");
    await page.getByRole("heading", { name: "atlas ui" }).waitFor();
    await page.getByText("16 × 8, 2 frames").waitFor();
  });

  test("previews by type, any layer too, and leaves the cache as it was", async () => {
    const page = await mount(["skin", "remix"]);
    const state = () => page.evaluate(() => [manager.cached(), manager.stats(), document.fonts.size]);
    const before = await state();
    await select(page, "image", "hero");
    await page.getByText("16 × 8").waitFor();
    await page.getByRole("button", { name: /hidden.*base/ }).click();
    await page.getByText("4 × 4").waitFor();
    await select(page, "image", "ghost");
    await page.getByText("5 × 7").waitFor();
    await select(page, "sheet", "ui");
    await page.getByText("2 frames").waitFor();

    await select(page, "font", "box");
    const widthOfA = await page.locator(".font").evaluate(({ style }) => {
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.font = `10px ${style.fontFamily}`;
      return pen.measureText("A").width;
    });
    expect(widthOfA).toBeCloseTo(20);
    await select(page, "text", "story");
    await page.getByText("Cut after the first 16.0 KiB").waitFor();
    expect(await page.locator("pre").textContent()).toMatch(/^aé+$/);

    const duration = (name) => page.locator(`audio[aria-label=${name}]`).evaluate((audio) => audio.duration);
    await select(page, "sound", "step");
    expect(await duration("step")).toBeCloseTo(0.5);
    await select(page, "xmsong", "tune");
    expect(await duration("tune")).toBeGreaterThan(1.5);
    await page.getByRole("button", { name: /hidden.*base/ }).click();
    expect(await duration("tune")).toBeLessThan(1.5);
    expect(await state()).toEqual(before);
  });

  test("finds a resource by its file's path and by a hidden layer's bundle", async () => {
    const page = await mount(["skin"]);
    const found = async (words, expected) => {
      await page.getByRole("searchbox").fill(words);
      await eventually(() => names(page)).toEqual(expected);
    };
    await found("Stone.png", ["wall"]);
    await found("page.png", ["page.png"]);
    await found("hero base", ["hero"]);
    await found("skin", ["gfx/hero", "hero"]);
    await page.getByLabel("Show").selectOption("By path");
    await found("gfx\\", ["gfx/hero.png", "gfx/stone.png"]);
  });

  test.each([
    [1280, true],
    [400, false],
  ])("at %i px, problems, long paths and long names can be read whole", async (width, fallback) => {
    const long = Object.keys(MODS).find((name) => name.length > 40);
    const page = await mount(["partial", "swift", "slow", long], {}, { fallback });
    await page.setViewportSize({ width, height: 800 });
    await page.getByRole("tab", { name: "Resources" }).press("ArrowRight");
    await page.getByText('Did you mean "gfx/stone.png"?').waitFor();
    await page.getByText(/partial: "step.wav".* manifest/).waitFor();
    await page.getByRole("button", { name: "json rules at /speed" }).waitFor();
    while (!(await page.locator("summary:focus", { hasText: long }).count()))
      await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: `image ${LONG}` }).waitFor();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: `hidden base ${LONG}.png` }).waitFor();
    const cutOff = await page
      .locator(".panel")
      .evaluate((panel) =>
        [panel, ...panel.querySelectorAll("*")]
          .filter((it) => it.scrollWidth > it.clientWidth + 1 && it.clientWidth > 0)
          .map((it) => it.outerHTML.slice(0, 80)),
      );
    expect(cutOff).toEqual([]);
  });

  test("works from the keyboard alone, and keeps those keys from the game", async () => {
    const page = await mount(["skin", "odd"], { open: false });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("F2");
    await page.keyboard.type("HERO skin");
    await eventually(() => names(page)).toHaveLength(2);
    await press("ArrowDown", "End");
    await page.locator(".row[aria-selected=true]").getByText("hero", { exact: true }).waitFor();
    await page.getByText("held by forest").waitFor();

    while (!(await page.locator('[aria-label="Move skin down"]:focus').count())) await press("Shift+Tab");
    await press("Enter");
    await eventually(() => order(page)).toEqual([MARKUP, "base", "skin"]);
    await page.locator('li:last-child [aria-label="Move skin down"]:focus').waitFor();
    await press("Shift+Tab", "Enter");
    await page.locator('li:nth-child(2) [aria-label="Move skin up"]:focus').waitFor();
    await page.waitForFunction(() => hero.current.bundle === "skin");
    await press("Shift+Tab", "Space");
    await page.waitForFunction(() => hero.current.bundle === "base");
    await press("Escape", "w");
    expect(await page.evaluate(() => [inspector.open, heard])).toEqual([false, ["w"]]);
  });

  test("keeps the keys after a click on a blank part, and when the control with the focus goes", async () => {
    const page = await mount(["skin"]);
    await page.locator(".memory canvas").click();
    await page.keyboard.press("w");
    await rowNamed(page, "hero").click();
    await page.getByRole("button", { name: /used.*skin/ }).click();
    await page.evaluate(() => manager.unregister("skin"));
    await page.getByText("4 × 4").waitFor();
    await page.keyboard.press("a");
    await page.getByLabel("Close the details").click();
    await page.keyboard.press("s");
    expect(await page.locator(".detail").isVisible()).toBe(false);
    await page.getByText("Loadout", { exact: true }).click();
    await page.keyboard.press("Escape");
    expect(await page.evaluate(() => [inspector.open, heard])).toEqual([false, []]);
  });

  test("a long frame of the game does not make the list rest", async () => {
    const page = await mount([]);
    await page.clock.install();
    await page.evaluate(() => {
      inspector.unmount();
      globalThis.inspector = tools.mountInspector(manager);
    });
    await eventually(() => cellsOf(page, "hero")).toContain("forest");
    // The clock stands still from here, and jumps by a long frame at each step, so one falls into every read.
    await page.clock.pauseAt(Date.now() + 60_000);
    for (let i = 0; i < 4; i++) await page.clock.fastForward(500);
    await page.evaluate(() => level.release());
    for (let i = 0; i < 3; i++) await page.clock.fastForward(500);
    await eventually(() => cellsOf(page, "hero")).not.toContain("forest");
  });

  test("reorders by dragging, and shows what mods call things as text", async () => {
    const page = await mount(["skin", "odd"]);
    const grips = page.locator("[data-move=grip]");
    await grips.last().dragTo(grips.first(), { targetPosition: { x: 9, y: 1 } });
    await eventually(() => order(page)).toEqual(["base", MARKUP, "skin"]);
    await select(page, "text", MARKUP);
    await page.locator("pre", { hasText: MARKUP }).waitFor();
    await page.getByRole("tab", { name: "Conflicts" }).click();
    await page.getByText(`${MARKUP} overrides nothing.`).waitFor();
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
  });

  test("reaches any of 100,000 resources, and reads only those in view", async () => {
    const page = await mount([]);
    await page.evaluate(async () => {
      const files = Array.from({ length: 100_000 }, (_, i) => ({ path: `z/${1e5 + i}.xm`, size: 1 }));
      globalThis.reads = [];
      const read = async (path) => Uint8Array.of(reads.push(path));
      await manager.register({ name: "many", list: async () => files, read }, { priority: 1 });
    });
    await page.getByText("100,011").waitFor();
    await page.getByRole("listbox").press("End");
    await page.locator(".row[aria-selected=true]", { hasText: "z/199999" }).getByText("fails").waitFor();
    expect((await names(page)).length).toBeLessThan(60);
    await page.getByRole("searchbox").fill("154321");
    await eventually(() => names(page)).toEqual(["z/154321"]);
    expect(await page.evaluate(() => reads.length)).toBeLessThan(100);
  });

  test("plots memory, in red over the budget, and leaves nothing behind when it is unmounted", async () => {
    const page = await mount([]);
    const tint = () =>
      page.locator("canvas").evaluate((canvas) => {
        const [red, green] = canvas
          .getContext("2d")
          .getImageData(canvas.width - 2, canvas.height - 2, 1, 1).data;
        return Math.sign(red - green);
      });
    await page.evaluate(() => level.hold("text", "story").then(() => {}));
    await page.getByText("of 4.0 KiB").waitFor();
    await eventually(tint).toBe(1);
    await page.evaluate(() => level.release());
    await page.evaluate(() =>
      manager
        .scope()
        .hold("image", "hero")
        .then(() => {}),
    );
    await eventually(() => page.locator(".memory strong").getAttribute("style")).toContain("95, 212, 176");

    await page.evaluate(() => inspector.unmount());
    await page.keyboard.press("F2");
    expect(await page.locator("loadout-inspector").count()).toBe(0);
    expect(await page.evaluate(() => [inspector.open, manager.eventNames()])).toEqual([false, ["warning"]]);
  });
});
