import { existsSync, readFileSync } from "node:fs";
import { describeIfFound, samples } from "@loadout/testing";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  createPlugin,
  defineRecord,
  FLST,
  GMST,
  HeaderFlag,
  LVLI,
  localizedText,
  MISC,
  optional,
  RecordFlag,
  readPlugin,
  StringTable,
  WEAP,
  writePlugin,
  writeStrings,
} from "../src/index.ts";
import {
  compressed,
  file,
  fileOf,
  floats,
  grup,
  halves,
  join,
  record,
  sub,
  thrownBy,
  words,
} from "./build.ts";

const edid = (name) => sub("EDID", name, "\0");
const reopen = (plugin, options) => readPlugin(writePlugin(plugin), { name: plugin.name, ...options });

describe("editing", () => {
  const item = (name, ...keywords) => [
    sub("DATA", words(5), floats(1)),
    sub("ZZZZ", "unknown"),
    sub("EDID", "Cup\0junk"),
    sub("FULL", name, "\0"),
    ...(keywords.length ? [sub("KSIZ", words(keywords.length)), sub("KWDA", words(...keywords))] : []),
  ];
  const around = (subrecords) =>
    file([
      grup("KYWD", []),
      grup("CELL", [
        grup(
          0,
          [compressed("CELL", 0x801, [edid("Room")]), grup(0x801, [record("MISC", 0x800, subrecords)], 6)],
          2,
        ),
      ]),
      grup("GLOB", [record("GLOB", 0x802, [edid("After")])]),
    ]);

  test("one field changes that field and the sizes and counts around it", () => {
    const bytes = Buffer.from(around(item("Cup", 3, 1)));
    const plugin = readPlugin(bytes);
    const { fields } = plugin.find("cup", MISC);
    fields.name = "A much longer name";
    expect(writePlugin(plugin)).toEqual(around(item("A much longer name", 3, 1)));
    fields.keywords.push(2);
    expect(writePlugin(plugin)).toEqual(around(item("A much longer name", 3, 1, 2)));
    Object.assign(fields, { name: "Cup", keywords: [3, 1] });
    expect(writePlugin(plugin)).toEqual(around(item("Cup", 3, 1)));
    plugin.find(0x800).subrecords[0].data.fill(9);
    expect(new Uint8Array(bytes)).toEqual(around(item("Cup", 3, 1)));
  });

  test("data past 65,535 bytes gets an XXXX, and one that was not needed stays", () => {
    const plugin = readPlugin(around(item("Cup")));
    plugin.find(0x800).fields.name = "x".repeat(70_000);
    expect(Buffer.compare(writePlugin(plugin), around(item("x".repeat(70_000))))).toBe(0);
    const needless = join("XXXX", halves(4), words(1), "ZZZZ", halves(0), "z");
    const other = readPlugin(fileOf("MISC", [edid("A"), needless]));
    other.find(0x800).fields.editorId = "B";
    expect(writePlugin(other)).toEqual(fileOf("MISC", [edid("B"), needless]));
  });

  test("a compressed record stays compressed, until its flag is cleared", () => {
    const plugin = readPlugin(file([grup("MISC", [compressed("MISC", 0x800, item("Cup"))])]));
    plugin.find(0x800).fields.name = "Mug";
    const again = reopen(plugin);
    expect(again.find(0x800)).toMatchObject({ flags: RecordFlag.compressed, fields: { name: "Mug" } });
    again.find(0x800).flags = 0;
    expect(writePlugin(again)).toEqual(fileOf("MISC", item("Mug")));
  });

  test("a record without a schema is edited as subrecords", () => {
    const plugin = readPlugin(fileOf("BOOK", [edid("A"), sub("DATA", [1])]));
    const book = plugin.find("A");
    expect(thrownBy(() => book.fields).code).toBe("unknown-type");
    book.subrecords[1].data[0] = 2;
    book.subrecords.push({ type: "CNAM", data: Uint8Array.of(3) });
    expect(writePlugin(plugin)).toEqual(fileOf("BOOK", [edid("A"), sub("DATA", [2]), sub("CNAM", [3])]));
  });

  test("fields and subrecords show each other's edits, and edits to both at once are refused", () => {
    const plugin = readPlugin(fileOf("MISC", [edid("A")]));
    const misc = plugin.find("A");
    misc.fields.name = "N";
    misc.subrecords[0].data[0] = 0x42;
    expect(misc.fields).toMatchObject({ editorId: "B", name: "N" });
    expect([plugin.find("A"), plugin.find("b")]).toEqual([undefined, misc]);
    expect(writePlugin(plugin)).toEqual(fileOf("MISC", [edid("B"), sub("FULL", "N\0")]));
    const { fields, subrecords } = misc;
    fields.name = "M";
    subrecords.pop();
    expect(thrownBy(() => writePlugin(plugin)).code).toBe("conflict");
  });

  test("a setting's data follows its editor ID", () => {
    const plugin = readPlugin(fileOf("GMST", [edid("fA"), sub("DATA", floats(2))]));
    plugin.find(0x800, GMST).fields.editorId = "iA";
    expect(writePlugin(plugin)).toEqual(fileOf("GMST", [edid("iA"), sub("DATA", words(2))]));
  });

  test("a levelled list's global may come last, and stays there", () => {
    const entry = (id) => sub("LVLO", words(1, id, 1));
    const global = sub("LVLG", words(9));
    const plugin = readPlugin(fileOf("LVLI", [sub("LLCT", [1]), entry(5), global]));
    const { fields } = plugin.find(0x800, LVLI);
    expect(fields.chanceGlobal).toBe(9);
    fields.entries.push({ data: { level: 1, formId: 6, count: 1 } });
    expect(writePlugin(plugin)).toEqual(fileOf("LVLI", [sub("LLCT", [2]), entry(5), entry(6), global]));
  });

  test("removing a cell removes its children and lowers the count", () => {
    const cell = (id) => [record("CELL", id, []), grup(id, [record("REFR", id + 1, [])], 6)];
    const plugin = readPlugin(file([grup("CELL", [...cell(0x800), ...cell(0x810)])], { count: 7 }));
    plugin.remove(plugin.find(0x800));
    expect(plugin.find(0x801)).toBeUndefined();
    expect(writePlugin(plugin)).toEqual(file([grup("CELL", cell(0x810))], { count: 4 }));
  });

  test("header edits that would change what the records mean are refused", () => {
    const open = () => readPlugin(file([], { masters: ["A.esm", "B.esm"] }));
    for (const edit of [
      ({ fields }) => fields.masters.pop(),
      ({ fields }) => fields.masters.reverse(),
      (header) => (header.flags |= HeaderFlag.localized),
    ]) {
      const plugin = open();
      edit(plugin.header);
      expect(thrownBy(() => writePlugin(plugin)).code).toBe("bad-value");
    }
    const plugin = open();
    plugin.header.fields.masters[0].name = "C.esm";
    expect(reopen(plugin).masters).toEqual(["C.esm", "B.esm"]);
  });

  test("any series of additions, edits and removals reads back as made", () => {
    const steps = fc.array(
      fc.tuple(fc.constantFrom("add", "edit", "remove", "reopen"), fc.nat(), fc.stringMatching(/^\w{0,9}$/)),
      { maxLength: 30 },
    );
    fc.assert(
      fc.property(steps, (list) => {
        let plugin = createPlugin({ name: "A.esp" });
        const model = new Map();
        for (const [step, n, editorId] of list) {
          const id = [...model.keys()][n % model.size];
          if (step === "reopen") plugin = reopen(plugin);
          else if (step === "add") {
            const flags = n % 3 ? 0 : RecordFlag.compressed;
            model.set(plugin.add(n % 2 ? MISC : FLST, { editorId }, { flags }).formId, editorId);
          } else if (id && step === "edit") {
            plugin.find(id).fields.editorId = editorId;
            model.set(id, editorId);
          } else if (id) {
            plugin.remove(plugin.find(id));
            model.delete(id);
          }
        }
        const again = reopen(plugin);
        expect(new Map(again.records().map((found) => [found.formId, found.editorId]))).toEqual(model);
        expect(again.records().map(({ formId }) => formId)).toEqual(
          plugin.records().map(({ formId }) => formId),
        );
        expect(again.header.fields.data.count).toBe(model.size + again.groups().length);
      }),
      { seed: 8, numRuns: 200 },
    );
  });
});

describe("creating", () => {
  test.each(["oblivion", "skyrim", "skyrim-se"])("a plugin for %s, with nested groups", (game) => {
    const plugin = createPlugin({ name: "A.esm", game, author: "Ada", masters: ["Base.esm"] });
    const topic = plugin.add("DIAL", []);
    plugin.add("INFO", [{ type: "NAM1", data: join("hi\0") }], {
      group: plugin.addGroup(7, topic.formId, topic.group),
    });
    const again = reopen(plugin);
    expect(again).toMatchObject({ game, isMaster: true, masters: ["Base.esm"] });
    expect(again.header.fields).toMatchObject({ author: "Ada", data: { count: 4, nextObjectId: 0x802 } });
    expect(again.find("A.esm:801")).toMatchObject({
      formId: 0x01000801,
      group: { label: 0x01000800, parent: { label: "DIAL" } },
    });
  });

  test("a light plugin stops at its last object ID, and a refused record changes nothing", () => {
    const plugin = createPlugin({ name: "A.esl" });
    plugin.add(MISC, {}, { formId: 0xfff });
    const before = writePlugin(plugin);
    expect(thrownBy(() => plugin.add(FLST, {})).code).toBe("limit");
    expect(thrownBy(() => plugin.add(FLST, {}, { formId: 0xfff })).code).toBe("conflict");
    expect(thrownBy(() => plugin.add(FLST, { members: [-1] }, { formId: 0x900 })).code).toBe("bad-value");
    expect(writePlugin(plugin)).toEqual(before);
  });

  test.each([
    ["skyrim", 16, 12],
    ["skyrim-se", 24, 16],
  ])("CRDT has the layout of %s", (game, length, at) => {
    const [{ data }] = createPlugin({ name: "A.esp", game }).add(WEAP, {
      critical: { effect: 7 },
    }).subrecords;
    expect([data.length, data[at]]).toEqual([length, 7]);
  });

  test("an override gets its FormIDs renumbered, or says why it cannot", () => {
    const base = createPlugin({ name: "Base.esm" });
    const properties = [{ name: "p", type: "object", status: 1, value: { formId: 0x902, alias: -1 } }];
    const scripts = { version: 5, objectFormat: 2, scripts: [{ name: "S", status: 0, properties }] };
    const sword = base.add(WEAP, { keywords: [0x900], critical: { effect: 0x901 }, template: 0, scripts });
    const book = base.add("BOOK", [{ type: "DATA", data: words(0x900) }]);
    const mod = createPlugin({ name: "Mod.esp", masters: ["Other.esm", "base.ESM"] });
    const copy = mod.override(sword);
    expect(copy).toMatchObject({
      formId: 0x01000800,
      fields: { keywords: [0x01000900], critical: { effect: 0x01000901 }, template: 0 },
    });
    expect(copy.fields.scripts.scripts[0].properties[0].value.formId).toBe(0x01000902);
    expect(() => mod.override(book)).toThrow(/start its masters with Base.esm/);
    expect(() => createPlugin({ name: "B.esp" }).override(sword)).toThrow(
      /needs "Base.esm" among its masters/,
    );
    expect(createPlugin({ name: "C.esp", masters: ["Base.esm"] }).override(book).subrecords).toEqual(
      book.subrecords,
    );
  });
});

describe("text", () => {
  test("another code page is an option, and untouched text keeps its bytes without it", () => {
    const sword = (name) => fileOf("MISC", [edid(name), sub("FULL", [0xcc, 0xe5, 0xf7, 0x98, 0x81, 0])]);
    expect(readPlugin(sword("A"), { encoding: "windows-1251" }).find(0x800).fields.name).toMatch(/^Меч/);
    expect(() => readPlugin(sword("A"), { encoding: "utf-8" }).find(0x800).fields).toThrow(/not utf-8/);
    expect(thrownBy(() => readPlugin(sword("A"), { encoding: "klingon" })).code).toBe("bad-argument");
    const plugin = readPlugin(sword("A"));
    plugin.find(0x800).fields.editorId = "B";
    expect(writePlugin(plugin)).toEqual(sword("B"));
  });

  test("a localized plugin puts each text in its table", () => {
    const INFO = defineRecord("INFO", { response: optional("NAM1", localizedText) });
    const plugin = createPlugin({ name: "A.esp", localized: true, language: "russian" });
    plugin.add(WEAP, { name: "Я", description: "D" });
    plugin.add(INFO, { response: "R" });
    const strings = writeStrings(plugin);
    expect(strings).toEqual({
      STRINGS: join(words(1, 3, 1, 0), [0xd0, 0xaf, 0]),
      DLSTRINGS: join(words(1, 6, 2, 0, 2), "D\0"),
      ILSTRINGS: join(words(1, 6, 3, 0, 2), "R\0"),
    });
    expect(reopen(plugin).find(0x800).fields).toMatchObject({ name: 1, description: 2 });
    expect(reopen(plugin, { strings, language: "russian" }).find(0x800).fields.name).toBe("Я");
  });

  test("new text gets a new ID, whichever file is written first, and needs the tables", () => {
    const named = (...ids) =>
      file(
        [
          grup(
            "MISC",
            ids.map((id, i) => record("MISC", 0x800 + i, [sub("FULL", words(id))])),
          ),
        ],
        { flags: 0x80 },
      );
    const plugin = readPlugin(named(5, 5), { strings: { STRINGS: join(words(1, 2, 5, 0), "a\0") } });
    plugin.find(0x801).fields.name = "b";
    expect(writeStrings(plugin)).toEqual({ STRINGS: join(words(2, 4, 5, 0, 6, 2), "a\0b\0") });
    expect(writePlugin(plugin)).toEqual(named(5, 6));
    expect(() => plugin.add(WEAP, { description: "d" })).toThrow(/without its DLSTRINGS table/);
    const bare = readPlugin(named(5));
    bare.find(0x800).fields.name = "b";
    expect(() => writePlugin(bare)).toThrow(/read it with its strings/);
  });

  test("SE reads a table that is in the language's code page", () => {
    const strings = { STRINGS: join(words(1, 2, 5, 0), [0xdf, 0]) };
    const bytes = fileOf("MISC", [sub("FULL", words(5))], { flags: 0x80 });
    expect(readPlugin(bytes, { strings, language: "Russian" }).find(0x800).fields.name).toBe("Я");
  });

  test("setting a shared text in a table changes one ID", () => {
    const table = new StringTable("DLSTRINGS", join(words(2, 6, 1, 0, 2, 0, 2), "a\0"));
    table.set(2, "b");
    const again = new StringTable("DLSTRINGS", table.toBytes());
    expect(again.ids().map((id) => again.get(id))).toEqual(["a", "b"]);
  });
});

test("a compressed record may be padded after its stream", () => {
  const stored = compressed("MISC", 0x800, [sub("EDID", "Cup\0")]).subarray(24);
  const padded = record("MISC", 0x800, [stored, words(0)], RecordFlag.compressed);
  expect(readPlugin(file([grup("MISC", [padded])])).find(0x800).editorId).toBe("Cup");
});

describe("a light plugin", () => {
  const header = (formVersion, version, flags) => {
    const hedr = sub("HEDR", floats(version), words(0, 0x800));
    return join("TES4", words(hedr.length, flags, 0, 0, formVersion), hedr);
  };

  test.each([
    ["SE's flag", 44, 1.7, 0x200, "A.esp", "skyrim-se", true],
    ["no flag", 44, 1.7, 0x100, "A.esp", "skyrim-se", false],
    ["the extension alone", 44, 1.7, 0, "A.ESL", "skyrim-se", true],
    ["Fallout 3", 15, 0.94, 0, "A.esp", "unknown", false],
    ["Fallout 4's flag", 131, 1, 0x200, "A.esp", "unknown", true],
    ["Starfield's flag", 555, 0.96, 0x100, "A.esm", "unknown", true],
    ["Starfield's update flag", 555, 0.96, 0x200, "A.esl", "unknown", false],
  ])("is told as its game does: %s", (_, formVersion, version, flags, name, game, isLight) => {
    const plugin = readPlugin(header(formVersion, version, flags), { name });
    expect([plugin.game, plugin.isLight, plugin.add("MISC", []).formVersion]).toEqual([
      game,
      isLight,
      formVersion,
    ]);
  });

  test("owns no object ID past FFF, but overrides any", () => {
    const plugin = createPlugin({ name: "A.esl", masters: ["Base.esm"] });
    expect(() => plugin.add(MISC, {}, { formId: 0x01001234 })).toThrow("own object IDs end at FFF");
    expect(plugin.groups()).toEqual([]);
    for (const formId of [0x01000fff, 0x1234]) plugin.add(MISC, {}, { formId });
    expect(readPlugin(writePlugin(plugin)).records()).toHaveLength(2);
  });

  test("cannot be made of one that owns such an ID", () => {
    const plugin = createPlugin({ name: "A.esp" });
    plugin.add(MISC, {}, { formId: 0x1234 });
    plugin.header.flags |= HeaderFlag.light;
    expect(() => writePlugin(plugin)).toThrow("cannot have the record 00001234");
  });

  const cases = `${samples}/../cases/plugins`;
  describeIfFound(existsSync(cases), "the samples in ../shared/cases are not here", "of Starfield", () => {
    test.each([
      ["small.esm", true],
      ["update.esm", false],
    ])("%s", (name, isLight) => {
      const plugin = readPlugin(readFileSync(`${cases}/${name}`), { name });
      expect([plugin.game, plugin.isLight]).toEqual(["unknown", isLight]);
    });
  });
});

test.each([
  ["windows-1252", "€’œÿ", [0x80, 0x92, 0x9c, 0xff]],
  ["Windows-1250", "Łž", [0xa3, 0x9e]],
  ["utf-8", "\ufeffé", [0xef, 0xbb, 0xbf, 0xc3, 0xa9]],
])("%s reads and writes its own characters, and refuses half a surrogate pair", (encoding, name, bytes) => {
  const plugin = createPlugin({ name: "A.esp", encoding });
  const [{ data }] = plugin.add(MISC, { name }).subrecords.filter(({ type }) => type === "FULL");
  expect([...data]).toEqual([...bytes, 0]);
  expect(readPlugin(writePlugin(plugin), { encoding }).find(0x800).fields.name).toBe(name);
  expect(() => plugin.add(MISC, { name: "\ud800" })).toThrow("cannot hold");
  expect(() => createPlugin({ name: "A.esp", encoding: "shift_jis" })).toThrow("single-byte code page");
});
