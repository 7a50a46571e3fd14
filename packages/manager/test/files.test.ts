import { Resource } from "@loadout/manager";
import { makePng } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { folder, setUp, things } from "./support.ts";

const text = (bytes) => new TextDecoder().decode(bytes);
const json = async (manager, path, options) => JSON.parse(text(await manager.read(path, options)));
const merging = (name, patch, word = "merge") =>
  folder(name, { manifest: `items: patch.json json ${word}`, "patch.json": patch });
const paths = (files) => files.map(({ bundle, path }) => `${bundle}:${path}`);

async function stackOf(base, ...mods) {
  const { manager, log } = setUp();
  if (base) await manager.register(folder("base", base));
  for (const [i, mod] of mods.entries()) await manager.register(mod, { priority: i + 1, fallback: true });
  return { manager, log };
}

test.each([
  [{ a: 1, b: { c: 2, d: 3 } }, { b: { c: null, e: 4 } }, { a: 1, b: { d: 3, e: 4 } }],
  [{ a: [1, 2] }, { a: [null] }, { a: [null] }],
  [{ a: null }, { b: 1 }, { a: null, b: 1 }],
  [[1], { a: { b: null } }, { a: {} }],
  [{ a: 1 }, "x", "x"],
  [{ a: 1 }, null, null],
  [undefined, { a: 1, b: null }, { a: 1 }],
])("merging over %j a patch %j gives %j, and leaves the lower layer alone", async (below, patch, result) => {
  const base = below && { "items.json": JSON.stringify(below) };
  const { manager } = await stackOf(base, merging("mod", JSON.stringify(patch), "Merge"));
  expect((await manager.get("json", "items")).data).toEqual(result);
  expect((await manager.getAll("json", "items"))[1]?.data).toEqual(below);
});

test("__proto__ and constructor stay data in a merge", async () => {
  const patch = '{"__proto__":{"b":2},"constructor":{"prototype":{"c":3}}}';
  const { manager } = await stackOf({ "items.json": '{"__proto__":{"a":1}}' }, merging("mod", patch));
  const { data } = await manager.get("json", "items");
  expect(JSON.stringify(data)).toBe('{"__proto__":{"a":1,"b":2},"constructor":{"prototype":{"c":3}}}');
  expect([data.b, {}.b, {}.c]).toEqual([undefined, undefined, undefined]);
});

const adding = (item) => JSON.stringify([{ op: "add", path: "/list/-", value: item }]);

test("loose patches and merge lines apply in one order, by name and by path, and follow changes", async () => {
  const { manager, log } = await stackOf(
    { manifest: "items: data/i.json json", "data/i.json": '{"list":[]}' },
    merging("a", adding("a")),
    folder("b", { "data/i.json.patch": adding("b") }),
    merging("c", adding("c")),
  );
  const scope = manager.scope();
  const [handle, file] = [await scope.hold("json", "items"), await scope.hold("file", "data/i.json")];
  expect([handle.current.data.list, (await json(manager, "DATA\\i.json")).list]).toEqual([
    [..."abc"],
    [..."abc"],
  ]);
  await manager.setEnabled("c", false);
  log.changed.length = 0;
  await manager.setEnabled("b", false);
  expect(log.changed).toContain("json items");
  await manager.register(merging("d", adding("d")), { priority: 9 });
  expect([handle.current.data.list, await file.current.blob.text()]).toEqual([
    [..."ad"],
    '{"list":["a","d"]}',
  ]);
});

test("a patch whose operation fails is left out whole, and a whole file hides the patches below it", async () => {
  const failing = '[{"op":"add","path":"/x","value":1},{"op":"remove","path":"/missing"}]';
  const { manager, log } = await stackOf(
    { "items.json": "{}" },
    folder("low", { "items.json.patch": '{"low":1}' }),
    folder("whole", { "items.json": '{"whole":1}' }),
    folder("failing", { "items.json.patch": failing }),
    folder("high", { "items.json.patch": '{"high":1}' }),
  );
  const before = await manager.explain("json", "items");
  expect([log.warnings, manager.cached()]).toEqual([[], []]);
  expect((await manager.get("json", "items")).data).toEqual({ whole: 1, high: 1 });
  expect(log.warnings).toMatchObject([
    { bundle: "failing", message: expect.stringContaining("operation 2") },
  ]);
  for (const { files, patches, refused, hidden, read } of [before, await manager.explain("json", "items")]) {
    expect([files, patches, refused, hidden].map(paths)).toEqual([
      ["whole:items.json"],
      ["high:items.json.patch"],
      ["failing:items.json.patch"],
      ["base:items.json", "low:items.json.patch"],
    ]);
    expect(text(await read())).toBe('{"whole":1,"high":1}');
  }
});

test("a patch that makes a game's own type fail is blamed", async () => {
  const { manager, log } = await stackOf(
    { "rules.json": '{"speed":1}' },
    folder("mod", { "rules.json.patch": '{"speed":null}' }),
  );
  manager.define("rules", {
    extensions: [],
    entriesOf: "json",
    load: (file) => new Resource(file, JSON.parse(text(file.bytes)).speed.toFixed(), 1),
  });
  expect((await manager.get("rules", "rules")).data).toBe("1");
  expect(log.warnings).toMatchObject([{ bundle: "mod", path: "rules.json.patch" }]);
});

test("a patch applies over a file that the game keeps on its server", async () => {
  const { manager } = await stackOf(undefined, folder("mod", { "items.json.patch": '{"b":2}', "x.txt": "" }));
  expect([manager.hasFile("items.json"), manager.hasFile("other.json")]).toEqual([true, false]);
  expect(await json(manager, "items.json", { original: async () => Buffer.from('{"a":1}') })).toEqual({
    a: 1,
    b: 2,
  });
  await expect(manager.read("items.json")).rejects.toMatchObject({ code: "not-found" });
});

test.each([
  ["README.txt common/a.json", "common/a.json"],
  ["title.png worlds/a.json", "title.png"],
  ["title.png worlds/a.json", "worlds/a.json"],
  ["Cool Stuff/worlds/a.json", "worlds/a.json"],
  ["assets/gfx/a.jpg", "gfx/a.png"],
  ["Cool Stuff/assets/a.json.patch", "a.json"],
])("with the game on its server, a mod of %s answers %s", async (paths, asked) => {
  const content = (path) => (/png|jpg/.test(path) ? makePng() : "{}");
  const files = Object.fromEntries(paths.split(/(?<=\.\w+) /).map((path) => [path, content(path)]));
  const { manager, log } = await stackOf(undefined, folder("first", { "x.txt": "" }));
  await manager.registerMods([folder("download", files)]);
  expect(manager.hasFile(asked)).toBe(true);
  const bytes = await manager.read(asked, { original: async () => Buffer.from("{}") });
  expect([Buffer.from(bytes), log.warnings]).toEqual([Buffer.from(content(asked)), []]);
  await manager.unregister("download");
  expect(manager.hasFile(asked)).toBe(false);
});

test.each(["fr", "snd"])("with the game on its server, a mod's lone folder %s stays", async (name) => {
  const { manager } = await stackOf(undefined, folder("mod", { [`${name}/a.json`]: "{}" }));
  expect([manager.hasFile(`${name}/a.json`), manager.hasFile("a.json")]).toEqual([true, false]);
});

test.each(["hero.jpeg", "hero.png.png", "HERO.WEBP"])("a mod's %s replaces hero.png", async (path) => {
  const base = { manifest: "player: gfx/hero.png image", "gfx/hero.png": makePng(4, 4) };
  const { manager, log } = await stackOf(base);
  const handle = await manager.scope().hold("image", "player");
  await manager.register(folder("mod", { [`gfx/${path}`]: makePng(8, 8) }), { priority: 1 });
  expect([handle.current.width, manager.which("image", "player")]).toEqual([8, ["mod", "base"]]);
  expect(log.changed).toContain("image player");
  expect(Buffer.from(await manager.read("gfx/hero.png"))).toEqual(Buffer.from(makePng(8, 8)));
});

test("an exact path goes before another extension, and a picture replaces no sound", async () => {
  const mod = folder("mod", { "a.png": makePng(2, 2), "a.jpg": makePng(3, 3), "b.png": makePng(1, 1) });
  const { manager } = await stackOf(
    { manifest: "x: a.jpg image\ny: b.wav sound", "a.jpg": "", "b.wav": "" },
    mod,
  );
  expect([(await manager.get("image", "x")).width, manager.which("sound", "y")]).toEqual([3, ["base"]]);
});

test("the game's own picture is no answer to another extension", async () => {
  const { manager } = await stackOf({ "a.png": "" });
  expect(manager.hasFile("a.jpg")).toBe(false);
});

test("of formats side by side, the short name gives the first that the platform decodes", async () => {
  const { manager } = await stackOf({ "a.new": "", "a.old": "", "a.older": "" });
  const load = (file) => new Resource(file, 0, 1);
  manager.define("clip", { extensions: ["new", "old", "older"], decodes: (it) => it !== "new", load });
  await manager.preload({ type: "clip" });
  expect(manager.cached().map(({ name }) => name)).toEqual(["a"]);
  expect([manager.peek("clip", "a").path, (await manager.get("clip", "a.new")).path]).toEqual([
    "a.old",
    "a.new",
  ]);
});

test("read gives the caller's own bytes from any bundle, and falls back from a mod's bad file", async () => {
  const listed = folder("listed", { manifest: "x: x.txt text", "x.txt": "", "a.txt": "mod" });
  const { manager, log } = await stackOf(
    { "a.txt": "base", "b.json": "1" },
    listed,
    folder("bad", { "b.json": "{", "c.json": "{" }),
  );
  (await manager.read("a.txt")).fill(0);
  expect([text(await manager.read("a.txt")), text(await manager.read("a.txt", { mods: false }))]).toEqual([
    "mod",
    "base",
  ]);
  expect(await json(manager, "b.json")).toBe(1);
  await expect(manager.read("c.json")).rejects.toMatchObject({ code: "bad-resource", bundle: "bad" });
  await expect(manager.read("a.tx")).rejects.toThrow('Did you mean "a.txt"?');
  await expect(manager.read("../a.txt")).rejects.toMatchObject({ code: "not-found" });
  expect([log.warnings.map(({ path }) => path), manager.stats().used]).toEqual([["b.json", "c.json"], 0]);
});

test("a file has the MIME type of its content, needs a scope, and loses its URL when a mod replaces it", async () => {
  const { manager } = await stackOf({ "ui/logo.jpg": makePng(1, 1) });
  await expect(manager.get("file", "ui/logo.jpg")).rejects.toMatchObject({ code: "bad-argument" });
  const logo = await manager.scope().hold("file", "ui/logo.jpg");
  const { url, blob } = logo.current;
  expect([blob.type, (await fetch(url)).ok]).toEqual(["image/png", true]);
  await manager.register(folder("mod", { "ui/logo.png": makePng(2, 2) }), { priority: 1 });
  expect([logo.current.bundle, manager.list("file").length]).toEqual(["mod", 2]);
  await expect(fetch(url)).rejects.toThrow();
});

test("explain lists further files and parts, and says why a get would fail", async () => {
  const { manager } = await stackOf(
    { "a.thing": "read:x get:b", "b.thing": "", x: "", "c.thing": "bad" },
    folder("good", { x: "" }),
    things("broken", { a: "bad", c: "bad" }),
  );
  const { files, hidden, refused, error } = await manager.explain("thing", "A");
  expect([files, hidden, refused].map(paths)).toEqual([
    ["base:a.thing", "good:x", "base:b.thing"],
    ["base:x"],
    ["broken:a.thing"],
  ]);
  expect([refused[0].reason, error]).toEqual([expect.stringContaining("it is bad"), undefined]);
  const failing = await manager.explain("thing", "c");
  expect([paths(failing.refused), failing.files, failing.error.bundle]).toEqual([
    ["broken:c.thing", "base:c.thing"],
    [],
    "base",
  ]);
  expect((await manager.explain("thing", "nothing")).error.code).toBe("not-found");
});

test("an exported atlas is a sheet when it is asked for as one, and takes a mod's frames", async () => {
  const frames = { "coin.png": { frame: { x: 0, y: 0, w: 2, h: 2 } } };
  const data = JSON.stringify({ frames, meta: { image: "sprites.png" } });
  const { manager, log } = await stackOf({ "sprites.json": data, "sprites.png": makePng(4, 4) });
  const atlas = await manager.scope().hold("sheet", "sprites");
  await manager.registerMods([folder("gold", { "coin.png": makePng(2, 2, [0, 0, 255, 255]) })]);
  const { x, y } = atlas.current.frame("coin.png");
  const { data: pixels, width } = atlas.current.image.data;
  expect([...pixels.subarray((y * width + x) * 4).slice(0, 4)]).toEqual([0, 0, 255, 255]);
  expect([atlas.current.name, manager.has("sheet", "sprites"), log.warnings]).toEqual(["sprites", false, []]);
});
