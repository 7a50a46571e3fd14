import { expect, test } from "vitest";
import { createPlugin, LoadOrder, MISC, RecordFlag, readPlugin, WEAP } from "../src/index.ts";
import { file, grup, record, sub, thrownBy } from "./build.ts";

function baseGame() {
  const base = createPlugin({ name: "Base.esm" });
  const sword = base.add(WEAP, { editorId: "Sword", name: "Sword", keywords: [0x900], data: { damage: 5 } });
  return { base, sword, cup: base.add(MISC, { editorId: "Cup" }) };
}
const mod = (name, ...masters) => createPlugin({ name, masters });
const names = (order) => order.plugins.map(({ name }) => name);

test("the last version wins whole, and is found by every kind of ID", () => {
  const { base, sword } = baseGame();
  const [other, a, b] = [mod("Other.esm"), mod("A.esp", "Base.esm"), mod("B.esp", "Base.esm")];
  a.override(sword).fields.name = "Blade";
  const winner = b.override(sword);
  const order = new LoadOrder([other, base, a, b]);
  for (const id of ["sword", "base.esm:000800", 0x01000800, "01000800", "0x1000800"])
    expect(order.find(id)).toBe(winner);
  for (const id of ["Axe", "None.esm:800", 0x800, "00000800", -1, 1.5])
    expect(order.find(id)).toBeUndefined();
  expect(winner.fields.name).toBe("Sword");
  expect(order.formIdOf(winner, winner.fields.keywords[0])).toBe(0x01000900);
  expect(order.records().map(({ editorId, plugin }) => `${editorId} ${plugin.name}`)).toEqual([
    "Sword B.esp",
    "Cup Base.esm",
  ]);
  expect(order.records(WEAP).map(({ plugin }) => plugin.name)).toEqual(["B.esp"]);
  expect(() => order.find("Cup", WEAP)).toThrow("Cup is a MISC, not a WEAP");
});

test("a chain lists what differs, however each plugin numbers its masters", () => {
  const { base, sword } = baseGame();
  const [a, b] = [mod("A.esp", "Other.esm", "Base.esm"), mod("B.esp", "Base.esm")];
  a.override(sword).fields.data.damage = 9;
  const last = b.override(sword);
  last.subrecords.push({ type: "ZZZZ", data: Uint8Array.of(1) });
  last.flags = 4;
  const order = new LoadOrder([base, a, b]);
  const changes = [[], ["data.damage"], ["(flags)", "data.damage", "ZZZZ"]];
  expect(order.chain("Sword").map(({ changed }) => changed)).toEqual(changes);
  expect(order.conflicts().map((chain) => chain.map(({ changed }) => changed))).toEqual([changes]);
  expect(order.missingMasters).toEqual([{ plugin: "A.esp", master: "Other.esm" }]);
});

test("a deleted record is gone from the game and stays in its chain", () => {
  const { base, cup } = baseGame();
  const a = mod("A.esp", "Base.esm");
  a.override(cup).flags = RecordFlag.deleted;
  const order = new LoadOrder([base, a]);
  expect(order.find("Cup")).toBeUndefined();
  expect(order.records(MISC)).toEqual([]);
  expect(order.records(MISC, { deleted: true })).toHaveLength(1);
  expect(order.chain("Cup")).toHaveLength(2);
});

test("a plugin waits for its masters, and the rest keep their order", () => {
  const order = new LoadOrder([
    mod("Patch.esp", "high.esp"),
    mod("Low.esp"),
    mod("High.esp"),
    mod("Top.esp"),
  ]);
  expect(names(order)).toEqual(["Low.esp", "High.esp", "Patch.esp", "Top.esp"]);
});

test("a cycle of masters and a repeated name are refused", () => {
  const plugins = [mod("C.esp", "A.esp"), mod("A.esp", "B.esp"), mod("B.esp", "A.esp")];
  expect(() => new LoadOrder(plugins)).toThrow("masters: A.esp -> B.esp -> A.esp");
  expect(thrownBy(() => new LoadOrder([mod("A.esp"), mod("a.ESP")])).code).toBe("conflict");
});

test("a top byte past the masters means the file itself", () => {
  const odd = readPlugin(file([grup("MISC", [record("MISC", 0x05000800, [sub("EDID", "A\0")])])]), {
    name: "Odd.esm",
  });
  const a = mod("A.esp", "Odd.esm");
  const winner = a.override(odd.find("Odd.esm:800"));
  expect(new LoadOrder([odd, a]).chain("A").map((version) => version.record.formId)).toEqual([
    0x05000800,
    winner.formId,
  ]);
});

test("more than 256 plugins keep their records apart", () => {
  const plugins = Array.from({ length: 300 }, (_, i) => mod(`${i}.esp`));
  for (const plugin of plugins) plugin.add(MISC, { name: plugin.name });
  const order = new LoadOrder(plugins);
  expect(order.records()).toHaveLength(300);
  expect(order.find("299.esp:800").fields.name).toBe("299.esp");
});
