import { Resource } from "@loadout/manager";
import { expect, test } from "vitest";
import { folder, gate, settle, setUp, things } from "./support.ts";

test.each(["load", "evict"])("a %s listener may release a scope", async (event) => {
  const { manager, log } = setUp({ budget: 30 });
  await manager.register(things("base", Object.fromEntries([..."abcxdefghijk"].map((name) => [name, ""]))));
  for (const name of "abc") await manager.get("thing", name);
  const scope = manager.scope();
  manager.once(event, () => scope.release());
  await expect(scope.hold("thing", "x")).rejects.toMatchObject({ code: "closed" });
  for (const name of "dxefghijk") await manager.get("thing", name);
  expect(log.evicted.join("")).toBe("abcdxefgh");
});

test("a mod that is switched off and on during a load still reaches its dependants", async () => {
  const [readMiddle, readLeaf] = [gate(), gate()];
  const { manager } = setUp();
  const gates = { "middle.thing": readMiddle, "leaf.thing": readLeaf };
  await manager.register(things("base", { top: "get:middle", middle: "get:leaf", leaf: "base" }, gates));
  const middle = manager.get("thing", "middle");
  await readMiddle.reached;
  await manager.register(things("mod", { leaf: "mod" }), { priority: 1 });
  readMiddle.open();
  await readLeaf.reached;
  await manager.setEnabled("mod", false);
  const top = manager.get("thing", "top");
  await settle();
  readLeaf.open();
  await Promise.all([middle, top]);
  const handle = await manager.scope().hold("thing", "top");
  await manager.setEnabled("mod", true);
  expect(handle.current.data.parts[0].data.parts[0].bundle).toBe("mod");
});

test("a load that fails just as it is abandoned lets go of its dependencies", async () => {
  for (let ticks = 0; ticks < 12; ticks++) {
    const decodeGate = gate();
    const { manager } = setUp({}, { decodeGate });
    await manager.register(things("base", { parent: "get:part gate bad", part: "" }));
    const scope = manager.scope();
    scope.hold("thing", "parent").catch(() => {});
    await decodeGate.reached;
    decodeGate.open();
    for (let i = 0; i < ticks; i++) await null;
    scope.release();
    await settle();
    expect(manager.cached()).toMatchObject([{ name: "part", holders: [] }]);
  }
});

test("a cancelled registration does not wait for a slow one before it", async () => {
  const { manager } = setUp();
  manager.register(things("slow", {}, { list: gate() })).catch(() => {});
  const [stop, quick] = [new AbortController(), things("quick", {})];
  const registering = manager.register(quick, stop);
  await settle();
  stop.abort();
  await expect(registering).rejects.toMatchObject({ name: "AbortError" });
  expect(quick.closed).toBe(1);
});

test("a scope's preload takes over from the last scene while a registration is pending", async () => {
  const { manager, log } = setUp({ budget: 15 });
  await manager.register(things("base", { x: "", y: "" }));
  const first = manager.scope();
  await first.preload();
  void manager.register(things("more", { z: "" }));
  first.release();
  await manager.scope().preload({ prefix: "x" });
  expect(log.loaded).toEqual(["x", "y"]);
});

test("a type that is defined late unwraps a pack as an early one does", async () => {
  const { manager } = setUp();
  await manager.register(folder("base", { manifest: "one: maps/1.map map", "maps/1.map": "" }));
  await manager.register(folder("mod", { "My Mod/one.map": "" }), { priority: 1 });
  manager.define("map", { extensions: ["map"], load: (file) => new Resource(file, 0, 1) });
  expect((await manager.get("map", "one")).bundle).toBe("mod");
});

test("a tie that was made while a bundle was off warns when it is switched on", async () => {
  const { manager, log } = setUp();
  await manager.register(things("base", { a: "" }));
  await manager.register(things("mod", { a: "" }), { priority: 1 });
  await Promise.all([
    manager.setEnabled("mod", false),
    manager.setPriority("mod", 0),
    manager.setEnabled("mod", true),
  ]);
  expect(log.warnings.map(({ code }) => code)).toEqual(["conflict"]);
});
