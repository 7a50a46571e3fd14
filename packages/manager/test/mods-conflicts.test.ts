import { Manager } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import { makeWav } from "@loadout/testing/media";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";

const wav = makeWav();
const BASE = {
  manifest: "footstep: snd/footstep.wav sound\nitems: data/items.json json\nhello: hello.txt text",
  "snd/footstep.wav": wav,
  "data/items.json": '{ "sword": { "damage": 5, "weight": 2 }, "bow": { "range": [1, 2] } }',
  "hello.txt": "hello",
  "data/frames.dat": "frames",
};
const patch = (json, directives = "") => ({
  manifest: `${directives}\nitems: p.json json merge`,
  "p.json": json,
});

async function stack(mods, base = BASE) {
  const manager = new Manager().on("warning", () => {});
  await manager.register(tempFolder(base), { name: "base" });
  const sourceOf = (files) => (files instanceof Uint8Array ? files : tempFolder(files));
  await manager.registerMods(
    Object.entries(mods).map(([name, files]) => ({ name, source: sourceOf(files) })),
  );
  return manager;
}

async function report(mods, base) {
  const { bundles, keys } = await (await stack(mods, base)).conflicts();
  return { ...Object.fromEntries(bundles.map((bundle) => [bundle.name, bundle])), keys };
}

describe("merged data", () => {
  const items = async (manager) => (await manager.get("json", "items")).data;

  test("each mod changes its part, and only while it is there", async () => {
    const manager = await stack({
      a: patch('{ "sword": { "damage": 9 } }'),
      b: patch('{ "sword": { "weight": null }, "bow": { "range": [3] } }'),
    });
    expect(await items(manager)).toEqual({ sword: { damage: 9 }, bow: { range: [3] } });
    expect((await manager.conflicts()).keys).toEqual([]);
    await manager.unregister("a");
    expect(await items(manager)).toEqual({ sword: { damage: 5 }, bow: { range: [3] } });
  });

  test("a whole file hides the patches below it and takes those above", async () => {
    const manager = await stack({
      a: patch('{ "a": 1 }'),
      b: { manifest: "items: all.json json", "all.json": '{ "b": 1 }' },
      c: patch('{ "c": 1 }'),
    });
    expect(await items(manager)).toEqual({ b: 1, c: 1 });
  });

  test("a loose file replaces the base's file under every patch, and the report shows the clash", async () => {
    const manager = await stack({
      a: patch('{ "x": "a" }'),
      b: { "data/items.json": '{ "x": "b", "y": 1 }' },
    });
    expect(await items(manager)).toEqual({ x: "a", y: 1 });
    expect((await manager.conflicts()).keys).toMatchObject([{ key: "/x", bundles: ["a", "b"] }]);
  });

  test("a broken patch is passed over", async () => {
    const damaged = Buffer.from(
      zipSync(
        { manifest: Buffer.from("items: p.json json merge"), "p.json": Buffer.from('{"zzz":1}') },
        { level: 0 },
      ),
    );
    damaged[damaged.indexOf("zzz")] ^= 1;
    const manager = await stack({
      a: patch('{ "bow": null }'),
      b: patch("{ oops"),
      c: damaged,
      d: patch('{ "sword": 1 }'),
    });
    expect(await items(manager)).toEqual({ sword: 1 });
    expect((await manager.conflicts()).keys).toEqual([]);
  });

  test("__proto__ stays data", async () => {
    const text = '{"__proto__":{"polluted":1},"constructor":{"prototype":{"polluted":1}}}';
    const manager = await stack({ a: patch(text), b: patch(text) });
    const data = await items(manager);
    expect([data.polluted, {}.polluted, Object.hasOwn(data, "__proto__")]).toEqual([
      undefined,
      undefined,
      true,
    ]);
    expect((await manager.conflicts()).keys.map(({ key }) => key)).toContain("/__proto__/polluted");
  });

  test("getAll gives every layer as it is, winner first", async () => {
    const manager = await stack({ a: { "data/items.json": "[1]" }, b: patch('{ "bow": null }') });
    expect((await manager.getAll("json", "items")).map(({ bundle, data }) => [bundle, data])).toEqual([
      ["b", { bow: null }],
      ["a", [1]],
      ["base", JSON.parse(BASE["data/items.json"])],
    ]);
  });
});

describe("the conflict report", () => {
  const step = { "snd/footstep.wav": wav };

  test("names both mods, once, by the name that the game uses", async () => {
    const { a, b, base } = await report({ a: step, b: step });
    const over = (loser) => ({ type: "sound", name: "footstep", winner: "b", loser, intended: false });
    expect([b.wins, a.loses, base.loses]).toEqual([[over("a"), over("base")], [over("a")], [over("base")]]);
    expect([a.hidden, a.overridesNothing, b.hidden, base.hidden]).toEqual([true, false, false, false]);
  });

  test("marks overriding a declared dependency as intended", async () => {
    const { a } = await report({ a: { ...step, manifest: "@requires B" }, b: step });
    expect(a.wins).toMatchObject([
      { loser: "b", intended: true },
      { loser: "base", intended: false },
    ]);
  });

  test("has files that no entry names", async () => {
    const { a } = await report({ a: { "data/frames.dat": "" } });
    expect(a.wins).toMatchObject([{ type: "file", name: "data/frames.dat", loser: "base" }]);
  });

  test("calls no pack hidden whose file is still in use under another name", async () => {
    const { a } = await report({
      a: { manifest: "hello: x text\nother: x text", x: "" },
      b: { manifest: "hello: y text", y: "" },
    });
    expect([a.loses.length, a.hidden]).toEqual([1, false]);
  });

  test.each([
    [{ "snd/footstpe.wav": wav }, "snd/footstpe.wav", "snd/footstep.wav"],
    [{ "snd/sfx/footstep.wav": wav, "x.bin": "" }, "snd/sfx/footstep.wav", "snd/footstep.wav"],
    [{ "My Mod/snd/footstpe.wav": wav }, "My Mod/snd/footstpe.wav", "snd/footstep.wav"],
    [{ manifest: "item: p json merge", p: "{}" }, "item", "items"],
  ])("suggests what a pack that overrides nothing meant (%#)", async (files, has, meant) => {
    expect((await report({ a: files })).a).toMatchObject({
      overridesNothing: true,
      nearMisses: [{ has, meant }],
    });
  });

  test("finds one typo among many new files and working overrides", async () => {
    const fresh = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`new/level-${i}.bin`, ""]));
    const { a } = await report({ a: { ...fresh, "hello.txt": "", "snd/footstpe.wav": wav } });
    expect(a).toMatchObject({ overridesNothing: false, nearMisses: [{ meant: "snd/footstep.wav" }] });
  });

  test("shows a replacement that the manifest leaves out", async () => {
    expect((await report({ a: { ...patch("{}"), ...step } })).a.unlisted).toEqual(["snd/footstep.wav"]);
  });

  test("names the mods that set the same key, or a key and its parent", async () => {
    const { keys, a } = await report({
      a: patch('{ "sword": { "damage": 1, "weight": 1 }, "a/b": { "c": 1 } }'),
      b: patch('{ "sword": { "damage": 2 } }', "@after a"),
      c: patch('{ "a/b": null }'),
    });
    expect(keys).toEqual([
      { type: "json", name: "items", key: "/a~1b", bundles: ["c", "a"], intended: false },
      { type: "json", name: "items", key: "/sword/damage", bundles: ["b", "a"], intended: true },
    ]);
    expect(a).toMatchObject({ loses: [], hidden: false, overridesNothing: false });
  });

  test("lists both kinds of patch, and the keys at which they clash", async () => {
    const operations = (...list) => ({ "data/items.json.patch": JSON.stringify(list) });
    const { keys, a, c } = await report({
      a: operations(
        { op: "add", path: "/bow/range/-", value: 3 },
        { op: "replace", path: "/sword/damage", value: 1 },
      ),
      b: operations(
        { op: "add", path: "/bow/range/0", value: 4 },
        { op: "test", path: "/sword/weight", value: 2 },
      ),
      c: patch('{ "sword": { "damage": 2, "weight": 3 } } // heavy'),
    });
    expect(keys).toMatchObject([{ name: "items", key: "/sword/damage", bundles: ["c", "a"] }]);
    expect(a).toMatchObject({
      loses: [],
      patches: [{ type: "json", name: "items", path: "data/items.json.patch" }],
    });
    expect([a.overridesNothing, c.patches.length]).toEqual([false, 1]);
  });

  test("shows an item that is lost because a later mod sets the whole list", async () => {
    const append = patch('[{ "op": "add", "path": "/bow/range/-", "value": 3 }]');
    const set = { "data/items.json.patch": '{ "bow": { "range": [] } }' };
    expect((await report({ a: append, b: set })).keys).toMatchObject([{ key: "/bow/range" }]);
    expect((await report({ a: set, b: append })).keys).toEqual([]);
  });

  test("shows a patch that a whole file hides, and a file that another format replaces", async () => {
    const { a, c } = await report({
      a: { "data/items.json.patch": "{}" },
      b: { "data/items.json": "{}" },
      c: { "snd/footstep.ogg": wav },
    });
    expect(a).toMatchObject({ hidden: true, loses: [{ name: "items", winner: "b" }], patches: [] });
    expect(c.wins).toMatchObject([{ name: "footstep", loser: "base" }]);
  });

  test("sees no conflict between READMEs", async () => {
    const { a, b } = await report({
      a: { "readme.txt": "", ...step },
      b: { "readme.txt": "", "new.txt": "" },
    });
    expect([a.loses, b.wins]).toEqual([[], []]);
  });
});
