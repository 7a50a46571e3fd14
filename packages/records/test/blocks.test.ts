import { struct } from "@loadout/structs";
import { describe, expect, test } from "vitest";
import { joinSubrecords } from "../src/container/subrecords.ts";
import {
  bareText,
  counted,
  createPlugin,
  defineRecord,
  efix,
  f32,
  formId,
  group,
  optional,
  packed,
  raw,
  readPlugin,
  repeated,
  required,
  scalar,
  sparse,
  text,
  textList,
  u8,
  u16,
  u32,
  unlessDefault,
  vmad,
  writePlugin,
} from "../src/index.ts";
import { fileOf, floats, halves, join, sub, thrownBy, words } from "./build.ts";

function written(blocks, fields, type = "TEST") {
  return joinSubrecords(createPlugin({ name: "A.esp" }).add(defineRecord(type, blocks), fields).subrecords);
}
const opened = (blocks, subrecords, type = "TEST") =>
  readPlugin(fileOf(type, subrecords), { schemas: [defineRecord(type, blocks)] });
const decoded = (...given) => opened(...given).find(0x800).fields;
function expectEdit(blocks, before, edit, after) {
  const plugin = opened(blocks, before);
  edit(plugin.find(0x800).fields);
  expect(writePlugin(plugin)).toEqual(fileOf("TEST", after));
}
const Pair = struct("uint8_t a; uint32_t b;");

describe("values", () => {
  test.each([
    ["text", text, "é€", join([0xe9, 0x80, 0])],
    ["empty text", text, "", join([0])],
    ["bare text", bareText, "ab", join("ab")],
    ["a text list", textList, ["b", "a"], join("b\0a\0\0")],
    ["bytes", raw, Uint8Array.of(1, 0), join([1, 0])],
    ["no bytes", raw, new Uint8Array(0), join()],
    ["a float", f32, 0.5, floats(0.5)],
    ["a 64-bit number", scalar("uint64_t"), 2n ** 32n, words(0, 1)],
    ["a FormID", formId, 0xfe000801, words(0xfe000801)],
    ["a struct", Pair, { a: 1, b: 2 }, words(1, 2)],
  ])("%s is written and read", (_name, value, given, bytes) => {
    const blocks = { x: optional("DATA", value) };
    expect(written(blocks, { x: given })).toEqual(sub("DATA", bytes));
    expect(decoded(blocks, [sub("DATA", bytes)])).toEqual({ x: given });
  });

  test("text ends at its first NUL, and a list drops empty texts", () => {
    const blocks = { one: optional("ONE_", text), many: optional("MANY", textList) };
    expect(decoded(blocks, [sub("ONE_", "a\0b\0"), sub("MANY", "a\0\0b\0")])).toEqual({
      one: "a",
      many: ["a", "b"],
    });
  });

  test("a short struct keeps the rest of its default", () => {
    const blocks = { x: required("DATA", Pair, { default: { a: 1, b: 9 } }) };
    expect(decoded(blocks, [sub("DATA", words(4))]).x).toEqual({ a: 4, b: 9 });
    expectEdit(blocks, [sub("DATA", words(4, 5))], (f) => delete f.x.b, [sub("DATA", words(4, 9))]);
  });

  test("editing a member keeps padding, extra bytes and another member's NaN", () => {
    const blocks = { x: optional("DATA", struct("uint8_t a; float b;")) };
    const withA = (a, b = 0xffffffff) => [sub("DATA", [a, 7, 7, 7], words(b), "tail")];
    expectEdit(blocks, withA(1), (f) => (f.x.a = 2), withA(2));
    expectEdit(blocks, withA(1), (f) => (f.x.b = 1), withA(1, 0x3f800000));
  });

  test.each([
    [{ name: "Меч" }, /name: windows-1252 cannot hold "Меч"/],
    [{ name: "a\0b" }, /name: .*NUL/],
    [{ name: 5 }, /name: expected text/],
    [{ level: 256 }, /level: .*256/],
    [{ levle: 1 }, /no field "levle". Did you mean "level"/],
    [{ pair: { c: 1 } }, /pair: there is no field "c"/],
    [{ ids: [1, undefined] }, /ids: item 1 is missing/],
    [{ ids: 1 }, /ids: expected an array/],
  ])("%j is refused, by the field's name", (fields, message) => {
    const blocks = {
      name: optional("FULL", text),
      level: optional("LEVL", u8),
      pair: optional("PAIR", Pair),
      ids: sparse("LNAM", formId),
    };
    expect(thrownBy(() => written(blocks, fields))).toMatchObject({
      code: "bad-value",
      message: expect.stringMatching(message),
    });
  });

  test("EFIX is written only while its mask is not 0", () => {
    const bytes = sub("EFIX", words(0x100, 0), floats(2), words(0, 0, 0, 0, 0));
    expect(written({ efix }, { efix: { mask: 0x100, baseCost: 2 } })).toEqual(bytes);
    expect(written({ efix }, { efix: { mask: 0, baseCost: 2 } })).toEqual(join());
    expectEdit({ efix }, [bytes], (f) => (f.efix.mask = 0), []);
  });

  const word = (value) => join(halves(value.length), value);
  const call = (name) => join([1], word("S"), word(name));
  test.each([
    [
      "PACK",
      join([2, 5], word("F"), call("a"), call("b")),
      { flags: 5, items: [{ function: "a" }, { function: "b" }] },
    ],
    [
      "SCEN",
      join([2, 2], word("F"), call("end"), halves(1), [1, 3, 0, 0, 0], call("p")),
      { items: [{ function: "end" }], phases: [{ phase: 3, fragment: { function: "p" } }] },
    ],
    [
      "QUST",
      join([2], halves(1), word("F"), halves(10, 0), words(4), call("q"), halves(0)),
      { items: [{ index: 10, logEntry: 4 }], aliases: [] },
    ],
  ])("VMAD has the fragments of %s", (type, tail, fragments) => {
    const [blocks, bytes] = [{ vmad: optional("VMAD", vmad) }, sub("VMAD", halves(5, 2, 0), tail)];
    const fields = decoded(blocks, [bytes], type);
    expect(fields.vmad.fragments).toMatchObject(fragments);
    expect(written(blocks, fields, type)).toEqual(bytes);
  });

  test("a property has no status byte below VMAD version 4", () => {
    const blocks = { vmad: optional("VMAD", vmad) };
    const bytes = sub("VMAD", halves(3, 2, 1), word("S"), [0], halves(1), word("p"), [15], words(2), [1, 0]);
    const fields = decoded(blocks, [bytes]);
    expect(fields.vmad.scripts[0].properties).toMatchObject([{ type: "bool[]", value: [true, false] }]);
    expect(written(blocks, fields)).toEqual(bytes);
  });
});

describe("presence", () => {
  const blocks = {
    always: required("ALWA", u8, { default: 7 }),
    usually: unlessDefault("USUA", u8, { default: 7 }),
    maybe: optional("MAYB", u8),
  };

  test("decides what a new record holds", () => {
    expect(written(blocks, {})).toEqual(sub("ALWA", [7]));
    expect(written(blocks, { usually: 7, maybe: 0 })).toEqual(join(sub("ALWA", [7]), sub("MAYB", [0])));
    expect(written(blocks, { usually: 0 })).toEqual(join(sub("ALWA", [7]), sub("USUA", [0])));
    expect(written({ name: required("FULL", text) }, {})).toEqual(sub("FULL", [0]));
  });

  test("delete restores the default", () => {
    const plugin = opened(blocks, [sub("ALWA", [1]), sub("USUA", [2]), sub("MAYB", [3])]);
    const { fields } = plugin.find(0x800);
    for (const key of Object.keys(blocks)) delete fields[key];
    expect(writePlugin(plugin)).toEqual(fileOf("TEST", [sub("ALWA", [7])]));
    expect([fields.always, fields.usually, fields.maybe]).toEqual([7, 7, undefined]);
  });

  test("a restored array is the record's own", () => {
    const list = { ids: sparse("LNAM", u8) };
    expectEdit(list, [sub("LNAM", [1])], (f) => delete f.ids && f.ids.push(2), [sub("LNAM", [2])]);
    expect(decoded(list, []).ids).toEqual([]);
  });

  test("the rules leave alone the fields that were not edited", () => {
    expectEdit(blocks, [sub("USUA", [7])], (f) => (f.maybe = 1), [sub("USUA", [7]), sub("MAYB", [1])]);
  });

  test("of two copies, the one that counts is read and edited", () => {
    const twice = (a, b) =>
      ["ALWA", "USUA", "MAYB"].flatMap((type) => [
        sub(type, [type === "ALWA" ? b : a]),
        sub(type, [type === "ALWA" ? a : b]),
      ]);
    expect(decoded(blocks, twice(1, 2))).toEqual({ always: 1, usually: 1, maybe: 1 });
    expectEdit(
      blocks,
      twice(1, 2),
      (f) => Object.assign(f, { always: 3, usually: 3, maybe: 3 }),
      twice(3, 2),
    );
    expect(decoded({ x: unlessDefault("USUA", u8, { keep: "last" }) }, twice(1, 2)).x).toBe(2);
  });

  test("a float is the default once rounded, or with near, within two steps", () => {
    const step = 2 ** -23;
    const isWritten = (x, options) => written({ x: unlessDefault("FLTV", f32, options) }, { x }).length > 0;
    expect(isWritten(Math.fround(0.1), { default: 0.1 })).toBe(false);
    expect(isWritten(1 + step, { default: 1 })).toBe(true);
    expect(isWritten(1 + 2 * step, { default: 1, near: true })).toBe(false);
    expect(isWritten(1 + 3 * step, { default: 1, near: true })).toBe(true);
  });

  test("a struct of zeros is its default", () => {
    expect(written({ x: unlessDefault("DATA", Pair) }, { x: { a: 0 } })).toEqual(join());
  });
});

describe("arrays", () => {
  test.each([
    ["packed", packed("LIST", u8), [sub("LIST", [10, 9])], []],
    ["packed and sorted", packed("LIST", u8, { sort: true }), [sub("LIST", [9, 10])], []],
    ["packed and required", packed("LIST", u8, { required: true }), [sub("LIST", [10, 9])], [sub("LIST")]],
    ["sparse", sparse("LIST", u8), [sub("LIST", [10]), sub("LIST", [9])], []],
    [
      "sparse and sorted",
      sparse("LIST", u8, { sort: (a, b) => a - b }),
      [sub("LIST", [9]), sub("LIST", [10])],
      [],
    ],
    ["counted", counted("SIZE", u16, packed("LIST", u8)), [sub("SIZE", halves(2)), sub("LIST", [10, 9])], []],
    [
      "always counted",
      counted("SIZE", u8, packed("LIST", u8), { required: true }),
      [sub("SIZE", [2]), sub("LIST", [10, 9])],
      [sub("SIZE", [0])],
    ],
  ])("%s", (_name, list, full, empty) => {
    const items = [10, 9];
    expect(written({ list }, { list: items })).toEqual(join(...full));
    expect(items).toEqual([10, 9]);
    expect(written({ list }, {})).toEqual(join(...empty));
    expect(decoded({ list }, full).list).toHaveLength(2);
    expectEdit({ list }, full, (f) => f.list.splice(0), empty);
  });

  test("the items decide, not the count, and a count that does not fit is refused", () => {
    const blocks = { list: counted("SIZE", u8, sparse("LIST", u8)) };
    expect(decoded(blocks, [sub("SIZE", [9]), sub("LIST", [1])]).list).toEqual([1]);
    expect(() => written(blocks, { list: Array(256).fill(1) })).toThrow(/SIZE cannot count 256 items/);
  });

  test("a packed array of the wrong length is an error", () => {
    expect(() => decoded({ ids: packed("KWDA", u32) }, [sub("KWDA", "12345")])).toThrow(
      /at offset 66: ids: KWDA has 5/,
    );
  });

  const spell = {
    name: optional("FULL", text),
    effects: repeated({
      version: optional("EFME", u8),
      id: required("EFID", u8),
      name: optional("FULL", text),
      tags: sparse("TAGS", u8),
    }),
  };
  const [efme, efid, full] = [sub("EFME", [1]), (n) => sub("EFID", [n]), (name) => sub("FULL", name, "\0")];

  test("repeating groups are told apart, and so is a signature that they share with the record", () => {
    const parts = [efid(1), full("a"), sub("TAGS", [1]), sub("TAGS", [2]), efme, efid(2), efid(3)];
    const effects = [
      { id: 1, name: "a", tags: [1, 2] },
      { version: 1, id: 2, tags: [] },
      { id: 3, tags: [] },
    ];
    expect(decoded(spell, parts)).toEqual({ effects });
    expect(decoded(spell, [full("top"), ...parts])).toEqual({ name: "top", effects });
    expect(written(spell, { name: "top", effects })).toEqual(join(full("top"), ...parts));
  });

  test("editing, adding and removing entries leaves the others and unknown subrecords in place", () => {
    const [odd, x, y] = [sub("EFID", [2, 99]), sub("XUNK", "x"), sub("XUNK", "y")];
    const before = [efid(1), x, odd, y, efid(3)];
    expectEdit(spell, before, (f) => (f.effects[1].name = "n"), [efid(1), x, odd, full("n"), y, efid(3)]);
    expectEdit(spell, before, (f) => f.effects.shift(), [x, odd, y, efid(3)]);
    expectEdit(spell, before, (f) => f.effects.unshift({ id: 9 }), [efid(9), ...before]);
    expectEdit(spell, before, (f) => (f.name = "top"), [full("top"), ...before]);
  });

  test("what would read back as something else is refused", () => {
    const loose = { list: repeated({ a: optional("AAAA", u8), b: optional("BBBB", u8) }) };
    expect(() => written(loose, { list: [{ a: 1 }, { b: 2 }] })).toThrow(/item 0 could not be told/);
    const twins = { first: optional("NAME", u8), second: optional("NAME", u8) };
    expect(decoded(twins, [sub("NAME", [1]), sub("NAME", [2])])).toEqual({ first: 1, second: 2 });
    expect(() => written(twins, { second: 2 })).toThrow(/shares a signature/);
  });

  test("a group is absent until it is set, and then follows its own rules", () => {
    const blocks = {
      model: group({ path: required("MODL", text), scale: required("SCAL", u8, { default: 1 }) }),
    };
    expect(decoded(blocks, [])).toEqual({});
    const model = [sub("MODL", "a\0"), sub("SCAL", [1])];
    expectEdit(blocks, [], (f) => (f.model = { path: "a" }), model);
    expectEdit(blocks, model, (f) => delete f.model, []);
  });
});
