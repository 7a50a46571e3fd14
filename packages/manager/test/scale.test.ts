import { Resource } from "@loadout/manager";
import { expect, test } from "vitest";
import { folder, setUp, things } from "./support.ts";

const range = (count) => Array.from({ length: count }, (_, i) => i);

test("tiny resources are evicted when their bookkeeping passes 4 MiB", async () => {
  const { manager } = setUp({ budget: 2 ** 20 });
  await manager.register(folder("base", Object.fromEntries(range(12_000).map((i) => [`${i}.txt`, "x"]))));
  const empty = manager.stats().indexes;
  await manager.preload();
  const { used, indexes, evictions } = manager.stats();
  expect([used, evictions > 0]).toEqual([12_000 - evictions, true]);
  expect(indexes - empty).toBeLessThanOrEqual(4 * 2 ** 20);
});

test("each of 500 tied bundles raises one warning", async () => {
  const { manager, log } = setUp();
  await Promise.all(range(500).map((i) => manager.register(things(`b${i}`, { a: "" }))));
  expect(log.warnings).toHaveLength(499);
});

const chain = (line, content) =>
  range(5000).map((i) => folder(`m${i}`, { manifest: `a: file ${line} merge`, file: content(i) }));

test("5,000 patches make one resource, and each is read once", async () => {
  const { manager } = setUp();
  const mods = chain("json", (i) => `{"k${i}":1}`);
  await manager.registerMods(mods);
  expect(Object.keys((await manager.get("json", "a")).data)).toHaveLength(5000);
  expect([manager.cached().length, mods.every(({ reads }) => reads.length === 1)]).toEqual([1, true]);
});

test("a chain of 5,000 layers of a game's own type loads, is reported and is freed", async () => {
  const { manager } = setUp();
  let disposed = 0;
  manager.define("sum", {
    extensions: [],
    load: async (file) => new Resource(file, 1 + ((await file.getBelow())?.data ?? 0), 1),
    dispose: () => disposed++,
  });
  await manager.registerMods(chain("sum", () => ""));
  expect((await manager.scope().hold("sum", "a")).current.data).toBe(5000);
  expect(manager.cached()).toMatchObject([{ name: "a", size: 5000 }]);
  await manager.close();
  expect(disposed).toBe(5000);
});

test("a game that probes for many missing names gets suggestions for the first only", async () => {
  const { manager } = setUp();
  await manager.register(folder("base", Object.fromEntries(range(5000).map((i) => [`item${i}.txt`, ""]))));
  const messages = await Promise.all(range(1000).map((i) => manager.get("text", `iten${i}`).catch(String)));
  expect([messages[0], messages[999]].map((it) => it.includes("Did you mean"))).toEqual([true, false]);
  expect(messages[999]).toContain('no text named "iten999" in base');
});

test("a mod is kept to tighter limits than the game, each an option", async () => {
  for (const [modLimits, winner] of [
    [undefined, "base"],
    [{ resourceBytes: 2 ** 30 }, "mod"],
  ]) {
    const { manager, log } = setUp({ modLimits, budget: 2 ** 30 });
    const large = { a: `size:${300 * 2 ** 20}` };
    await manager.register(things("base", large));
    await manager.registerMods([things("mod", large)]);
    expect((await manager.get("thing", "a")).bundle).toBe(winner);
    expect(log.warnings.map(String).join().includes("modLimits.resourceBytes")).toBe(!modLimits);
  }
});
