import { LoadoutError } from "@loadout/common";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  createPlugin,
  LoadOrder,
  LVLI,
  RecordFlag,
  readPlugin,
  StringTable,
  WEAP,
  writePlugin,
} from "../src/index.ts";
import { compressed, file, fileOf, grup, halves, join, record, sub, thrownBy, words } from "./build.ts";

function readAll(bytes) {
  const plugin = readPlugin(bytes, { name: "Bad.esp" });
  for (const found of plugin.records()) void (found.schema ? found.fields : found.subrecords);
  plugin.find("nothing");
  return plugin;
}

function sample() {
  const plugin = createPlugin({ name: "Good.esp", masters: ["Base.esm"], author: "Ada" });
  const properties = [
    { name: "a", type: "string[]", status: 1, value: ["x", "y"] },
    { name: "b", type: "object", status: 1, value: { formId: 5, alias: -1 } },
  ];
  const weapon = {
    editorId: "Sword",
    scripts: { version: 5, objectFormat: 2, scripts: [{ name: "S", status: 0, properties }] },
    model: { path: "a.nif", alternateTextures: [{ name: "blade", formId: 1, index: 0 }] },
    keywords: [1, 2],
    critical: { damage: 1 },
  };
  plugin.add(WEAP, weapon);
  plugin.add(WEAP, weapon, { flags: RecordFlag.compressed });
  plugin.add(LVLI, { entries: [{ data: { formId: 1 }, extra: { owner: 2 } }, { data: { formId: 3 } }] });
  const topic = plugin.add("DIAL", []);
  plugin.add("INFO", [], { group: plugin.addGroup(7, topic.formId, topic.group) });
  return writePlugin(plugin);
}

const only = (item) => file([grup("MISC", [item])]);
const zeros = [sub("ZZZZ", new Uint8Array(60_000))];
function nested(depth) {
  const headers = Array.from({ length: depth }, (_, i) => join("GRUP", words((depth - i) * 24, 0, 0, 0, 0)));
  return file([Buffer.concat(headers)]);
}

test("a file cut at any byte is refused, with the offset", () => {
  const bytes = sample();
  expect(readAll(bytes).records()).toHaveLength(5);
  for (let length = 0; length < bytes.length; length++) {
    const error = thrownBy(() => readPlugin(bytes.subarray(0, length)));
    expect(error.code).toBe("bad-plugin");
    expect(error.message).toContain("cut short");
    expect(error.message).toContain(`offset ${length}`);
  }
});

test("a count that is too high can be overlooked", () => {
  expect(readPlugin(fileOf("MISC", [], { count: 9 }), { checkCount: false }).records()).toHaveLength(1);
});

test.each([
  ["a web page", join("<!doctype html><title>404</title>"), /not a plugin: offset 0/],
  [
    "a record past its group",
    only(join("MISC", words(2 ** 32 - 1, 0, 1, 0, 0))),
    /MISC at offset 66 .* its group/,
  ],
  ["a group past the file", file([join("GRUP", words(2 ** 32 - 1, 0, 0, 0, 0))]), /GRUP at offset 42/],
  ["a group of no size", file([join("GRUP", words(0, 0, 0, 0, 0))]), /offset 42 claims 0 bytes/],
  ["zeros after the end", file([new Uint8Array(48)]), /expected a group at offset 42/],
  ["deep nesting", nested(100_000), /nest more than 32 deep at offset 810/],
  [
    "a subrecord past its record",
    fileOf("MISC", [join("EDID", halves(9), "a")]),
    /offset 66: EDID .* claims 9/,
  ],
  [
    "a false XXXX",
    fileOf("MISC", [sub("XXXX", words(2 ** 32 - 1)), sub("DESC")]),
    /offset 66: DESC .* claims/,
  ],
  ["an XXXX at the end", fileOf("MISC", [sub("XXXX", words(1))]), /offset 66: its data ends/],
  [
    "an impossible inflated size",
    only(compressed("MISC", 1, zeros, 2 ** 32 - 1)),
    /offset 66: .* cannot inflate/,
  ],
  [
    "a small inflated size",
    only(compressed("MISC", 1, zeros, 10)),
    /offset 66: it inflates to more than the 10/,
  ],
  ["a large inflated size", only(compressed("MISC", 1, zeros, 60_007)), /offset 66: it inflates to 60006/],
  ["a wrong checksum", only(compressed("MISC", 1, zeros)).fill(0, -1), /offset 66: .*the checksum is wrong/],
  [
    "a false script count",
    fileOf("MISC", [sub("VMAD", halves(5, 2, 65535))]),
    /offset 66: scripts: .* needed/,
  ],
  ["a false texture count", fileOf("MISC", [sub("MODS", words(2 ** 32 - 1))]), /offset 66: model: .* needed/],
])("%s is refused", (_name, bytes, message) => {
  const error = thrownBy(() => readAll(bytes));
  expect(error).toBeInstanceOf(LoadoutError);
  expect(error.code).toBe("bad-plugin");
  expect(error.message).toMatch(/^Bad.esp/);
  expect(error.message).toMatch(message);
});

test("a record past a limit is refused", () => {
  const huge = record("MISC", 1, [words(2 ** 26 + 1), new Uint8Array(70_000)], RecordFlag.compressed);
  expect(thrownBy(() => readAll(only(huge))).code).toBe("limit");
  expect(thrownBy(() => readAll(only(compressed("MISC", 1, [new Uint8Array(6 * 250_001)])))).code).toBe(
    "limit",
  );
});

test("a damaged record does not keep the others from being read, edited and written", () => {
  const around = (name) =>
    file([grup("MISC", [record("MISC", 1, ["bad"]), record("MISC", 2, [sub("EDID", name)])])]);
  const plugin = readPlugin(around("a\0"));
  expect(() => plugin.find(1).fields).toThrow(/offset 66/);
  expect(() => plugin.find("unknown")).toThrow(/offset 66/);
  plugin.find("a").fields.editorId = "b";
  expect(writePlugin(plugin)).toEqual(around("b\0"));
});

test("a string table cut at any byte, or with an entry past its end, is refused", () => {
  const bytes = join(words(1, 6, 1, 0, 2), "a\0");
  for (let length = 0; length < bytes.length; length++) {
    expect(() => new StringTable("DLSTRINGS", bytes.subarray(0, length))).toThrow(`offset ${length}`);
  }
  expect(() => new StringTable("STRINGS", join(words(1, 2, 1, 2), "a\0"))).toThrow(/entry at offset 8/);
  expect(() => new StringTable("ILSTRINGS", join(words(1, 6, 1, 0, 3), "a\0"))).toThrow(/entry at offset 8/);
});

test("fuzzing: a changed file is refused with an offset, or comes back byte for byte", () => {
  const bytes = sample();
  const byte = fc.oneof(fc.constantFrom(0, 1, 4, 0x80, 0xff), fc.nat(255));
  const outcomes = { refused: 0, read: 0 };
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.nat(bytes.length - 1), byte), { minLength: 1, maxLength: 4 }),
      (changes) => {
        const changed = bytes.slice();
        for (const [at, value] of changes) changed[at] = value;
        let plugin = null;
        try {
          plugin = readAll(changed);
        } catch (error) {
          expect(error).toBeInstanceOf(LoadoutError);
          expect(error.code).toMatch(/bad-plugin|limit|unsupported/);
          expect(error.message).toMatch(/offset \d+|Morrowind/);
          outcomes.refused++;
          return;
        }
        expect(Buffer.compare(writePlugin(plugin), changed)).toBe(0);
        expect(new LoadOrder([plugin]).conflicts().length).toBe(0);
        outcomes.read++;
      },
    ),
    { seed: 8, numRuns: 10_000 },
  );
  expect(Math.min(outcomes.refused, outcomes.read)).toBeGreaterThan(1000);
});
