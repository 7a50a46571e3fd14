import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { describeWithProgram, tempFolder } from "@loadout/testing";
import { expect, test } from "vitest";
import { folder, gate, settle, setUp, things } from "./support.ts";

const numbered = (count, script = () => "") =>
  Object.fromEntries(Array.from({ length: count }, (_, i) => [`n${i}`, script(i)]));

test("eviction takes the least recently used, and a peek is a use", async () => {
  const { manager, log } = setUp({ budget: 30 });
  await manager.register(things("base", { a: "", b: "", c: "", d: "", e: "" }));
  for (const name of "abc") await manager.get("thing", name);
  manager.peek("thing", "a");
  for (const name of "dae") await manager.get("thing", name);
  expect(log.evicted).toEqual(["b", "c"]);
  expect(manager.peek("thing", "b")).toBeUndefined();
  expect(manager.stats()).toMatchObject({ used: 30, budget: 30, hits: 2, misses: 5, evictions: 2 });
});

test("scopes, dependants and playing audio hold", async () => {
  const { manager, log } = setUp({ budget: 40 });
  await manager.register(things("base", { held: "get:part", part: "", song: "", ...numbered(3) }));
  await manager.scope("level").hold("thing", "held");
  const stop = (await manager.get("thing", "song")).retain();
  await manager.get("thing", "n0");
  await manager.get("thing", "n1");
  expect(log.evicted).toEqual(["n0"]);
  expect(manager.cached().map(({ name, holders }) => [name, ...holders].join())).toEqual([
    "part,thing held",
    "held,level",
    "song",
    "n1",
  ]);
  stop();
  await manager.get("thing", "n2");
  await manager.get("thing", "n0");
  expect(log.evicted).toEqual(["n0", "n1", "song"]);
});

test.each(["huge", "parent"])(
  "an unheld resource larger than the budget evicts nothing (%s)",
  async (name) => {
    const { manager, log } = setUp({ budget: 30 });
    await manager.register(things("base", { a: "", huge: "size:31", parent: "get:huge" }));
    await manager.get("thing", "a");
    expect((await manager.get("thing", name)).name).toBe(name);
    expect(manager.peek("thing", name)).toBeUndefined();
    expect(manager.stats().used).toBe(10);
    expect(log).toMatchObject({ evicted: [], disposed: [], warnings: [] });
  },
);

test("close disposes of what is cached once, dependants first, and ends everything", async () => {
  const read = gate();
  const { manager, log } = setUp();
  const base = things("base", { part: "", whole: "get:part", held: "", slow: "" }, { "slow.thing": read });
  await manager.register(base);
  await manager.get("thing", "part");
  await manager.get("thing", "whole");
  const handle = await manager.scope().hold("thing", "held");
  const pending = Promise.allSettled([
    manager.get("thing", "slow"),
    manager.register(things("late", {}, { list: gate() })),
  ]);
  await Promise.all([manager.close(), manager.close()]);
  expect((await pending).map(({ reason }) => reason.code)).toEqual(["closed", "closed"]);
  expect([log.disposed, base.closed, manager.stats().used]).toEqual([["whole", "held", "part"], 1, 0]);
  expect(() => handle.current).toThrow("released");
  await expect(manager.get("thing", "part")).rejects.toMatchObject({ code: "closed" });
  await expect(manager.register(things("more", {}))).rejects.toMatchObject({ code: "closed" });
});

test("a handle throws after the end of a using block", async () => {
  const { manager } = setUp();
  await manager.register(things("base", { x: "" }));
  const use = async () => {
    using scope = manager.scope();
    return await scope.hold("thing", "x");
  };
  const handle = await use();
  expect(() => handle.current).toThrow("released");
});

test("get and peek refuse a scope-only type", async () => {
  const { manager } = setUp({}, { scopeOnly: true });
  await manager.register(things("base", { x: "" }));
  await manager.scope().hold("thing", "x");
  await expect(manager.get("thing", "x")).rejects.toThrow("scope.hold");
  expect(() => manager.peek("thing", "x")).toThrow("scope.hold");
});

test("loads in flight are bounded, and those that await a dependency give up their place", async () => {
  const read = gate();
  const { manager } = setUp();
  const gates = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`n${i + 50}.thing`, read]));
  const base = things("base", { ...numbered(100, (i) => (i < 50 ? `get:n${i + 50}` : "")) }, gates);
  await manager.register(base);
  const all = Promise.all(Array.from({ length: 50 }, (_, i) => manager.get("thing", `n${i}`)));
  await settle();
  expect(base.reads.filter((path) => Number.parseInt(path.slice(1), 10) >= 50)).toHaveLength(16);
  read.open();
  expect(await all).toHaveLength(50);
});

test("loads in flight are bounded in bytes", async () => {
  const read = gate();
  const { manager } = setUp();
  const large = { ...folder("base", {}), reads: 0 };
  large.list = async () => ["a", "b", "c"].map((path) => ({ path, size: 10 * 2 ** 20 }));
  large.read = async () => {
    large.reads++;
    await read.pass();
    return new Uint8Array(1);
  };
  await manager.register(large);
  const all = Promise.all([..."abc"].map((name) => manager.get("bytes", name)));
  await settle();
  expect(large.reads).toBe(1);
  read.open();
  await all;
});

test("a get goes ahead of a preload whose loads are all stuck", async () => {
  const stuck = gate();
  const { manager } = setUp();
  const gates = Object.fromEntries(Array.from({ length: 16 }, (_, i) => [`n${i}.thing`, stuck]));
  await manager.register(things("base", numbered(100), gates));
  const preloading = manager.preload({ type: "thing" });
  await settle();
  expect((await Promise.all(["n20", "n99"].map((name) => manager.get("thing", name)))).length).toBe(2);
  stuck.open();
  await preloading;
});

test("a preload selects by type, bundle and prefix, and a scope holds what it loads", async () => {
  const { manager, log } = setUp({ budget: 0 });
  await manager.register(folder("base", { "cave/a.thing": "", "cave/b.txt": "", "town/c.thing": "" }));
  await manager.register(things("mod", { "cave/d": "" }), { priority: 1 });
  await manager.scope().preload({ type: "thing", prefix: "Cave/" });
  expect([log.loaded, log.disposed]).toEqual([["cave/a", "cave/d"], []]);
  await manager.scope().preload({ bundle: "base" });
  expect(
    manager
      .cached()
      .map(({ name }) => name)
      .sort(),
  ).toEqual(["cave/a", "cave/b", "cave/d", "town/c"]);
  await expect(manager.preload({ bundle: "bsae" })).rejects.toThrow('Did you mean "base"?');
});

test("a size that is no number is refused, from a loader and as a budget", async () => {
  const { manager } = setUp();
  await manager.register(things("base", { x: "size:many" }));
  await expect(manager.get("thing", "x")).rejects.toThrow("size is a number");
  expect(() => new Manager({ budget: Number.NaN })).toThrow("budget must be a number");
});

test("cached blocks count in used, and stay inside a tiny budget", async () => {
  const path = join(tempFolder(), "base.tgz");
  await pack(
    Object.keys(numbered(200)).map((name) => ({ path: `${name}.thing`, data: name })),
    path,
  );
  for (const budget of [25, 2 ** 24]) {
    const { manager } = setUp({ budget });
    await manager.register(path);
    for (const name of ["n1", "n100"]) await manager.get("thing", name);
    const { used, archives } = manager.stats();
    expect([used - archives, archives > 0]).toEqual([20, budget > 25]);
  }
});

describeWithProgram("tar", "an archive that cannot be read by range", () => {
  test("is kept in a quarter of the budget, and spills past that", async () => {
    const source = tempFolder({ "a.bin": "a".repeat(300_000) });
    const path = join(tempFolder(), "base.tar.gz");
    execFileSync("tar", ["czf", path, "-C", source, "."]);
    const { manager } = setUp({ budget: 2 ** 21 });
    await manager.register(path, { name: "kept" });
    const { used } = manager.stats();
    expect(used).toBeGreaterThan(300_000);
    await manager.register(path, { name: "spilled", priority: 1 });
    expect(manager.stats().used).toBe(used);
    expect((await manager.get("bytes", "a.bin")).data.every((byte) => byte === 97)).toBe(true);
    await manager.unregister("kept");
    expect(manager.stats().used).toBe(300_000);
  });
});
