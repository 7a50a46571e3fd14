import { Manager, openBundle } from "@loadout/manager";
import { zipSync } from "fflate";
import { afterEach, expect, test } from "vitest";
import { folder } from "./support.ts";

const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, data]) => [path, Buffer.from(data)])));
const names = (bundles) => bundles.map(({ name }) => name);
const open = (name, files = {}) => openBundle(folder(name, { "who.txt": name, ...files }));

let manager = new Manager();
afterEach(() => manager.close());

async function setUp(options) {
  const log = { warnings: [], changes: 0 };
  manager = new Manager(options).on("warning", ({ message }) => log.warnings.push(message));
  await manager.register(folder("base", { "who.txt": "base", "data/items.json": "{}" }));
  manager.on("stack", () => log.changes++);
  return log;
}

test("mods are moved, switched, added and removed in one change", async () => {
  const log = await setUp();
  const [a, b, c, d] = await Promise.all(["a", "b", "c", "d"].map((name) => open(name)));
  await manager.registerMods([c, b, a], { keepOrder: true });
  expect(manager.which("text", "who")).toEqual(["a", "b", "c", "base"]);

  const { mods } = await manager.registerMods([d, { source: a, enabled: false }, c], {
    keepOrder: true,
    replace: [a, b, c],
  });
  expect(names(manager.bundles({ all: true }))).toEqual(["c", "a", "d", "base"]);
  expect(mods.map(({ active, replaces, overrides }) => [active, replaces, overrides])).toEqual([
    [true, 1, []],
    [false, 1, ["d"]],
    [true, 1, ["d"]],
  ]);
  await expect(b.read("who.txt")).rejects.toMatchObject({ code: "closed" });
  expect(log).toEqual({ warnings: [], changes: 2 });
});

test("directives outrank the given order, and a bundle that is left out comes back when it can", async () => {
  await setUp();
  const [addOn, core] = [await open("add-on", { manifest: "@requires core" }), await open("core")];
  const arrange = (enabled) =>
    manager.registerMods([addOn, { source: core, enabled }], { keepOrder: true, replace: [addOn, core] });
  expect(names((await arrange(true)).loaded)).toEqual(["core", "add-on"]);
  const { loaded, mods } = await arrange(false);
  expect(loaded).toEqual([]);
  expect(mods[0].problems).toMatchObject([
    { kind: "left-out", message: expect.stringContaining("switched off") },
  ]);
  await arrange(true);
  expect((await manager.get("text", "who")).data).toBe("add-on");
});

test("a new version takes the name of the one that it replaces, and no mod takes the game's", async () => {
  await setUp();
  const [old, next, impostor] = [await open("a"), await open("a", { "who.txt": "new" }), await open("base")];
  await manager.registerMods([old]);
  const { skipped } = await manager.registerMods([next, impostor], { replace: [old] });
  expect((await manager.get("text", "who")).data).toBe("new");
  expect(skipped).toMatchObject([{ name: "base", reason: "conflict" }]);
  expect(await impostor.read("who.txt")).toHaveLength(4);
  await manager.registerMods([next], { replace: [next, impostor] });
  await expect(impostor.read("who.txt")).rejects.toMatchObject({ code: "closed" });
});

test("a mod is counted, and its problem is raised once", async () => {
  const log = await setUp();
  const mod = await open("a", {
    "data/items.json.patch": "{}",
    "new.json": "1",
    "data/itmes.json": "1",
    "README.md": "",
  });
  await manager.registerMods([mod]);
  const { mods, problems } = await manager.registerMods([mod]);
  expect(mods).toMatchObject([{ replaces: 1, patches: 1, adds: 2 }]);
  expect(problems.map(({ message }) => message)).toEqual([log.warnings[0]]);
  expect(log.warnings).toHaveLength(1);
});

test("splitMods opens each mod of a download, and each stays readable until it is closed itself", async () => {
  await setUp();
  const pack = zipOf({
    "README.txt": "",
    "Pack/A/manifest": "@version 1",
    "Pack/A/who.txt": "a",
    "Pack/B/data/b.txt": "b",
    "Pack/c.zip": zipOf({ "who.txt": "c" }),
  });
  const mods = await manager.splitMods(new File([pack], "pack.zip"));
  expect(mods.map(({ location }) => location).sort()).toEqual(["pack.zip/A", "pack.zip/B", "pack.zip/c.zip"]);
  expect(names(manager.bundles())).toEqual(["base"]);
  await mods.find(({ name }) => name === "A").close();
  expect(await mods.find(({ name }) => name === "B").read("data/b.txt")).toHaveLength(1);
  await Promise.all(mods.map((mod) => mod.close()));
});

test("folders without manifests are mods if each changes the game", async () => {
  await setUp();
  const split = async (files) =>
    names((await manager.registerMods([{ name: "one", source: zipOf(files) }])).loaded);
  expect(await split({ "A/who.txt": "a", "B/data/items.json.patch": "{}" })).toEqual(["A", "B"]);
  expect(await split({ "wizard/a.png": "", "witch/a.png": "" })).toEqual(["one"]);
});

test("the source of several mods is closed with the last of them", async () => {
  await setUp();
  const source = folder("pack", { "A/manifest": "", "B/manifest": "", "C/manifest": "oops" });
  const { skipped } = await manager.registerMods([source]);
  expect(skipped).toMatchObject([{ name: "C", location: "pack/C", reason: "damaged" }]);
  await manager.unregister("A");
  expect(source.closed).toBe(0);
  await manager.unregister("B");
  expect(source.closed).toBe(1);
});

test("a mod with an archive among its files is one mod", async () => {
  await setUp();
  const inner = zipOf({ "who.txt": "inner" });
  const sources = [{ "data/items.json": "1", "source.zip": inner }, { "data/more.zip": inner }];
  await manager.registerMods(sources.map(zipOf));
  expect(manager.which("text", "who")).toEqual(["base"]);
});

test("each way of not opening has its reason", async () => {
  await setUp();
  const tooMany = Object.assign(new Error("EMFILE: too many open files"), { code: "EMFILE" });
  const sources = {
    deep: [1, 2, 3, 4].reduce((inner) => zipOf({ "a.zip": inner }), zipOf({ "who.txt": "" })),
    directives: zipOf({ manifest: "@requires a\n".repeat(200_000) }),
    machine: { ...folder("machine", {}), list: () => Promise.reject(tooMany) },
    rar: zipOf({ "mod.rar": "Rar!\x1a\x07\0" }),
  };
  const { skipped } = await manager.registerMods(
    Object.entries(sources).map(([name, source]) => ({ name, source })),
  );
  expect(Object.fromEntries(skipped.map(({ name, reason }) => [name, reason]))).toEqual({
    deep: "limit",
    directives: "limit",
    machine: "unreadable",
    mod: "unsupported",
  });
  expect(skipped.find(({ name }) => name === "directives").message).toContain("modLimits.directives");
});
