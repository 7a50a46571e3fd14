import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { tempFolder } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { describe, expect, test, vi } from "vitest";
import { folder } from "./support.ts";

const PATHS = [
  "README.txt",
  "gfx/hero.png",
  "gfx/cat.png",
  "gfx/wall.png",
  "gfx/walk_left.png",
  "gfx/heroes/knight/idle.png",
  "snd/footstep.wav",
  "levels/level3.json",
  "data/items.json",
];
const filesOf = (paths) => Object.fromEntries([paths].flat().map((path) => [path, ""]));
const LOOSE = filesOf(PATHS);
const LISTED = {
  ...LOOSE,
  manifest: "hero: gfx/hero.png image\nfootstep: snd/footstep.wav sound\nitems: data/items.json json",
};

async function problemsOf(mod, base = LISTED) {
  const warnings = [];
  const manager = new Manager().on("warning", ({ message }) => warnings.push(message));
  if (base) await manager.register(folder("base", base));
  const { problems, skipped } = await manager.registerMods([folder("Mod", mod)]);
  expect(skipped).toEqual([]);
  expect(warnings).toEqual(problems.map(({ message }) => message));
  expect(await manager.problems()).toEqual(problems);
  await manager.close();
  return problems;
}

describe.each([
  ["with a manifest", LISTED],
  ["without one", LOOSE],
])("over a game %s", (_, base) => {
  test.each([
    ["gfx/hreo.png", "gfx/hero.png"],
    ["gfx/herro.png", "gfx/hero.png"],
    ["gfx/her.png", "gfx/hero.png"],
    ["gfx/hero .png", "gfx/hero.png"],
    ["gxf/wall.png", "gfx/wall.png"],
    ["gfx/walk-left.png", "gfx/walk_left.png"],
    ["snd/footstap.ogg", "snd/footstep.wav"],
    ["images/wall.png", "gfx/wall.png"],
    ["wall.png", "gfx/wall.png"],
    ["gfx/hero.psd", "gfx/hero.png"],
    ["data/items.json.txt", "data/items.json"],
    ["data/items.patch", "data/items.json.patch"],
    ["data/items.json.patch.txt", "data/items.json.patch"],
    ["data/item.json.patch", "data/items.json.patch"],
    ["items.json.patch", "data/items.json.patch"],
    ["Mod/gfx/hreo.png", "gfx/hero.png"],
    ["Download/gfx/hreo.png", "gfx/hero.png"],
  ])("%s was meant to be %s", async (path, meant) => {
    expect(await problemsOf(filesOf(path), base)).toMatchObject([
      { name: "Mod", kind: "wrong-path", message: expect.stringContaining(`Did you mean "${meant}"?`) },
    ]);
  });

  test.each([
    [["levels/level4.json", "levels/level30.json"]],
    [["gfx/bat.png", "gfx/ball.png", "gfx/hero2.png"]],
    [["gfx/heroes/wizard/idle.png"]],
    [["gfx/hero.json"]],
    [["gfx/heron.png", "gfx/duck.png", "gfx/swan.png"]],
    [["gfx/hero.jpeg", "snd/footstep.ogg", "gfx/cat.png.png", "data/items.json.patch"]],
    [["gfx/hero.png", "gfx/hero.psd", "Optional/gfx/hero.png"]],
    [["gfx/hero.png", "README.txt", "LICENSE", "screenshot.png", "Screenshots/hero.png", "changes.patch"]],
    [["data/new.json", "data/new.json.patch"]],
  ])("a mod of %j has no problem", async (paths) => {
    expect(await problemsOf(filesOf(paths), base)).toEqual([]);
  });

  test.each([
    [filesOf("data/spells.json.patch"), "patch", '"data/spells.json", which the game does not have'],
    [{ manifest: "new: n.json json", "n.json": "", "gfx/hero.png": "" }, "unlisted", '"gfx/hero.png"'],
    [
      { manifest: "new: n.json json", "n.json": "", "data/items.json.patch": "" },
      "unlisted",
      "items.json.patch",
    ],
    [{ manifest: "ui: ui.json sheet merge", "ui.json": "" }, "patch", "only json can be merged"],
    [{ manifest: "new: a.png imgae", "a.png": "" }, "wrong-type", 'Change that to "image"'],
    [filesOf(["A/a.zip", "B/b.rar"]), "empty", "only archives"],
    [filesOf("README.md"), "empty", "no files for the game"],
  ])("%j is a problem of the kind %s", async (mod, kind, text) => {
    expect(await problemsOf(mod, base)).toMatchObject([{ kind, message: expect.stringContaining(text) }]);
  });
});

test.each([
  ["heor: a.png image", "wrong-name", 'Did you mean "hero"?'],
  ["gfx/hero.png: a.png image", "wrong-name", 'Did you mean "hero"?'],
  ["item: a.png json merge", "wrong-name", 'Did you mean "items"?'],
  ["hero: a.png picture", "wrong-type", 'Change that to "image"'],
  ["footstep: a.wav music", "wrong-type", 'Change that to "sound"'],
])("the manifest line %j is a problem", async (manifest, kind, text) => {
  const problems = await problemsOf({ manifest, "a.png": "", "a.wav": "" });
  expect(problems).toMatchObject([{ kind, message: expect.stringContaining(text) }]);
});

test("lines that add things, also of the game's own types, are no problem", async () => {
  const manifest = "wizard: a.png image\nhero: a.wav sound\ncave: a.png texture\nui: ui.json sheet";
  expect(await problemsOf({ manifest, ...filesOf(["a.png", "a.wav", "ui.json", "gfx/cat.png"]) })).toEqual(
    [],
  );
});

test("a sure typo is found among many new files, and a flood of problems is cut short", async () => {
  const fresh = Array.from({ length: 50 }, (_, i) => `new/room${i}.json`);
  expect(await problemsOf(filesOf([...fresh, "snd/footstpe.wav"]))).toMatchObject([
    { path: "snd/footstpe.wav" },
  ]);
  const problems = await problemsOf(filesOf(fresh.map((path) => `${path}.patch`)));
  expect(problems.map(({ message }) => message).slice(5)).toEqual([
    "Mod: the same goes for 45 more of its files.",
  ]);
});

test("with the game's files on its server, nothing can be called a mistake", async () => {
  expect(await problemsOf(filesOf(["gfx/hreo.png", "data/items.json.patch"]), null)).toEqual([]);
});

describe("over an atlas that is typed json", () => {
  const frame = { frame: { x: 0, y: 0, w: 1, h: 1 } };
  const base = {
    "gfx/ui.json": JSON.stringify({
      frames: { "coin.png": frame, "heart.png": frame },
      meta: { image: "ui.png" },
    }),
    "gfx/ui.png": "",
    "icons/coin.png": "",
  };

  test.each(["coin.png", "gfx/ui/coin.png", "Wrapper/heart.png"])("%s is a frame", async (path) => {
    expect(await problemsOf(filesOf(path), base)).toEqual([]);
  });

  test.each([
    ["haert.png", "heart.png"],
    ["gfx/ui/haert.png", "gfx/ui/heart.png"],
  ])("%s was meant to be the frame %s", async (path, meant) => {
    expect(await problemsOf(filesOf(path), base)).toMatchObject([
      { message: expect.stringContaining(`"${meant}"?`) },
    ]);
  });

  test("two mods that paint one frame are in conflict", async () => {
    const manager = new Manager();
    await manager.register(folder("base", base));
    const { mods } = await manager.registerMods([
      folder("a", filesOf("heart.png")),
      folder("b", filesOf("gfx/ui/heart.png")),
    ]);
    expect(mods[1]).toMatchObject({ replaces: 1, adds: 0, overrides: ["a"] });
    const [b, a] = (await manager.conflicts()).bundles;
    expect(b).toMatchObject({
      wins: [{ type: "frame", loser: "a" }],
      patches: [{ type: "sheet", name: "gfx/ui" }],
    });
    expect([a.hidden, a.overridesNothing]).toEqual([true, false]);
  });
});

describe("the root of a mod", () => {
  async function pathsOf(name, paths, base) {
    const manager = new Manager().on("warning", () => {});
    if (base) await manager.register(folder("base", base));
    const [mod] = (await manager.registerMods([folder(name, filesOf(paths))])).loaded;
    const found = mod.files().map(({ path }) => path);
    await manager.setPriority(mod.name, -1);
    if (base) await manager.setEnabled("base", false);
    expect(mod.files().map(({ path }) => path)).toEqual(found);
    await manager.close();
    return found;
  }

  test.each([
    ["x", ["README.txt", "shot.png", "Screenshots/1.jpg", "Inner/gfx/hero.png"], ["gfx/hero.png"]],
    ["x", ["a/README.txt", "a/b/data/items.json.patch"], ["data/items.json.patch"]],
    ["x", ["README.txt", "gfx/hero.png"], ["README.txt", "gfx/hero.png"]],
    ["More Levels-1.2 (1).zip", ["more_levels/levels/9.json"], ["levels/9.json"]],
    ["snd.zip", ["snd/new.wav"], ["snd/new.wav"]],
  ])("%s with %j does not depend on a base, or on its place", async (name, paths, expected) => {
    expect(await pathsOf(name, paths, LISTED)).toEqual(expected);
    expect(await pathsOf(name, paths, undefined)).toEqual(expected);
  });

  test("beside a game, a new folder with the mod's name stays", async () => {
    expect(await pathsOf("dungeon", ["dungeon/map.json"], LISTED)).toEqual(["dungeon/map.json"]);
  });
});

test.each([
  ["Vs.Frog.zip", "Vs.Frog"],
  ["hd-1.2.tar.gz", "hd-1.2"],
  ["base.f3c9a10b.tgz", "base"],
  ["mod.20240101.tgz", "mod.20240101"],
  ["Mr.Dragon.tgz", "Mr.Dragon"],
])("the file %s gives the name %s", async (file, name) => {
  const manager = new Manager();
  expect((await manager.register(folder(file, {}))).name).toBe(name);
});

test("typos and frames are found in a game of 31,000 files", async () => {
  const base = join(await tempFolder({}), "base.tgz");
  const atlas = { frames: { coin: { frame: { x: 0, y: 0, w: 1, h: 1 } } }, meta: { image: "hud.png" } };
  await pack(
    [
      ...Array.from({ length: 31_000 }, (_, i) => ({ path: `snd/Walk_${i}.ogg`, data: "" })),
      { path: "snd/Éclair.ogg", data: "" },
      { path: "hud.json", data: JSON.stringify(atlas) },
      { path: "hud.png", data: makePng(1, 1) },
    ],
    base,
  );
  const manager = new Manager().on("warning", () => {});
  await manager.register(base);
  const typos = folder("Typos", filesOf(["snd/wlak_21034.ogg", "snd/éclari.ogg"]));
  const { problems } = await manager.registerMods([typos]);
  expect(problems.map(({ message }) => /mean "(.*)"/.exec(message)[1])).toEqual([
    "snd/Walk_21034.ogg",
    "snd/Éclair.ogg",
  ]);
  const { mods } = await manager.registerMods([folder("Coin", { "hud/coin.png": makePng(1, 1) })]);
  expect(mods).toMatchObject([{ replaces: 1, adds: 0, problems: [] }]);
  await manager.close();
});

test("watch follows each mod of a folder that holds several", async () => {
  const both = await tempFolder({
    "Set/A/manifest.txt": "@name a",
    "Set/A/a.txt": "old",
    "Set/B/manifest.txt": "@name b",
    "Set/B/b.txt": "old",
  });
  const manager = new Manager();
  const { loaded } = await manager.registerMods([both], { watch: true });
  expect(loaded.map(({ name }) => name)).toEqual(["a", "b"]);
  const textOf = async (name) => (await manager.get("text", name)).data;
  expect(await textOf("a")).toBe("old");
  await writeFile(join(both, "Set/A/a.txt"), "newer");
  await writeFile(join(both, "Set/B/c.txt"), "added");
  await vi.waitFor(
    async () => expect([await textOf("a"), await textOf("c")]).toEqual(["newer", "added"]),
    5000,
  );
  expect((await manager.get("text", "c")).bundle).toBe("b");
  await manager.close();
});
