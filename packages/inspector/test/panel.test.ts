import { buildSite, describeInChromium, launchChromium, openPage } from "@loadout/testing";
import { makeMod, makePng, makeWav } from "@loadout/testing/media";
import type { Browser } from "playwright-core";
import { beforeAll, expect, onTestFinished, test } from "vitest";

const MARKUP = "<img src=x onerror=globalThis.ran=true>";
const PACKS = {
  base: {
    manifest: "hero: gfx/hero.png image\nstep: step.wav sound\ntune: tune.mod xmsong\nrules: rules.json json",
    "gfx/hero.png": makePng(4, 4),
    "step.wav": makeWav({ seconds: 0.5 }),
    "tune.mod": makeMod(),
    "rules.json": '{ "speed": 1 }',
  },
  skin: { "gfx/hero.png": makePng(16, 8), "step.wave": "" },
  odd: { manifest: `@name ${MARKUP}\n@title ${MARKUP}\n"${MARKUP}": a.txt text`, "a.txt": MARKUP },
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

  async function mount(options = {}) {
    const page = await openPage(browser, url);
    onTestFinished(async () => {
      expect(page.errors).toEqual([]);
      await page.close();
    });
    const packs = Object.entries(PACKS).map(([name, files]) => [
      name,
      Object.entries(files).map(([path, data]) => [path, [...Buffer.from(data)]]),
    ]);
    await page.evaluate(
      async ([packs, options]) => {
        globalThis.manager = new loadout.Manager({ budget: 4096 });
        manager.on("warning", () => {});
        for (const [priority, [name, files]] of packs.entries()) {
          const list = async () => files.map(([path, data]) => ({ path, size: data.length }));
          const read = async (path) => Uint8Array.from(new Map(files).get(path));
          await manager.register({ name, list, read }, { priority });
        }
        globalThis.level = manager.scope("forest");
        globalThis.hero = await level.hold("image", "hero");
        globalThis.inspector = tools.mountInspector(manager, options);
      },
      [packs, options],
    );
    return page;
  }
  const eventually = (read) => expect.poll(read, { timeout: 20_000 });
  const rowNamed = (page, name) =>
    page.getByRole("option").filter({ has: page.getByText(name, { exact: true }) });
  const cellsOf = (page, name) => rowNamed(page, name).locator("> *").allTextContents();
  const order = (page) => page.evaluate(() => manager.bundles().map(({ name }) => name));

  test("lists the winner, hidden layers, size and holder, and follows the game", async () => {
    const page = await mount();
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "skin+1", "512 B", "forest"]);
    expect(await cellsOf(page, "rules")).toEqual(["json", "rules", "base", "14 B", ""]);
    await page.evaluate(() => manager.unregister("skin"));
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "base", "64 B", "forest"]);
    await page.evaluate(() => level.release());
    await eventually(() => cellsOf(page, "hero")).toEqual(["image", "hero", "base", "64 B", ""]);
  });

  test("lists what an adapter's type has loaded, with its file", async () => {
    const page = await mount();
    await page.evaluate(async () => {
      const load = (file) => new loadout.Resource(file, null, 100);
      manager.define("texture", { extensions: [], entriesOf: "image", scopeOnly: true, load });
      await manager.scope("stage").hold("texture", "hero");
    });
    await eventually(() => cellsOf(page, "texture")).toEqual(["texture", "hero", "skin+1", "100 B", "stage"]);
    await rowNamed(page, "texture").click();
    await page.getByText("16 × 8").waitFor();
    await page.getByLabel("In memory").check();
    await eventually(() => page.locator(".row .dim:first-child").allTextContents()).toEqual([
      "image",
      "texture",
    ]);
  });

  test("previews each layer of an image, a sound and a song, and leaves the cache alone", async () => {
    const page = await mount();
    const cached = await page.evaluate(() => manager.cached());
    await rowNamed(page, "hero").click();
    await page.getByText("16 × 8").waitFor();
    await page.getByRole("button", { name: /hidden.*base/ }).click();
    await page.getByText("4 × 4").waitFor();
    const duration = (name) => page.locator(`audio[aria-label=${name}]`).evaluate((audio) => audio.duration);
    await rowNamed(page, "step").click();
    await eventually(() => duration("step")).toBeCloseTo(0.5);
    await rowNamed(page, "tune").click();
    await eventually(() => duration("tune")).toBeGreaterThan(0.5);
    expect(await page.evaluate(() => manager.cached())).toEqual(cached);
  });

  test("works from the keyboard alone, and keeps those keys from the game", async () => {
    const page = await mount({ open: false });
    await page.evaluate(() => {
      globalThis.heard = [];
      addEventListener("keydown", ({ key }) => key !== "F2" && heard.push(key));
    });
    const press = async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("F2");
    await page.keyboard.type("HERO skin");
    await eventually(() => page.getByRole("option").count()).toBe(2);
    await press("ArrowDown", "End");
    await page.getByRole("option", { selected: true }).getByText("hero", { exact: true }).waitFor();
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

  test("reorders by dragging", async () => {
    const page = await mount();
    await page.getByRole("listitem").last().dragTo(page.getByRole("listitem").first());
    await eventually(() => order(page)).toEqual(["base", MARKUP, "skin"]);
  });

  test("shows conflicts, and names from packs as text", async () => {
    const page = await mount();
    await page.getByRole("option").getByText(MARKUP).first().click();
    await page.locator("pre", { hasText: MARKUP }).waitFor();
    await page.getByRole("tab", { name: "Conflicts" }).click();
    await eventually(() => cellsOf(page, "image hero")).toEqual(["override", "image hero", "skin over base"]);
    expect(await cellsOf(page, MARKUP)).toEqual(["warning", MARKUP, "overrides nothing"]);
    expect(await page.locator("img").count()).toBe(0);
    expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
  });

  test("plots memory, in red once it is over the budget", async () => {
    const page = await mount();
    const tint = () =>
      page.locator("canvas").evaluate((canvas) => {
        const [red, green] = canvas
          .getContext("2d")
          .getImageData(canvas.width - 2, canvas.height - 3, 1, 1).data;
        return Math.sign(red - green);
      });
    await page.getByText("of 4.0 KiB").waitFor();
    await eventually(tint).toBe(-1);
    await page.evaluate(() => level.hold("sound", "step").then(() => {}));
    await eventually(tint).toBe(1);
  });

  test("reaches any of 100,000 resources with few elements", async () => {
    const page = await mount();
    await page.evaluate(async () => {
      const files = Array.from({ length: 100_000 }, (_, i) => ({ path: `z/${1e5 + i}.xm`, size: 1 }));
      await manager.register({ name: "many", list: async () => files, read: async () => new Uint8Array(1) });
    });
    await page.getByText("100,007").waitFor();
    await page.getByRole("listbox").press("End");
    await page.getByRole("option", { selected: true }).getByText("z/199999").waitFor();
    expect(await page.getByRole("option").count()).toBeLessThan(60);
    await page.getByRole("searchbox").fill("154321");
    await eventually(() => page.locator(".list .name").allTextContents()).toEqual(["z/154321"]);
  });

  test("leaves nothing behind when it is unmounted", async () => {
    const page = await mount();
    await page.evaluate(() => inspector.unmount());
    await page.keyboard.press("F2");
    expect(await page.locator("loadout-inspector").count()).toBe(0);
    expect(await page.evaluate(() => [inspector.open, manager.eventNames()])).toEqual([false, ["warning"]]);
  });
});
