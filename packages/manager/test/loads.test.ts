import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Manager, openBundle, Resource } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { serveFolders, tempFolder } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { afterEach, describe, expect, test, vi } from "vitest";
import { folder, gate, settle, setUp, things } from "./support.ts";

afterEach(() => vi.useRealTimers());

const numbered = (count, make) => Object.fromEntries(Array.from({ length: count }, (_, i) => make(i)));
const membersOf = (object) => {
  const inherited = Object.getPrototypeOf(object) === Object.prototype ? {} : Object.getPrototypeOf(object);
  return [...Object.keys(object), ...Object.getOwnPropertyNames(inherited)]
    .filter((it) => it !== "constructor")
    .sort();
};

describe("a mod's sheet that names a text file of the base as its image", () => {
  const mod = () => folder("mod", { "s.sheet": "@image notes.txt\n@grid 1 1" });

  test("gives one warning, and then the layer below", async () => {
    const { manager, log } = setUp();
    await manager.register(
      folder("base", { "notes.txt": "hello", "s.sheet": "@grid 1 1", "s.png": makePng(2, 2) }),
    );
    await manager.register(mod(), { priority: 1, fallback: true });
    expect((await manager.get("sheet", "s")).bundle).toBe("base");
    expect(log.warnings).toMatchObject([{ bundle: "mod", message: expect.stringContaining("notes.txt") }]);
  });

  test("gives an error that names the mod, if nothing is below", async () => {
    const { manager } = setUp();
    await manager.register(folder("base", { "notes.txt": "hello" }));
    await manager.register(mod(), { priority: 1, fallback: true });
    await expect(manager.get("sheet", "s")).rejects.toMatchObject({ bundle: "mod", path: "s.sheet" });
  });
});

test.each([
  [16, "sheet"],
  [160, "text"],
])("%i loaders that await manager.get of a %s each end with no timer", async (count, type) => {
  const { manager } = setUp();
  manager.define("level", {
    extensions: ["level"],
    load: async (file) => new Resource(file, await manager.get(type, file.name), 1),
  });
  const own = { sheet: ["sheet", "@image shared.png\n@grid 1 1"], text: ["txt", ""] }[type];
  await manager.register(
    folder("base", {
      ...numbered(count, (i) => [`${i}.level`, ""]),
      ...numbered(count, (i) => [`${i}.${own[0]}`, own[1]]),
      "shared.png": makePng(1, 1),
    }),
  );
  vi.useFakeTimers({ toFake: ["setTimeout", "setInterval"] });
  const levels = await Promise.all(Array.from({ length: count }, (_, i) => manager.get("level", `${i}`)));
  expect(levels.map(({ data }) => data.type)).toEqual(Array(count).fill(type));
});

test("a loader may await a change of the stack while its handle reloads", async () => {
  const { manager } = setUp();
  manager.define("level", {
    extensions: ["level"],
    async load(file) {
      await manager.register(things(`for ${file.bundle}`, { [file.bundle]: "" }));
      return new Resource(file, 0, 1);
    },
  });
  await manager.register(folder("base", { "a.level": "" }));
  const handle = await manager.scope().hold("level", "a");
  await manager.register(folder("mod", { "a.level": "" }), { priority: 1 });
  expect(handle.current.bundle).toBe("mod");
});

test("after a preload of loaders that never end is cancelled, later preloads run", async () => {
  const decodeGate = gate();
  const { manager } = setUp({}, { decodeGate });
  await manager.register(
    things(
      "base",
      numbered(80, (i) => (i < 40 ? [`stuck${i}`, "gate"] : [`free${i}`, ""])),
    ),
  );
  const stop = new AbortController();
  const stuck = manager.preload({ prefix: "stuck" }, stop);
  await decodeGate.reached;
  stop.abort();
  await expect(stuck).rejects.toMatchObject({ name: "AbortError" });
  await manager.preload({ prefix: "free" });
  expect(manager.cached()).toHaveLength(40);
});

describe("while one handle's reload is slow", () => {
  async function reloading(signal) {
    const read = gate();
    const { manager, log } = setUp();
    await manager.register(things("base", { a: "", b: "" }));
    const [a, b] = await Promise.all([..."ab"].map((name) => manager.scope().hold("thing", name)));
    const slow = manager.register(things("slow", { a: "" }, { "a.thing": read }), { priority: 1, signal });
    await read.reached;
    return { manager, log, read, slow, a, b };
  }

  test("another change waits only for its own handles", async () => {
    const { manager, read, slow, a, b } = await reloading();
    await manager.register(things("quick", { b: "" }), { priority: 2 });
    expect([a.current.bundle, b.current.bundle]).toEqual(["base", "quick"]);
    read.open();
    await slow;
    expect(a.current.bundle).toBe("slow");
  });

  test("the change's signal ends the wait, and the handle still follows", async () => {
    const stop = new AbortController();
    const { log, read, slow, a } = await reloading(stop.signal);
    stop.abort();
    expect([(await slow).name, a.current.bundle]).toEqual(["slow", "base"]);
    read.open();
    await settle();
    expect([a.current.bundle, log.changed]).toEqual(["slow", expect.arrayContaining(["thing a"])]);
  });
});

describe("a silent host", () => {
  const silent = (list) => things("silent", { a: "" }, { list });

  test("holds up nothing while openBundle or a background registerMods waits for it", async () => {
    const list = gate();
    const { manager } = setUp();
    await manager.register(things("base", { a: "" }));
    const opened = openBundle(silent(list)).then((it) => manager.register(it, { priority: 200 }));
    const mods = manager.registerMods([things("mod", { a: "" }, { list })], { background: true });
    expect((await manager.get("thing", "a")).bundle).toBe("base");
    list.open();
    await Promise.all([opened, mods]);
    expect(manager.which("thing", "a")).toEqual(["silent", "mod", "base"]);
  });

  test.each(["register", "registerMods"])("is named in a warning when %s makes a get wait", async (call) => {
    const list = gate();
    const { manager, log } = setUp();
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    void (call === "register" ? manager.register(silent(list)) : manager.registerMods([silent(list)]));
    await list.reached;
    await vi.advanceTimersByTimeAsync(60_000);
    expect(log.warnings).toEqual([]);
    const waiting = manager.get("thing", "a");
    await vi.advanceTimersByTimeAsync(60_000);
    expect(log.warnings.map(({ message }) => message)).toEqual([
      expect.stringContaining("for silent to open"),
    ]);
    list.open();
    await waiting;
  });
});

describe("a bundle from openBundle", () => {
  test("counts in the budget once it is registered, and closes with the manager", async () => {
    const files = tempFolder({ "a.txt": "x".repeat(100_000) });
    const archive = execFileSync("tar", ["czf", "-", "-C", files, "."]);
    const { manager } = setUp();
    const bundle = await openBundle(archive, { name: "base" });
    expect(await manager.register(bundle)).toBe(bundle);
    expect(manager.stats().archives).toBeGreaterThan(100_000);
    await expect(new Manager().register(bundle)).rejects.toMatchObject({ code: "bad-argument" });
    await manager.close();
    expect(manager.stats().used).toBe(0);
    await expect(bundle.read("a.txt")).rejects.toMatchObject({ code: "closed" });
  });

  test("stays open when its registration fails, and is refused once it is closed", async () => {
    const { manager } = setUp();
    await manager.register(things("base", { a: "" }));
    const bundle = await openBundle(things("base", { b: "b" }));
    await expect(manager.register(bundle)).rejects.toMatchObject({ code: "conflict" });
    expect(await bundle.read("b.thing")).toHaveLength(1);
    await bundle.close();
    await expect(manager.register(bundle, { replace: true })).rejects.toMatchObject({ code: "closed" });
    expect(manager.has("thing", "a")).toBe(true);
  });
});

test("a read that is refused at once rejects the first get of a tick", async () => {
  const manager = new Manager({ limits: { resourceBytes: 2 } });
  await manager.register(tempFolder({ "a.txt": "long" }));
  await settle();
  await expect(manager.get("text", "a")).rejects.toMatchObject({ code: "limit" });
  await manager.close();
});

test("stats between a release and the next hold evicts nothing", async () => {
  const { manager, log } = setUp({ budget: 5 });
  await manager.register(things("base", { a: "" }));
  const town = manager.scope();
  await town.hold("thing", "a");
  town.release();
  expect(manager.stats().used).toBe(10);
  await manager.scope().hold("thing", "a");
  expect([log.loaded, log.disposed]).toEqual([["a"], []]);
});

test("bundles, scopes and handles show only what is documented", async () => {
  const site = tempFolder();
  await pack([{ path: "a.txt", data: "a" }], join(site, "base.tgz"));
  const server = await serveFolders([site]);
  try {
    const { manager } = setUp();
    const bundle = await manager.register(new URL("base.tgz?token=secret", server.url));
    expect(JSON.parse(JSON.stringify(bundle))).toEqual({
      name: "base",
      priority: 0,
      location: new URL("base.tgz", server.url).href,
      metadata: { requires: [], after: [], conflicts: [] },
      enabled: true,
    });
    const scope = manager.scope();
    expect([bundle, scope, await scope.hold("text", "a")].map((it) => membersOf(it).join(" "))).toEqual([
      "close enabled entries files find location metadata name priority read verify",
      "hold preload release",
      "current name release type",
    ]);
  } finally {
    await server.close();
  }
});

test("close on a registered bundle is the same as unregister", async () => {
  const { manager } = setUp();
  const source = things("mod", { a: "" });
  const bundle = await manager.register(source);
  await Promise.all([bundle.close(), bundle.close()]);
  expect([manager.has("thing", "a"), manager.bundles(), source.closed]).toEqual([false, [], 1]);
});

test("what the platform keeps counts from get until close, however small the budget is", async () => {
  const { manager, log } = setUp({ budget: 15 }, { lingers: true });
  await manager.register(things("base", { font: "", held: "" }));
  await manager.get("thing", "font");
  (await manager.scope().hold("thing", "held")).release();
  await manager.unregister("base");
  expect([manager.stats().used, log.disposed]).toEqual([10, ["held"]]);
  await manager.close();
  expect(log.disposed).toEqual(["held", "font"]);
});
