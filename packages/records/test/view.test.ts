import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import { expect, onTestFinished, test } from "vitest";
import {
  createPlugin,
  MISC,
  pluginLoader,
  RecordView,
  StringTable,
  writePlugin,
  writeStrings,
} from "../src/index.ts";

const base = createPlugin({ name: "Base.esm" });
const cup = base.add(MISC, { editorId: "Cup", name: "Cup" });
const baseFiles = { "Base.esm": writePlugin(base) };

/** A plugin that gives the cup its own file name. */
function renaming(name, ...masters) {
  const mod = createPlugin({ name, masters: ["Base.esm", ...masters] });
  mod.override(cup).fields.name = name;
  return { [name]: writePlugin(mod) };
}

function setUp(options) {
  const manager = new Manager();
  onTestFinished(() => manager.close());
  const warnings = [];
  manager.on("warning", ({ message }) => warnings.push(message));
  const view = new RecordView(manager, options);
  return {
    manager,
    view,
    warnings,
    add: (name, priority, files, more) => manager.register(tempFolder(files), { name, priority, ...more }),
    cupName: async () => (await view.find("Cup", MISC))?.fields.name,
    order: async () => (await view.loadOrder()).plugins.map(({ name }) => name),
  };
}

test("plugin is a resource type, whose size is counted", async () => {
  const manager = new Manager().define("plugin", pluginLoader());
  await manager.register(tempFolder(baseFiles));
  const resource = await manager.get("plugin", "Base");
  expect(resource.data.find("Cup").key).toBe("Base.esm:000800");
  expect(manager.stats().used).toBeGreaterThan(baseFiles["Base.esm"].length);
  await manager.close();
});

test("the winner follows every kind of stack change", async () => {
  const { manager, view, add, cupName } = setUp();
  expect(await cupName()).toBeUndefined();
  await add("base", 0, baseFiles);
  expect(await cupName()).toBe("Cup");
  await add("a", 200, renaming("A.esp"));
  await add("b", 100, renaming("B.esp"));
  expect(await cupName()).toBe("A.esp");
  expect((await view.chain("Cup")).map(({ record, changed }) => [record.plugin.name, ...changed])).toEqual([
    ["Base.esm"],
    ["B.esp", "name"],
    ["A.esp", "name"],
  ]);
  expect(await view.loadOrder()).toBe(await view.loadOrder());
  await manager.setPriority("b", 300);
  expect(await cupName()).toBe("B.esp");
  await add("b", 300, renaming("C.esp"), { replace: true });
  expect(await cupName()).toBe("C.esp");
  await manager.setEnabled("b", false);
  expect(await cupName()).toBe("A.esp");
  await manager.unregister("a");
  expect([await cupName(), await view.conflicts()]).toEqual(["Cup", []]);
});

test("a question waits for the changes that were called before it", async () => {
  const { add, cupName } = setUp();
  await add("base", 0, baseFiles);
  await cupName();
  const registering = add("a", 100, renaming("A.esp"));
  expect(await cupName()).toBe("A.esp");
  await registering;
});

test("a change that overtakes a load gives the new stack's answer", async () => {
  const { manager, add, cupName } = setUp();
  await add("base", 0, baseFiles);
  await add("a", 100, renaming("A.esp"));
  manager.once("load", () => manager.unregister("a"));
  expect(await cupName()).toBe("Cup");
});

test("masters come first whatever their priority, and a tie goes to the first registered", async () => {
  const { add, order } = setUp();
  await add("first", 5, {
    ...renaming("b.esp"),
    ...renaming("A.esp", "C.esp"),
    ...renaming("C.esp"),
    ...renaming("Z.esm"),
  });
  await add("second", 5, renaming("Second.esp"));
  await add("base", 100, baseFiles);
  expect(await order()).toEqual(["Base.esm", "Second.esp", "Z.esm", "b.esp", "C.esp", "A.esp"]);
});

test("files that differ only in extension are both loaded, in one bundle or in two", async () => {
  for (const bundles of [[{ ...baseFiles, ...renaming("Base.esp") }], [baseFiles, renaming("Base.esp")]]) {
    const { add, order } = setUp();
    for (const [i, files] of bundles.entries()) await add(`bundle ${i}`, i, files);
    expect(await order()).toEqual(["Base.esm", "Base.esp"]);
  }
});

test("a higher file of the same name replaces the plugin, even a damaged one", async () => {
  const { add, order, warnings } = setUp();
  await add("broken", 0, { "base.ESM": "broken" });
  await add("fix", 1, { ...baseFiles, "optional/Base.esm": baseFiles["Base.esm"] });
  expect(await order()).toEqual(["Base.esm"]);
  expect(warnings).toEqual(['fix has both "Base.esm" and "optional/Base.esm". Only the first is loaded.']);
});

test("a missing master is named once", async () => {
  const { view, add, warnings } = setUp();
  await add("a", 100, renaming("A.esp"));
  expect((await view.loadOrder()).missingMasters).toEqual([{ plugin: "A.esp", master: "Base.esm" }]);
  await add("other", 1, { "readme.txt": "" });
  await view.loadOrder();
  await add("base", 0, baseFiles);
  expect((await view.loadOrder()).missingMasters).toEqual([]);
  expect(warnings).toEqual(['A.esp in a needs its master "Base.esm". Register a bundle that has it.']);
});

test("a damaged plugin rejects with its bundle and offset, or with fallback is left out", async () => {
  const { manager, add, cupName, warnings } = setUp();
  const cut = { "A.esp": renaming("A.esp")["A.esp"].subarray(0, -1) };
  await add("base", 0, baseFiles);
  await add("cut-mod", 100, cut);
  await expect(cupName()).rejects.toThrow(/cut-mod.*offset \d+/);
  await manager.unregister("cut-mod");
  await add("cut-mod", 100, cut, { fallback: true });
  expect(await cupName()).toBe("Cup");
  expect(warnings).toEqual([expect.stringMatching(/cut-mod.*offset \d+/)]);
});

test("string tables come through the stack, so a translation is a pack", async () => {
  const local = createPlugin({ name: "Base.esm", localized: true });
  local.add(MISC, { editorId: "Cup", name: "Café cup" });
  const russian = new StringTable("STRINGS", undefined, "utf-8");
  russian.set(1, "Кубок");
  const { manager, add, cupName } = setUp({ language: "russian" });
  await add("base", 0, { "Base.esm": writePlugin(local) });
  await expect(cupName()).rejects.toThrow('there is no "Strings/Base_russian.STRINGS"');
  await add("english", 1, { "Strings/Base_english.STRINGS": writeStrings(local).STRINGS });
  expect(await cupName()).toBe("Café cup");
  await add("russian", 2, { "strings/base_Russian.strings": russian.toBytes() });
  expect(await cupName()).toBe("Кубок");
  await manager.unregister("russian");
  expect(await cupName()).toBe("Café cup");
});

test("a manifest line names a plugin's encoding, and a view can come after the bundles", async () => {
  const russian = createPlugin({ name: "Base.esm", encoding: "windows-1251" });
  russian.add(MISC, { editorId: "Cup", name: "Кубок" });
  const folder = tempFolder({
    "one/manifest": "main: data/Base.esm plugin windows-1251",
    "one/data/Base.esm": writePlugin(russian),
    "two/A.esp": renaming("A.esp")["A.esp"],
  });
  const manager = new Manager();
  await manager.register(join(folder, "one"));
  await manager.register(join(folder, "two"), { priority: 1 });
  const chain = await new RecordView(manager).chain("Cup");
  expect(chain.map(({ record }) => record.fields.name)).toEqual(["Кубок", "A.esp"]);
  await manager.close();
});

test("plugins that are their own masters are left out with a warning, and the rest load", async () => {
  const { add, cupName, order, warnings } = setUp();
  await add("base", 0, baseFiles);
  await add("good", 1, renaming("Good.esp"));
  await add("selfish", 2, { "Self.esp": renaming("Other.esp", "Self.esp")["Other.esp"] });
  await add("a", 3, renaming("A.esp", "B.esp"));
  await add("b", 4, renaming("B.esp", "A.esp"));
  expect([await cupName(), await order()]).toEqual(["Good.esp", ["Base.esm", "Good.esp"]]);
  expect(warnings.toSorted()).toEqual([
    expect.stringContaining(
      "A.esp in a is left out: plugins name each other as masters: A.esp -> B.esp -> A.esp",
    ),
    expect.stringContaining("B.esp in b is left out"),
    expect.stringContaining("Self.esp in selfish is left out: Self.esp names itself"),
  ]);
});

test.each(["Base.esm", "Update.esp"])(
  "a mod's Base.esm whose master is %s gives way to the game's",
  async (master) => {
    const { add, cupName, order, warnings } = setUp();
    await add("base", 0, { ...baseFiles, ...renaming("Update.esp") });
    await add("mod", 1, { "Base.esm": writePlugin(createPlugin({ name: "Other.esm", masters: [master] })) });
    expect([await cupName(), await order()]).toEqual(["Update.esp", ["Base.esm", "Update.esp"]]);
    expect(warnings).toEqual([expect.stringContaining("Base.esm in mod is left out")]);
  },
);
