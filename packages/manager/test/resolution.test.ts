import { Priority } from "@loadout/manager";
import { describe, expect, test } from "vitest";
import { folder, gate, settle, setUp, things } from "./support.ts";

const textOf = async (manager, name) => (await manager.get("thing", name)).data.text;

describe("priority", () => {
  test("a tie goes to the first call, however late it arrives, with one warning", async () => {
    const list = gate();
    const { manager, log } = setUp();
    const slow = manager.register(things("slow", { x: "slow", y: "" }, { list }));
    const quick = manager.register(things("quick", { x: "quick", y: "" }));
    const early = textOf(manager, "x");
    await settle();
    expect(manager.has("thing", "x")).toBe(false);
    list.open();
    await Promise.all([slow, quick, manager.register(things("apart", { z: "" }))]);
    expect(await early).toBe("slow");
    expect(manager.which("thing", "x")).toEqual(["slow", "quick"]);
    expect(log.warnings.map(({ message }) => message)).toEqual([
      expect.stringMatching(/slow and quick.*Priority\.User/),
    ]);
  });

  test("a get answers for the stack as it was called, between two changes", async () => {
    const { manager } = setUp();
    void manager.register(things("base", { x: "base" }));
    const answers = [textOf(manager, "x")];
    void manager.register(things("mod", { x: "mod" }), { priority: Priority.User });
    answers.push(textOf(manager, "x"));
    void manager.setPriority("mod", -1);
    answers.push(textOf(manager, "x"));
    void manager.unregister("base");
    answers.push(textOf(manager, "x"));
    expect(await Promise.all(answers)).toEqual(["base", "mod", "base", "mod"]);
  });

  test("a background registration delays nothing, and keeps its place in a tie", async () => {
    const list = gate();
    const { manager } = setUp();
    const late = manager.register(things("late", { x: "late" }, { list }), { background: true });
    await manager.register(things("base", { x: "base" }));
    expect(await textOf(manager, "x")).toBe("base");
    list.open();
    await late;
    expect(await textOf(manager, "x")).toBe("late");
  });

  test("a name in use is refused and closed, unless it replaces the bundle in one change", async () => {
    const { manager, log } = setUp();
    const [first, refused] = [things("base", { x: "1" }), things("base", { x: "2" })];
    await manager.register(first);
    const handle = await manager.scope().hold("thing", "x");
    await expect(manager.register(refused)).rejects.toMatchObject({ code: "conflict" });
    expect([first.closed, refused.closed, handle.current.data.text]).toEqual([0, 1, "1"]);
    await manager.register(things("base", { x: "3" }), { replace: true });
    expect([first.closed, handle.current.data.text, log.warnings]).toEqual([1, "3", []]);
  });

  test("a registration that fails or is cancelled changes nothing and holds nothing up", async () => {
    const list = gate();
    const { manager } = setUp();
    await manager.register(things("base", { x: "base" }));
    const stop = new AbortController();
    const stuck = things("stuck", { x: "" }, { list });
    const results = Promise.allSettled([
      manager.register(folder("base", { manifest: "x: gone thing" }), { replace: true }),
      manager.register(stuck, { priority: 1, signal: stop.signal }),
      manager.register(things("odd", { x: "" }), { priority: Number.NaN }),
    ]);
    await list.reached;
    stop.abort();
    expect(await textOf(manager, "x")).toBe("base");
    expect(
      (await results).map(({ reason }) => (reason.name === "AbortError" ? reason.name : reason.code)),
    ).toEqual(["bad-manifest", "AbortError", "bad-argument"]);
    list.open();
    await settle();
    expect(stuck.closed).toBe(1);
  });

  test("a switched-off bundle keeps its place", async () => {
    const { manager } = setUp();
    await manager.register(things("first", { x: "first" }));
    await manager.register(things("second", { x: "second" }));
    await manager.setEnabled("first", false);
    expect(await textOf(manager, "x")).toBe("second");
    expect([manager.bundles().length, manager.bundles({ all: true }).length]).toEqual([1, 2]);
    await manager.setEnabled("first", true);
    expect(await textOf(manager, "x")).toBe("first");
  });
});

describe("names", () => {
  test("case, normal form and slashes do not count, and share one load", async () => {
    const { manager, log } = setUp();
    await manager.register(things("base", { "Snd/Café": "" }));
    const spellings = ["Snd/Café", "snd\\cafe\u0301", "./SND/CAFÉ"];
    expect(new Set(await Promise.all(spellings.map((name) => manager.get("THING", name)))).size).toBe(1);
    expect(manager.peek("Thing", "snd/café")).toBeDefined();
    expect(log.loaded).toEqual(["Snd/Café"]);
  });

  test("spelling chooses within a bundle, and never outranks priority", async () => {
    const { manager } = setUp();
    await manager.register(things("mod", { AB: "mod" }), { priority: 1 });
    await manager.register(things("base", { Ab: "upper", ab: "lower" }));
    const both = () => Promise.all([textOf(manager, "Ab"), textOf(manager, "ab")]);
    expect(await both()).toEqual(["mod", "mod"]);
    await manager.unregister("mod");
    expect(await both()).toEqual(["upper", "lower"]);
  });

  test("loose files are named without their extension, unless it is unknown or needed", async () => {
    const { manager } = setUp();
    const files = ["a.png", "a.jpg", "b.png", "b.json", "c.1.wav", "d.xyz", "e", ".png"];
    await manager.register(folder("base", Object.fromEntries(files.map((path) => [path, ""]))));
    const listed = manager.list().map(({ type, name }) => `${type} ${name}`);
    const names = [
      "image a",
      "image a.png",
      "image a.jpg",
      "image b",
      "json b",
      "sound c.1",
      "music c.1",
      "bytes d.xyz",
      "bytes e",
      "bytes .png",
    ];
    expect(listed.sort()).toEqual(names.sort());
    expect(manager.list().every(({ type, name }) => manager.has(type, name))).toBe(true);
    expect([manager.has("image", "a"), manager.has("image", "b.png"), manager.has("bytes", "d")]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test("a type that is defined late claims its files, and one that is unknown fails only when asked for", async () => {
    const { manager } = setUp();
    await manager.register(folder("base", { "one.lvl": "" }));
    await manager.register(folder("more", { manifest: "two: 2.dat level", "2.dat": "" }));
    await expect(manager.get("level", "two")).rejects.toMatchObject({ code: "unknown-type" });
    manager.define("level", { extensions: [".LVL"], load: (file) => ({ ...file, size: 1 }) });
    expect(manager.list("level").map(({ name }) => name)).toEqual(["one", "two"]);
  });

  test("a missing name suggests a near one, or another type", async () => {
    const { manager } = setUp();
    await manager.register(things("base", { footstep: "" }));
    await manager.register(things("quiet-steps", { other: "" }), { priority: 1 });
    await expect(manager.get("thing", "footsetp").catch(String)).resolves.toBe(
      'LoadoutError [not-found]: no thing named "footsetp" in base or quiet-steps. Did you mean "footstep"?',
    );
    await expect(manager.get("sound", "footstep")).rejects.toThrow("has the type thing");
  });
});

describe("override by path", () => {
  const base = () =>
    folder("base", {
      manifest: "x: data/x.bin thing",
      "data/x.bin": "read:data/part maybe:data/extra",
      "data/part": "base",
    });

  test("a loose pack replaces an entry's file, and which and bundle say so", async () => {
    const { manager, log } = setUp();
    await manager.register(base());
    log.changed.length = 0;
    await manager.register(folder("mod", { "DATA/x.bin": "mod" }), { priority: 1 });
    expect(await manager.get("thing", "x")).toMatchObject({ bundle: "mod", data: { text: "mod" } });
    expect(manager.which("thing", "x")).toEqual(["mod", "base"]);
    expect(log.changed).toContain("thing x");
  });

  test("every path that a loader tried is a dependency, misses included", async () => {
    const { manager } = setUp();
    await manager.register(base());
    const handle = await manager.scope().hold("thing", "x");
    await manager.register(folder("above", { "data/part": "above" }), { priority: 1 });
    expect(handle.current.data.parts).toEqual(["above"]);
    await manager.register(folder("below", { "data/extra": "below", "data/part": "below" }), {
      priority: -1,
    });
    expect(handle.current.data.parts).toEqual(["above", "below"]);
    await manager.setPriority("base", 5);
    expect(handle.current.data.parts).toEqual(["base", "below"]);
  });

  test("a name unwraps a mod's folder, but not a folder that the game really has", async () => {
    const { manager } = setUp();
    await manager.register(base());
    await manager.register(folder("stays", { "data/x.thing": "" }), { priority: 0.5 });
    await manager.register(folder("unwrapped", { "My Mod/x.thing": "" }), { priority: 1 });
    expect(manager.which("thing", "x")).toEqual(["unwrapped", "base"]);
  });

  test("a preload loads an overriding file once, under the name that the game uses", async () => {
    const { manager, log } = setUp();
    await manager.register(folder("base", { manifest: "x: data/y.thing thing", "data/y.thing": "" }));
    await manager.register(things("mod", { "data/y": "", new: "" }), { priority: 1 });
    await manager.preload();
    expect(log.loaded.sort()).toEqual(["new", "x"]);
  });

  test("a pack with entries overrides no path, and no loader reads outside the bundles", async () => {
    const { manager } = setUp();
    await manager.register(base());
    await manager.register(
      folder("mod", { manifest: "y: y thing", y: "read:../secret", "data/part": "mod" }),
      { priority: 1 },
    );
    expect((await manager.get("thing", "x")).data.parts).toEqual(["base"]);
    await expect(manager.get("thing", "y")).rejects.toThrow("leads outside the bundle");
  });
});

describe("a change", () => {
  test("moves handles, then fires change, then disposes of the replaced resource", async () => {
    const { manager, log } = setUp();
    await manager.register(things("base", { parent: "get:child", child: "old", other: "" }));
    const handle = await manager.scope().hold("thing", "parent");
    const seen = [];
    manager.on("change", ({ name }) =>
      seen.push([name, handle.current.data.parts[0].data.text, log.disposed.length]),
    );
    await manager.register(things("mod", { child: "new" }), { priority: 1 });
    expect(seen).toEqual([
      ["child", "new", 0],
      ["parent", "new", 0],
    ]);
    expect(log.disposed).toEqual(["parent", "child"]);
  });

  test("leaves a handle its resource when the name vanishes or the replacement fails, until a good one comes", async () => {
    const { manager, log } = setUp();
    await manager.register(things("base", { x: "old" }));
    const handle = await manager.scope().hold("thing", "x");
    await manager.unregister("base");
    await manager.register(things("broken", { x: "bad" }));
    expect([handle.current.data.text, log.disposed]).toEqual(["old", []]);
    expect(log.warnings.map(({ code }) => code)).toEqual(["not-found", "bad-resource"]);
    await manager.register(things("good", { x: "new" }), { priority: 1 });
    expect([handle.current.data.text, log.disposed]).toEqual(["new", ["x"]]);
  });

  test("lets an overtaken load finish from its own bundles, caches none of it, and then closes the source", async () => {
    const read = gate();
    const { manager } = setUp();
    await manager.register(things("base", { x: "base" }));
    const mod = folder("mod", { "x.thing": "read:part", part: "mod" }, { "x.thing": read });
    await manager.register(mod, { priority: 1 });
    const overtaken = manager.get("thing", "x");
    await read.reached;
    await manager.unregister("mod");
    expect([await textOf(manager, "x"), mod.closed]).toEqual(["base", 0]);
    read.open();
    expect((await overtaken).data.parts).toEqual(["mod"]);
    await settle();
    expect([manager.peek("thing", "x").bundle, mod.closed, manager.stats().used]).toEqual(["base", 1, 10]);
  });

  test("does not make a get, or the next change, wait for its reloads", async () => {
    const read = gate();
    const { manager, log } = setUp();
    await manager.register(things("base", { x: "base", y: "y" }));
    const handle = await manager.scope().hold("thing", "x");
    const registering = manager.register(things("mod", { x: "mod" }, { "x.thing": read }), { priority: 1 });
    expect(await textOf(manager, "y")).toBe("y");
    await Promise.all([manager.unregister("mod"), registering]);
    read.open();
    await settle();
    expect([handle.current.data.text, handle.current.data.disposals, log.warnings]).toEqual(["base", 0, []]);
  });
});

describe("a winner that cannot be decoded", () => {
  test("rejects and names the bundle", async () => {
    const { manager } = setUp();
    await manager.register(things("base", { x: "" }));
    await manager.register(things("mod", { x: "bad" }), { priority: 1 });
    await expect(manager.get("thing", "x")).rejects.toThrow(
      'mod, "x.thing": cannot load thing "x": it is bad',
    );
  });

  test("gives way to the next layer in a fallback bundle, also for a file that it only read", async () => {
    const { manager, log } = setUp();
    await manager.register(folder("base", { "x.thing": "base", "y.thing": "read:part", part: "base" }));
    await manager.register(folder("mod", { "x.thing": "bad", part: "bad", "z.thing": "bad" }), {
      priority: 2,
      fallback: true,
    });
    const handle = await manager.scope().hold("thing", "x");
    expect([handle.current.bundle, (await manager.get("thing", "y")).data.parts]).toEqual(["base", ["base"]]);
    expect(log.warnings.map(({ message }) => /without mod/.test(message))).toEqual([true, true]);
    await expect(manager.get("thing", "z")).rejects.toMatchObject({ code: "bad-resource" });
    await manager.register(things("between", { x: "between" }), { priority: 1 });
    expect(handle.current.bundle).toBe("between");
  });
});
