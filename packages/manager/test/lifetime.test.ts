import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Resource } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { tempFolder } from "@loadout/testing";
import { expect, test, vi } from "vitest";
import { gate, settle, setUp, things } from "./support.ts";

test.each([false, true])(
  "a scene takes over what the last released in the same tick (change pending: %s)",
  async (pending) => {
    const { manager, log } = setUp({ budget: 50 });
    await manager.register(things("base", { x: "size:100" }));
    const first = manager.scope();
    const { current } = await first.hold("thing", "x");
    const list = gate();
    if (pending) void manager.register(things("other", { y: "" }, { list }));
    first.release();
    const holding = manager.scope().hold("thing", "x");
    await settle();
    list.open();
    expect((await holding).current).toBe(current);
    expect(log).toMatchObject({ loaded: ["x"], disposed: [] });
  },
);

test("a scene takes over a load that the last scene began", async () => {
  const read = gate();
  const { manager } = setUp();
  const base = things("base", { x: "" }, { "x.thing": read });
  await manager.register(base);
  const first = manager.scope();
  const abandoned = first.hold("thing", "x").catch((error) => error.code);
  await read.reached;
  first.release();
  const holding = manager.scope().hold("thing", "x");
  read.open();
  await holding;
  expect(await abandoned).toBe("closed");
  expect(base.reads).toEqual(["x.thing"]);
});

test("evicting a font leaves the texture that the game holds untouched", async () => {
  const { manager, log } = setUp({ budget: 30 });
  await manager.register(things("base", { font: "get:texture", texture: "", big: "size:30" }));
  const scope = manager.scope();
  await scope.hold("thing", "font");
  const texture = await manager.get("thing", "texture");
  scope.release();
  await manager.get("thing", "big");
  expect(log).toMatchObject({ evicted: ["font", "texture"], disposed: ["font"] });
  expect(texture.data.disposals).toBe(0);
});

test("the dependencies of what get handed out are never disposed of", async () => {
  const { manager, log } = setUp({ budget: 30 });
  await manager.register(things("base", { font: "get:texture", texture: "", big: "size:30" }));
  await manager.get("thing", "font");
  await manager.get("thing", "big");
  await manager.unregister("base");
  expect(log).toMatchObject({ evicted: ["font", "texture"], disposed: [] });
});

test.each([0, 1, 2, 3, 4, 5])("a resource asked for %i ticks after its release is alive", async (ticks) => {
  for (const how of ["get", "hold"]) {
    const { manager } = setUp({ budget: 0 });
    await manager.register(things("base", { x: "" }));
    const scope = manager.scope();
    await scope.hold("thing", "x");
    scope.release();
    for (let i = 0; i < ticks; i++) await null;
    const resource =
      how === "get" ? await manager.get("thing", "x") : (await manager.scope().hold("thing", "x")).current;
    await settle();
    expect(resource.data.disposals).toBe(0);
  }
});

test("a dependency that is named twice is loaded once and disposed of once", async () => {
  const { manager, log } = setUp({ budget: 0 });
  await manager.register(things("base", { a: "get:b get:B", b: "" }));
  const scope = manager.scope();
  await scope.hold("thing", "a");
  scope.release();
  await settle();
  expect(log).toMatchObject({ loaded: ["b", "a"], disposed: ["a", "b"] });
});

test("resources that name each other give an error that shows the cycle", async () => {
  const { manager } = setUp();
  await manager.register(things("base", { a: "get:b", b: "get:a", self: "get:self" }));
  const results = await Promise.allSettled(["a", "b", "self"].map((name) => manager.get("thing", name)));
  expect(results.map(({ reason }) => reason.code)).toEqual(["cycle", "cycle", "cycle"]);
  expect(results[0].reason.message).toMatch(/thing "(a|b)" -> thing "(a|b)" -> thing "\1"/);
  expect(manager.stats().used).toBe(0);
});

test("a shared load goes on when one caller cancels, and stops when both have", async () => {
  const [readX, readY] = [gate(), gate()];
  const { manager, log } = setUp();
  const base = things("base", { x: "", y: "" }, { "x.thing": readX, "y.thing": readY });
  await manager.register(base);
  const [first, second] = [new AbortController(), new AbortController()];
  const x = [manager.get("thing", "x", first), manager.get("thing", "x")];
  const y = [manager.get("thing", "y", first), manager.get("thing", "y", second)];
  await readY.reached;
  first.abort();
  for (const left of [x[0], y[0]]) await expect(left).rejects.toMatchObject({ name: "AbortError" });
  expect(base.signals.map(({ aborted }) => aborted)).toEqual([false, false]);
  second.abort();
  await expect(y[1]).rejects.toMatchObject({ name: "AbortError" });
  expect(base.signals.map(({ aborted }) => aborted)).toEqual([false, true]);
  readX.open();
  readY.open();
  expect((await x[1]).name).toBe("x");
  await settle();
  expect(log.loaded).toEqual(["x"]);
});

test("loading needs no timer", async () => {
  const { manager } = setUp();
  vi.useFakeTimers();
  try {
    await manager.register(
      things("base", Object.fromEntries(Array.from({ length: 3000 }, (_, i) => [i, ""]))),
    );
    await manager.preload();
  } finally {
    vi.useRealTimers();
  }
  expect(manager.stats().used).toBe(30_000);
});

test("a scope that is released in the middle of a decode has the result disposed of once", async () => {
  const decodeGate = gate();
  const { manager, log } = setUp({}, { decodeGate });
  await manager.register(things("base", { x: "gate" }));
  const scope = manager.scope();
  const holding = scope.hold("thing", "x");
  await decodeGate.reached;
  scope.release();
  await expect(holding).rejects.toMatchObject({ code: "closed" });
  decodeGate.open();
  await settle();
  expect(manager.stats().used).toBe(0);
  await manager.close();
  expect(log.disposed).toEqual(["x"]);
});

test("scopes that hold twice the budget get one warning, and nothing is disposed of", async () => {
  const { manager, log } = setUp({ budget: 20 });
  await manager.register(things("base", { a: "", b: "", c: "", d: "" }));
  const scope = manager.scope();
  for (const name of "abcd") await scope.hold("thing", name);
  expect(log.warnings.map(({ code }) => code)).toEqual(["over-budget"]);
  expect(log.disposed).toEqual([]);
  scope.release();
  await settle();
  expect(manager.stats().used).toBe(20);
});

test("a failure reaches every waiter and is not cached", async () => {
  const { manager } = setUp();
  const base = things("base", { x: "" });
  await manager.register(base);
  base.failNext.add("x.thing");
  const results = await Promise.allSettled([manager.get("thing", "x"), manager.get("thing", "x")]);
  expect(results.map(({ reason }) => reason?.code)).toEqual(["io", "io"]);
  expect((await manager.get("thing", "x")).name).toBe("x");
});

test.each(["tgz", "tar", "zip", "pp"])(
  "a loader may detach its bytes, from a .%s in memory or on disk",
  async (format) => {
    const path = join(tempFolder(), `base.${format}`);
    const big = "x".repeat(100_000);
    await pack(
      [
        { path: "a.raw", data: "first" },
        { path: "b.raw", data: "second" },
        { path: "c.raw", data: big },
      ],
      path,
    );
    for (const source of [path, readFileSync(path)]) {
      const { manager } = setUp({ budget: 2 ** 20 });
      manager.define("raw", {
        extensions: ["raw"],
        load(file) {
          const moved = structuredClone(file.bytes.buffer, { transfer: [file.bytes.buffer] });
          return new Resource(file, new TextDecoder().decode(moved), 2 ** 21);
        },
      });
      await manager.register(source);
      const texts = [];
      for (const name of "abcabc") texts.push((await manager.get("raw", name)).data);
      expect(texts).toEqual(["first", "second", big, "first", "second", big]);
    }
  },
);

test("a preload of cached, failed and cancelled items rises to its total and lists the bad file", async () => {
  const read = gate();
  const { manager, log } = setUp();
  await manager.register(
    things("base", { cached: "1", bad: "bad", shared: "333", plain: "4444" }, { "shared.thing": read }),
  );
  await manager.get("thing", "cached");
  const stop = new AbortController();
  const cancelled = manager.get("thing", "shared", stop).catch(() => "cancelled");
  const steps = [];
  const names = ["cached", "bad", "shared", "plain", "missing"].map((name) => ({ type: "thing", name }));
  const preloading = manager
    .preload(names, { onProgress: (step) => steps.push(step) })
    .catch((error) => error);
  await settle();
  stop.abort();
  expect(await cancelled).toBe("cancelled");
  read.open();
  const error = await preloading;
  expect(error.code).toBe("preload-failed");
  expect(error.message).toMatch(/2 of 5 .*"missing".*"bad\.thing"/s);
  const loaded = steps.map((step) => step.loaded);
  expect(loaded).toEqual(loaded.toSorted((a, b) => a - b));
  expect(steps.filter(({ done }) => done === 5)).toEqual([{ loaded: 11, total: 11, done: 5, count: 5 }]);
  expect(log.loaded.sort()).toEqual(["cached", "plain", "shared"]);
});

test("a pack over a loaded resource gives the new one, then the old, and earlier holders stay valid", async () => {
  const { manager, log } = setUp();
  await manager.register(things("base", { x: "old", y: "" }));
  const first = await manager.get("thing", "x");
  const untouched = await manager.get("thing", "y");
  await manager.register(things("mod", { x: "new" }), { priority: 1 });
  const second = await manager.get("thing", "x");
  await manager.unregister("mod");
  const third = await manager.get("thing", "x");
  expect([first, second, third].map(({ data }) => data.text)).toEqual(["old", "new", "old"]);
  expect(manager.peek("thing", "y")).toBe(untouched);
  expect(log.disposed).toEqual([]);
});

test("a file that is overwritten while it is open never gives bytes of two versions", async () => {
  const path = join(tempFolder(), "base.tar");
  await pack([{ path: "a.thing", data: "old" }], path);
  const { manager } = setUp();
  await manager.register(path);
  writeFileSync(path, new Uint8Array(4096).fill(65));
  await expect(manager.get("thing", "a")).rejects.toMatchObject({ code: "changed" });
});
