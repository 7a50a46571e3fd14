import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { decodeImage } from "@loadout/resource";
import { root, runConfined, tempFolder } from "@loadout/testing";
import { assetPackAtlases, assetPackFiles, assetPackManifest } from "@loadout/testing/assetpack";
import { makePng } from "@loadout/testing/media";
import { zipSync } from "fflate";
import { afterEach, describe, expect, test } from "vitest";
import { spriteOf } from "../../resource/src/sheet/pixels.ts";
import { folder } from "./support.ts";

const [RED, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];
const gradient = (x, y) => [x * 8, y * 8, 77, 255 - x];
const entry = (x, y, w, h, more) => ({ frame: { x, y, w, h }, ...more });
const trim = (x, y, w, h) => ({ trimmed: true, spriteSourceSize: { x, y }, sourceSize: { w, h } });
const frames = {
  "coin.png": entry(0, 0, 4, 4),
  gem: entry(4, 0, 4, 4),
  twin: entry(4, 0, 4, 4),
  turned: entry(12, 0, 2, 6, { rotated: true, ...trim(1, 1, 4, 8) }),
  apart: entry(24, 8, 4, 4),
};
const base = {
  manifest: "ui: gfx/atlas.json sheet\nhud: hud.png sheet grid 4\nlogo: logo.png image",
  "gfx/atlas.json": JSON.stringify({ frames, meta: { image: "page.png", scale: "1" } }),
  "gfx/page.png": makePng(32, 16, gradient),
  "hud.png": makePng(8, 4, gradient),
  "logo.png": makePng(),
};

const managers = [];
afterEach(() => Promise.all(managers.splice(0).map((manager) => manager.close())));

/** The last mod is the highest. */
async function stack(files, ...mods) {
  const manager = new Manager();
  managers.push(manager);
  manager.warnings = [];
  manager.on("warning", ({ message }) => manager.warnings.push(message));
  manager.add = (mod, n = manager.bundles().length) =>
    manager.register(folder(`mod${n}`, mod), { priority: 100 + n, fallback: true });
  manager.base = folder("base", files);
  await manager.register(manager.base);
  for (const mod of mods) await manager.add(mod);
  return manager;
}

const sheetOf = async (files, mods, name = "ui") => (await stack(files, ...mods)).get("sheet", name);
const pixelAt = ({ data, width }, x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
const sprite = (sheet, name) => spriteOf(sheet.pages[sheet.frame(name).page].image.data, sheet.frame(name));
const decoded = (png) => decodeImage({ bytes: new Uint8Array(png), checkSize() {} });
const colorOf = (sheet, name) => pixelAt(sprite(sheet, name), 1, 1);

function expectUntouched(sheet, plain, ...changed) {
  for (const name of plain.frames.keys())
    if (!changed.includes(name)) expect(sprite(sheet, name), name).toEqual(sprite(plain, name));
}

describe("which picture replaces a frame", () => {
  test.each([
    "ui/coin.png",
    "gfx/atlas/coin.png",
    "gfx/page/coin.png",
    "coin.png",
    "UI/Coin.png.png",
    "My mod/coin.png",
    "My mod/ui/coin.png",
  ])("%s does", async (path) => {
    const sheet = await sheetOf(base, [{ [path]: makePng(4, 4, RED) }]);
    expect(colorOf(sheet, "coin.png")).toEqual(RED);
    expect(sheet.frame("coin.png")).toMatchObject({ x: 0, y: 0 });
    expectUntouched(sheet, await sheetOf(base, []), "coin.png");
  });

  test.each([
    ["another sheet's folder", base, { "hud/coin.png": makePng() }],
    ["a path that the game has", { ...base, "coin.png": makePng() }, { "coin.png": makePng() }],
    ["a pack with a manifest", base, { manifest: "coin: coin.png image", "coin.png": makePng() }],
  ])("%s does not", async (_, files, mod) => {
    expectUntouched(await sheetOf(files, [mod]), await sheetOf(files, []));
  });

  test("the highest mod wins each frame, and a whole picture hides the frames below it", async () => {
    const [low, high] = [
      { "coin.png": makePng(), "apart.png": makePng() },
      { "coin.png": makePng(4, 4, BLUE) },
    ];
    const manager = await stack(base, low, high);
    const sheet = await manager.get("sheet", "ui");
    expect([colorOf(sheet, "coin.png"), colorOf(sheet, "apart")]).toEqual([BLUE, RED]);
    const { frames, hidden } = await manager.explain("sheet", "ui");
    expect(frames).toEqual([
      { bundle: "mod2", path: "coin.png", frame: "coin.png" },
      { bundle: "mod1", path: "apart.png", frame: "apart" },
    ]);
    expect(hidden).toEqual([{ bundle: "mod1", path: "coin.png" }]);

    await manager.add({ "gfx/page.png": makePng(32, 16, [9, 9, 9]), "gem.png": makePng() });
    const skinned = await manager.get("sheet", "ui");
    expect([colorOf(skinned, "coin.png"), colorOf(skinned, "gem")]).toEqual([[9, 9, 9, 255], RED]);
  });

  test("a bad picture is left out alone", async () => {
    const bad = { "coin.png": makePng(4, 4).subarray(0, 45), "apart.png": makePng() };
    const manager = await stack(base, { "coin.png": makePng(4, 4, BLUE) }, bad);
    const sheet = await manager.get("sheet", "ui");
    expect([colorOf(sheet, "coin.png"), colorOf(sheet, "apart")]).toEqual([BLUE, RED]);
    expect(manager.warnings).toEqual([expect.stringContaining('mod2, "coin.png": cannot replace the frame')]);
    expect((await manager.explain("sheet", "ui")).refused).toMatchObject([
      { bundle: "mod2", path: "coin.png" },
    ]);
  });

  test("a held sheet follows its frames without reading its page again, and no other mod", async () => {
    const manager = await stack(base);
    const handle = await manager.scope().hold("sheet", "ui");
    const plain = handle.current;
    await manager.add({ "logo.png": makePng(), "other.png": makePng() });
    expect(handle.current).toBe(plain);
    await manager.add({ "coin.png": makePng() });
    expect(colorOf(handle.current, "coin.png")).toEqual(RED);
    await manager.unregister("mod2");
    expectUntouched(handle.current, plain);
    expect(manager.base.reads.filter((path) => path === "gfx/page.png")).toHaveLength(1);
  });
});

describe("how a sprite gets into its page", () => {
  const inside = makePng(4, 8, (x, y) => (x >= 1 && x < 3 && y >= 1 && y < 7 ? [x, y, 1] : CLEAR));

  test.each([
    ["trimmed and rotated", "turned", inside, 16],
    ["with pixels where the old one was trimmed", "turned", makePng(4, 8, gradient), 30],
    ["whose place another frame shares", "gem", makePng(4, 4, RED), 26],
  ])("a sprite %s comes out as it went in", async (_, name, png, height) => {
    const sheet = await sheetOf(base, [{ [`${name}.png`]: png }]);
    expect(sprite(sheet, name)).toEqual(await decoded(png));
    expect([sheet.pages.length, sheet.image.height]).toEqual([1, height]);
    expectUntouched(sheet, await sheetOf(base, []), name);
  });

  test("the gap around it has its own colours, where it stays and where it moves", async () => {
    const sheet = await sheetOf(base, [{ "apart.png": makePng(4, 4, RED), "gem.png": makePng(4, 4, BLUE) }]);
    for (const [name, color] of Object.entries({ apart: RED, gem: BLUE })) {
      const { x, y } = sheet.frame(name);
      expect([pixelAt(sheet.image.data, x - 1, y - 1), pixelAt(sheet.image.data, x + 4, y + 4)]).toEqual([
        color,
        color,
      ]);
    }
  });

  test("it is scaled to the frame, and takes no colour from transparent pixels", async () => {
    const large = makePng(8, 8, (x) => (x % 2 ? RED : [0, 255, 0, 0]));
    const small = makePng(2, 2, (x) => (x ? BLUE : RED));
    const sheet = await sheetOf(base, [{ "hud/0.png": large, "hud/1.png": small }], "hud");
    expect(colorOf(sheet, 0)).toEqual([255, 0, 0, 128]);
    expect([1, 2].map((x) => pixelAt(sprite(sheet, 1), x, 0))).toEqual([RED, BLUE]);
  });

  test.each(Object.keys(assetPackAtlases))(
    "one picture serves AssetPack's %s atlas, on any page",
    async (name) => {
      const files = { ...assetPackFiles, manifest: assetPackManifest };
      const mod = {
        "coin.png": makePng(16, 16, RED),
        "panel.png": makePng(20, 20, BLUE),
        "gems/ruby.png": makePng(),
      };
      const sheet = await sheetOf(files, [mod], name);
      expect(Object.keys(mod).map((frame) => pixelAt(sprite(sheet, frame), 0, 0))).toEqual([RED, BLUE, RED]);
      expectUntouched(sheet, await sheetOf(files, [], name), ...Object.keys(mod));
    },
  );
});

describe("a picture of another size", () => {
  test.each([2, 0.5])("at %d times the size, it scales the frames and the scale", async (zoom) => {
    const page = makePng(32 * zoom, 16 * zoom, BLUE);
    const sheet = await sheetOf(base, [{ "gfx/page.jpeg": page }, { "apart.png": makePng() }]);
    expect(sheet.data.scale).toBe(zoom);
    expect(sheet.frame("apart")).toMatchObject({ x: 24 * zoom, y: 8 * zoom, sourceWidth: 4 * zoom });
    expect(sheet.frame("turned")).toMatchObject({
      width: 2 * zoom,
      height: 6 * zoom,
      sourceHeight: 8 * zoom,
    });
    expect(colorOf(sheet, "apart")).toEqual(RED);
  });

  test("a grid's cells grow with it, and a taller one has more of them", async () => {
    const widths = async (mod) =>
      Array.from((await sheetOf(base, [mod], "hud")).frames.values(), (it) => it.width);
    expect(await widths({ "hud.webp": makePng(16, 8) })).toEqual([8, 8]);
    expect(await widths({ "hud.png": makePng(8, 8) })).toEqual([4, 4, 4, 4]);
  });

  test.each([
    [33, 16],
    [32, 15],
    [64, 64],
  ])("%d x %d is refused with both sizes", async (width, height) => {
    const manager = await stack(base, { "gfx/page.png": makePng(width, height) }, { "coin.png": makePng() });
    const sheet = await manager.get("sheet", "ui");
    expect([sheet.image.bundle, colorOf(sheet, "coin.png")]).toEqual(["base", RED]);
    expect(manager.warnings).toEqual([
      expect.stringMatching(`mod1, "gfx/page.png": it is ${width} x ${height}, .* 32 x 16`),
    ]);
  });

  test("with its own data it is taken as it is", async () => {
    const mod = { "gfx/page.png": makePng(64, 32), "gfx/atlas.json": base["gfx/atlas.json"] };
    expect((await sheetOf(base, [mod])).frame("apart").x).toBe(24);
  });
});

describe("an atlas that is read by path", () => {
  const page = makePng(32, 16, gradient);
  const list = Object.entries(frames).map(([filename, it]) => ({ filename, ...it }));
  const atlases = {
    hash: { "a.json": JSON.stringify({ frames, meta: { image: "b.png" } }), "b.png": page },
    multiatlas: {
      "a.json": JSON.stringify({
        textures: [
          { image: "c.png", frames: [entry(0, 0, 1, 1)] },
          { image: "b.png", frames: list },
        ],
      }),
      "b.png": page,
      "c.png": makePng(),
    },
    Sparrow: {
      "a.xml": `<TextureAtlas imagePath="b.png"><SubTexture name="apart" x="24" y="8" width="4" height="4"/>
        <SubTexture name="turned" x="12" y="0" width="6" height="2" rotated="true"
          frameX="-1" frameY="-1" frameWidth="4" frameHeight="8"/></TextureAtlas>`,
      "b.png": page,
    },
    libGDX: {
      "a.atlas":
        "b.png\nsize: 32, 16\napart\nbounds: 24, 8, 4, 4\nrotate: true\nturned\nxy: 12, 0\nsize: 2, 6\nrotate: true\norig: 4, 8\noffset: 1, 1",
      "b.png": page,
    },
  };

  /** The sheet that the files make as `manager.read` gives them, with no mod. */
  async function served(manager, files, line) {
    const paths = Object.keys(files);
    const read = await Promise.all(paths.map(async (path) => [path, await manager.read(path)]));
    return sheetOf({ ...Object.fromEntries(read), manifest: `ui: ${line} sheet` }, []);
  }

  test.each(Object.keys(atlases))("as %s, its data and its picture agree", async (format) => {
    const files = atlases[format];
    const mod = { "turned.png": makePng(4, 8, gradient), "a/apart.png": makePng(4, 4, (x, y) => [x, y, 5]) };
    const manager = await stack(files, mod);
    const sheet = await served(manager, files, Object.keys(files)[0]);
    expect(sprite(sheet, "turned")).toEqual(await decoded(mod["turned.png"]));
    expect(sprite(sheet, "apart")).toEqual(await decoded(mod["a/apart.png"]));
    expectUntouched(sheet, await served(await stack(files), files, Object.keys(files)[0]), "turned", "apart");
    expect(manager.warnings).toEqual([]);
  });

  test.each(Object.values(assetPackAtlases))("%s has the frames on all its pages", async (path) => {
    const mod = { "coin.png": makePng(16, 16, RED), "panel.png": makePng(20, 20, BLUE) };
    const sheet = await served(await stack(assetPackFiles, mod), assetPackFiles, path);
    expect(Object.keys(mod).map((frame) => pixelAt(sprite(sheet, frame), 0, 0))).toEqual([RED, BLUE]);
    expectUntouched(
      sheet,
      await served(await stack(assetPackFiles), assetPackFiles, path),
      ...Object.keys(mod),
    );
  });

  test("a picture that a bundler renamed and moved is found", async () => {
    const files = {
      "data/b-11aa22bb.json": atlases.hash["a.json"],
      "img/b-Bx3f9a1c.png": page,
      "img/b-more-77ac01de.png": page,
    };
    const manager = await stack(files, { "coin.png": makePng() });
    expect(pixelAt(await decoded(await manager.read("img/b-Bx3f9a1c.png")), 0, 0)).toEqual(RED);
  });

  test("a grid's picture has its cells", async () => {
    const manager = await stack(base, { "hud/1.png": makePng() });
    expect(pixelAt(await decoded(await manager.read("hud.png")), 5, 1)).toEqual(RED);
  });

  test("what no frame touches stays byte for byte", async () => {
    const files = atlases.multiatlas;
    const manager = await stack(files, { "apart.png": makePng() });
    for (const path of ["a.json", "c.png"])
      expect(Buffer.from(await manager.read(path))).toEqual(Buffer.from(files[path]));
  });

  test("a larger picture scales data that has a scale, and is made to fit other data", async () => {
    const mod = { "b.png": makePng(64, 32, BLUE) };
    const scaled = await served(await stack(atlases.hash, mod), atlases.hash, "a.json");
    expect([scaled.data.scale, scaled.frame("apart").x]).toEqual([2, 48]);
    const fitted = await served(await stack(atlases.Sparrow, mod), atlases.Sparrow, "a.xml");
    expect([fitted.image.width, fitted.frame("apart").x, colorOf(fitted, "apart")]).toEqual([32, 24, BLUE]);
  });

  test("a picture of another shape is refused for both", async () => {
    const manager = await stack(atlases.hash, { "b.png": makePng(40, 40) });
    expectUntouched(
      await served(manager, atlases.hash, "a.json"),
      await served(await stack(atlases.hash), atlases.hash, "a.json"),
    );
    expect(manager.warnings[0]).toMatch(/40 x 40.*32 x 16/);
  });

  test("a larger picture that is cut short does not scale the data", async () => {
    const manager = await stack(atlases.hash, { "b.png": makePng(64, 32, gradient).subarray(0, 80) });
    const sheet = await served(manager, atlases.hash, "a.json");
    expect([sheet.image.width, sheet.data.scale]).toEqual([32, 1]);
  });

  test("a held file follows frames, and one that is no atlas's is left alone", async () => {
    const manager = await stack({ ...atlases.hash, "ui/logo.png": makePng() });
    const scope = manager.scope();
    const [picture, logo] = [await scope.hold("file", "b.png"), await scope.hold("file", "ui/logo.png")];
    const { url } = logo.current;
    await manager.add({ "coin.png": makePng() });
    expect(pixelAt(await decoded(await picture.current.blob.arrayBuffer()), 0, 0)).toEqual(RED);
    expect(logo.current.url).toBe(url);
    expect((await manager.explain("file", "b.png")).frames).toHaveLength(1);
  });
});

describe("a mod's sheet that asks too much is refused at once, in 100 MB of heap", () => {
  const small = { "ui.sheet": Buffer.from("@grid 4"), "ui.png": makePng(8, 8) };
  const json = (more) =>
    Buffer.from(JSON.stringify({ frames: Array(1000).fill(entry(0, 0, 1, 1)), ...more }));

  test.each([
    ["140 million line ends", () => ({ "ui.sheet": Buffer.alloc(140e6, "\n") }), "modLimits.sheetBytes"],
    [
      "100,000 pages",
      () => ({ "ui.sheet": json({ textures: Array(100_000).fill({ image: "ui.png", frames: [] }) }) }),
      "modLimits.sheetFrames",
    ],
    ["16 million line ends", () => ({ "ui.sheet": Buffer.alloc(16e6, "\n") }), "no frames"],
    ["2 million lines", () => ({ "ui.sheet": Buffer.alloc(16e6, "a 0 0 1 1\n") }), "modLimits.sheetFrames"],
    [
      "a grid of 5 million cells",
      () => ({ manifest: Buffer.from("ui: a.png sheet grid 1 1"), "a.png": makePng(2300, 2300, () => RED) }),
      "modLimits.sheetFrames",
    ],
    [
      "tags of 50 million steps",
      () => ({
        "ui.sheet": json({ meta: { frameTags: Array(50_000).fill({ name: "a", from: 0, to: 999 }) } }),
      }),
      "modLimits.sheetFrames",
    ],
  ])("%s", (_, make, reason) => {
    const cwd = tempFolder({ "base.zip": zipSync(small), "mod.zip": zipSync(make(), { level: 1 }) });
    const script = `
      const { Manager } = await import(${JSON.stringify(join(root, "dist/node/index.js"))});
      const manager = new Manager();
      manager.on("warning", ({ message }) => console.log(message));
      await manager.register("base.zip");
      await manager.registerMods(["mod.zip"]);
      const { frames } = await manager.get("sheet", "ui");
      const { user, system } = process.cpuUsage();
      console.log(JSON.stringify([frames.size, (user + system) / 1e6, process.resourceUsage().maxRSS / 1024]));`;
    const { status, stderr, stdout } = runConfined(script, [], { heapMiB: 100, cwd });
    expect([status, stderr]).toEqual([0, ""]);
    const lines = stdout.trim().split("\n");
    const [frames, cpuSeconds, megabytes] = JSON.parse(lines.pop());
    expect(lines.join()).toContain(reason);
    expect(frames).toBe(4);
    expect(cpuSeconds).toBeLessThan(4);
    expect(megabytes).toBeLessThan(300);
  });
});
