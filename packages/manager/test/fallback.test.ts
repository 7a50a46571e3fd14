import { LoadoutError, Resource } from "@loadout/manager";
import { makePng } from "@loadout/testing/media";
import { expect, test } from "vitest";
import { folder, setUp, things } from "./support.ts";

const patches = (count) =>
  Array.from({ length: count }, (_, i) =>
    folder(`m${i}`, { manifest: "items: p.json json merge", "p.json": `{"k${i}":1}` }),
  );

test("a broken base under many patches is read once, and no patch is blamed", async () => {
  const { manager, log } = setUp();
  const base = folder("base", { "items.json": "{ oops" });
  await manager.register(base);
  await manager.registerMods(patches(12));
  await expect(manager.get("json", "items")).rejects.toThrow('base, "items.json"');
  expect([base.reads.length, log.warnings]).toEqual([1, []]);
});

test("patches apply without the broken mod below them", async () => {
  const { manager, log } = setUp();
  await manager.registerMods([folder("broken", { "items.json": "{ oops" }), ...patches(2)]);
  expect((await manager.get("json", "items")).data).toEqual({ k0: 1, k1: 1 });
  expect(log.warnings.map(({ message }) => message)).toEqual([expect.stringContaining("without broken")]);
});

test("a good mod stays when a bad one that read its file is left out", async () => {
  const { manager, log } = setUp();
  await manager.register(folder("base", { "a.thing": "read:x read:y", x: "x0", y: "y0" }));
  await manager.registerMods([
    folder("broken", { "a.thing": "read:x read:y bad" }),
    folder("good", { y: "y1" }),
  ]);
  expect((await manager.get("thing", "a")).data.parts).toEqual(["x0", "y1"]);
  expect(log.warnings.map(({ message }) => message)).toEqual([expect.stringContaining("without broken")]);
});

test("a mod's image that has the wrong shape for the base's atlas is left out", async () => {
  const { manager, log } = setUp();
  const atlas = JSON.stringify({
    frames: { a: { frame: { x: 32, y: 32, w: 32, h: 32 } } },
    meta: { image: "t.png" },
  });
  await manager.register(
    folder("base", { manifest: "tiles: t.json sheet", "t.json": atlas, "t.png": makePng(64, 64) }),
  );
  await manager.registerMods([folder("mod", { "t.png": makePng(16, 12) })]);
  expect((await manager.get("sheet", "tiles")).bundle).toBe("base");
  expect(log.warnings.map(({ message }) => message)).toEqual([expect.stringContaining("without mod")]);
});

test("after a failed read the game goes on, and the mod wins the next time", async () => {
  const { manager } = setUp();
  const mod = things("mod", { a: "" });
  await manager.register(things("base", { a: "" }));
  await manager.registerMods([mod]);
  mod.failNext.add("a.thing");
  expect((await manager.get("thing", "a")).bundle).toBe("base");
  expect((await manager.get("thing", "a")).bundle).toBe("mod");
});

test("a decoder that the machine cannot load is not blamed on the mod, and is tried again", async () => {
  const { manager, log } = setUp();
  const failures = [new LoadoutError("io", "too many open files")];
  manager.define("clip", {
    extensions: ["clip"],
    load: (file) => (failures.length > 0 ? Promise.reject(failures.pop()) : new Resource(file, 0, 1)),
  });
  await manager.register(folder("base", { "a.clip": "" }));
  await manager.registerMods([folder("mod", { "a.clip": "" })]);
  await expect(manager.get("clip", "a")).rejects.toMatchObject({ code: "io", bundle: undefined });
  expect([(await manager.get("clip", "a")).bundle, log.warnings]).toEqual(["mod", []]);
});
