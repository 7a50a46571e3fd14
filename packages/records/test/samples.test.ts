import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { inflateSync } from "node:zlib";
import { describeWithSamples, samples } from "@loadout/testing";
import { expect, test } from "vitest";
import { deflateRecord, inflateRecord } from "../src/container/compression.ts";
import { encodingNamed } from "../src/container/encoding.ts";
import { joinSubrecords } from "../src/container/subrecords.ts";
import * as records from "../src/index.ts";
import { hex } from "../src/problems.ts";

const { readPlugin, writePlugin, createPlugin, defineRecord, optional, vmad, LoadOrder, StringTable } =
  records;
const folder = join(samples, "plugins");
const bytesOf = (path) => new Uint8Array(readFileSync(join(folder, path)));
const expected = existsSync(folder) ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")) : {};
const open = (path, options) => readPlugin(bytesOf(path), { name: basename(path), ...options });
const has = (record, type) => record.subrecords.some((subrecord) => subrecord.type === type);
const same = (a, b) => Buffer.compare(a, b) === 0;
const countGroups = (items) =>
  items.reduce((n, item) => n + (item.children ? 1 + countGroups(item.children()) : 0), 0);

/** The parts that any Skyrim record may have, for the types that have no schema of their own. */
const common = (type) =>
  defineRecord(type, {
    scripts: optional("VMAD", vmad),
    bounds: optional("OBND", records.raw),
    name: optional("FULL", records.localizedText),
    keywords: records.counted("KSIZ", records.u32, records.packed("KWDA", records.formId)),
    description: optional("DESC", records.localizedText),
    ...(type === "INFO" && { response: optional("NAM1", records.localizedText) }),
  });
const fieldsOf = (record) => (record.schema ? record : record.as(common(record.type))).fields;

const TYPES = { none: 0, object: 1, string: 2, int: 3, float: 4, bool: 5 };
const localized = (value, plugin) => (plugin.isLocalized ? { stringId: value || 0 } : value);

/** Decoded scripts in the spelling of expected.json. */
function spelled(value, key) {
  if (Array.isArray(value)) return value.map((item) => spelled(item));
  if (typeof value === "boolean") return Number(value);
  if (key === "formId") return hex(value);
  if (key === "type") return TYPES[value.replace("[]", "")] + (value.endsWith("[]") ? 10 : 0);
  if (typeof value !== "object" || value === null) return value;
  const members = Object.fromEntries(
    Object.entries(value).map(([name, member]) => [name, spelled(member, name)]),
  );
  if (key === "fragments") members.lead = value.version;
  if ("logEntry" in value) members.stage = value.index;
  return members;
}

function bySignature(record) {
  const f = fieldsOf(record);
  const { plugin, type } = record;
  const bounds = record.subrecords.find((subrecord) => subrecord.type === "OBND")?.data;
  const isText = type === "GMST" && f.editorId.startsWith("s");
  return {
    VMAD: spelled(f.scripts),
    OBND:
      f.bounds instanceof Uint8Array
        ? [...new Int16Array(bounds.slice().buffer)]
        : Object.values(f.bounds ?? {}),
    FULL: localized(f.name, plugin),
    DESC: localized(f.description, plugin),
    NAM1: localized(f.response, plugin),
    KSIZ: f.keywords?.length,
    KWDA: f.keywords?.map((id) => hex(id)),
    LNAM: f.members?.map((id) => hex(id)),
    MODL: f.addons?.map((id) => hex(id)) ?? f.model?.path,
    DATA: isText ? localized(f.value, plugin) : (f.data ?? f.value),
    CNAM: f.color && [f.color.red, f.color.green, f.color.blue, f.color.unused ?? 0],
    FNAM: f.kind,
    FLTV: f.value,
    BOD2: f.body,
    DNAM: f.stats ?? f.rating,
    CRDT: {
      ...f.critical,
      length: record.subrecords.find((subrecord) => subrecord.type === "CRDT")?.data.length,
    },
    LVLD: f.chanceOfNothing,
    LVLF: f.flags,
    LLCT: f.entries?.length,
    LVLO: f.entries?.map(({ data, extra }) => ({ ...spelled(data), ...extra })),
  };
}
const asFloats = (value) =>
  JSON.parse(JSON.stringify(value), (_key, n) =>
    typeof n === "number" && !Number.isInteger(n) ? Math.fround(n) : n,
  );

describeWithSamples("real plugins", () => {
  const plugins = Object.entries(expected.plugins ?? {});

  test.each(plugins)("%s has the expected header, counts and data", (path, want) => {
    const plugin = open(path);
    const all = plugin.records();
    const hash = createHash("sha256");
    const recordsByType = {};
    for (const record of all) {
      hash.update(joinSubrecords(record.subrecords));
      recordsByType[record.type] = (recordsByType[record.type] ?? 0) + 1;
    }
    const scripts = all
      .filter((record) => has(record, "VMAD"))
      .map((record) => fieldsOf(record).scripts)
      .flatMap((found) => [found, ...(found.fragments?.aliases ?? [])])
      .flatMap((found) => found.scripts);
    const { fileSize, sha256, samples, vmadTotals = { scripts: 0, properties: 0 }, ...rest } = want;
    expect({
      headerSize: plugin.game === "oblivion" ? 20 : 24,
      flags: plugin.header.flags,
      formVersion: plugin.game === "oblivion" ? null : plugin.header.formVersion,
      hedr: plugin.header.fields.data,
      author: plugin.header.fields.author ?? null,
      description: plugin.header.fields.description ?? null,
      masters: plugin.masters,
      onamBytes: plugin.header.fields.overridden.length * 4,
      records: all.length,
      groups: countGroups(plugin.groups()),
      subrecords: all.reduce((sum, record) => sum + record.subrecords.length, 0),
      topGroups: plugin.groups().map(({ label }) => label),
      recordsByType,
      compressed: all.filter(({ flags }) => flags & records.RecordFlag.compressed).length,
      withVmad: all.filter((record) => has(record, "VMAD")).length,
      withKeywords: all.filter((record) => has(record, "KWDA")).length,
      inMasterSpace: all.filter(({ formId }) => plugin.ownerOf(formId) !== plugin.name).length,
      allDataSha256: hash.digest("hex"),
    }).toMatchObject(asFloats(rest));
    expect({ scripts: scripts.length, properties: scripts.flatMap((s) => s.properties).length }).toEqual(
      vmadTotals,
    );

    for (const { fields = {}, ...sample } of samples ?? []) {
      const record = plugin.find(sample.formId);
      expect({
        type: record.type,
        formId: hex(record.formId),
        owner: plugin.ownerOf(record.formId),
        flags: record.flags,
        offset: record.offset,
        dataLength: joinSubrecords(record.subrecords).length,
        editorId: record.editorId ?? null,
        subrecords: record.subrecords.map(({ type }) => type).join(" "),
      }).toEqual(sample);
      expect(bySignature(record)).toMatchObject(asFloats(fields));
      if (sample.editorId) expect(plugin.find(sample.editorId.toUpperCase())).toBe(record);
    }
  });

  test.each(plugins)("%s comes back byte for byte, untouched and with every record open", (path) => {
    const plugin = open(path);
    expect(same(writePlugin(plugin), bytesOf(path))).toBe(true);
    for (const record of plugin.records()) void (record.schema ? record.fields : record.subrecords);
    expect(same(writePlugin(plugin), bytesOf(path))).toBe(true);
  });

  test("every record with a schema, and every VMAD, is encoded anew from its fields to the same bytes", () => {
    let [whole, scripted] = [0, 0];
    for (const [path] of plugins) {
      const plugin = open(path);
      const { header, game, isLocalized } = plugin;
      const context = { type: "TES4", encoding: encodingNamed("windows-1252") };
      const encodedHeader = records.TES4.layout.encode(header.fields, context);
      expect(same(joinSubrecords(encodedHeader), joinSubrecords(header.subrecords)), path).toBe(true);
      const blank = createPlugin({ name: "Blank.esp", game, localized: isLocalized });
      for (const record of plugin.records()) {
        if (record.schema) {
          const copy = blank.add(record.schema, structuredClone(record.fields));
          expect(copy.subrecords, `${path} ${record.editorId}`).toEqual(record.subrecords);
          whole++;
        } else if (has(record, "VMAD")) {
          const schema = defineRecord(record.type, { scripts: optional("VMAD", vmad) });
          const { scripts } = open(path, { schemas: [schema] }).find(record.formId).fields;
          const copy = createPlugin({ name: "Blank.esp" }).add(schema, { scripts });
          expect(copy.subrecords).toEqual(record.subrecords.filter(({ type }) => type === "VMAD"));
          scripted++;
        }
      }
    }
    const shipped = (type) => type in records;
    const counts = plugins.flatMap(([, want]) => Object.entries(want.recordsByType));
    expect(whole).toBe(counts.reduce((sum, [type, count]) => sum + (shipped(type) ? count : 0), 0));
    expect(scripted).toBeGreaterThan(150);
  });

  test("real records that are copied to a plugin with other masters show no change", () => {
    const campfire = open("mods/Campfire.esm");
    const masters = ["Other.esm", "Campfire.esm", "Update.esm", "Skyrim.esm"];
    const copy = createPlugin({ name: "Copy.esp", game: "skyrim", masters });
    const originals = campfire.records().filter(({ schema }) => schema);
    for (const record of originals) copy.override(record);
    const chains = new LoadOrder([campfire, readPlugin(writePlugin(copy), { name: "Copy.esp" })]).conflicts();
    expect(chains.map(([, { changed }]) => changed)).toEqual(originals.map(() => []));
    expect(copy.find("_Camp_LongBow").fields.keywords[0]).toBe(0x0301e715);
  });

  test("zlib agrees on what the games' editors compressed, and on what is compressed here", () => {
    const bytes = bytesOf("mods/Campfire.esm");
    const compressed = readPlugin(bytes)
      .records()
      .filter(({ flags }) => flags & records.RecordFlag.compressed);
    expect(compressed.length).toBe(expected.plugins["mods/Campfire.esm"].compressed);
    for (const { offset } of compressed) {
      const stored = bytes.subarray(offset + 24, offset + 24 + Buffer.from(bytes).readUInt32LE(offset + 4));
      const data = inflateRecord(stored);
      for (const record of [stored, deflateRecord(data)])
        expect(same(inflateSync(record.subarray(4)), data)).toBe(true);
    }
  });

  test("editing a weapon's damage changes one byte of a real file", () => {
    const before = bytesOf("mods/Campfire.esm");
    const plugin = readPlugin(before);
    plugin.find("_Camp_LongBow", records.WEAP).fields.data.damage = 9;
    const after = writePlugin(plugin);
    expect(after.length).toBe(before.length);
    expect([...after.filter((byte, i) => byte !== before[i])]).toEqual([9]);
  });

  test.each(Object.entries(expected.stringTables ?? {}))("%s has the expected texts", (path, want) => {
    const table = new StringTable(extname(path).slice(1), bytesOf(path), want.encoding);
    expect(Object.fromEntries(table.ids().map((id) => [id, table.get(id)]))).toEqual(want.strings);
    expect(table.toBytes()).toEqual(bytesOf(path));
  });

  test.each([
    ["english", "Café hat", "A hat.\r\nIt costs 25 €.", "Good morning."],
    ["russian", "Шляпа", "Это шляпа.", "Доброе утро."],
  ])(
    "a localized plugin reads in %s from all three tables",
    async (language, name, description, response) => {
      const path = "made/Localized.esp";
      const found = await records.findStrings(path, language, async (table) => bytesOf(table));
      const plugin = open(path, found);
      expect(plugin.find("SampleHat").fields).toMatchObject({ name, description });
      expect(fieldsOf(plugin.records("INFO")[0]).response).toBe(response);
      expect(writePlugin(plugin)).toEqual(bytesOf(path));
      expect(records.writeStrings(plugin)).toEqual(found.strings);
    },
  );

  test.each(expected.loadOrders ?? [])("load order %# has the expected winners", (want) => {
    const order = new LoadOrder(want.order.map((path) => open(path)));
    expect(order.records(undefined, { deleted: true }).length).toBe(want.distinctRecords);
    const conflicts = order.conflicts().map((chain) => {
      const { key, type } = chain[0].record;
      const [owner, objectId] = key.split(":");
      const definedIn = chain.map(({ record }) => record.plugin.name);
      return { owner, objectId, type, definedIn, winner: order.find(key).plugin.name };
    });
    expect(conflicts).toHaveLength(want.conflicts.length);
    expect(conflicts).toEqual(expect.arrayContaining(want.conflicts));
  });
});
