import { join } from "node:path";
import { createPlugin, MISC, WEAP, writePlugin, writeStrings } from "@loadout/records";
import { tempFolder } from "@loadout/testing";
import { expect, test, vi } from "vitest";
import { records } from "../src/commands/records.ts";

const base = createPlugin({ name: "Base.esm" });
const sword = base.add(WEAP, { editorId: "Sword", keywords: [0x801], data: { weight: 0.9, damage: 5 } });
base.add("BOOK", [{ type: "EDID", data: Buffer.from("Evil\x1b[2J\n\0") }]);
const mod = createPlugin({ name: "Mod.esp", masters: ["Base.esm"] });
mod.override(sword).fields.data.damage = 9;
const localized = createPlugin({ name: "Local.esp", localized: true, language: "russian" });
localized.add(MISC, { editorId: "Cup", name: "Кубок" });
const folder = tempFolder({
  "Base.esm": writePlugin(base),
  "Mod.esp": writePlugin(mod),
  "Cut.esp": writePlugin(mod).subarray(0, -3),
  "Self.esp": writePlugin(createPlugin({ name: "Other.esp", masters: ["Self.esp"] })),
  "Local.esp": writePlugin(localized),
  "strings/local_Russian.strings": writeStrings(localized).STRINGS,
});

async function run(files, options = {}) {
  const out = vi.spyOn(process.stdout, "write").mockImplementation(() => true);
  const error = vi.spyOn(console, "error").mockImplementation(() => {});
  try {
    await records(
      files.map((file) => join(folder, file)),
      options,
    );
    return { out: out.mock.calls.join(""), warnings: error.mock.calls.join("\n") };
  } finally {
    vi.restoreAllMocks();
  }
}

test("lists the winners, masters first, with control characters spelled out", async () => {
  const { out, warnings } = await run(["Mod.esp", "Base.esm"]);
  expect(out.replace(/ +/g, " ").split("\n")).toEqual([
    "Load order: Base.esm, Mod.esp",
    "00000800 WEAP Sword Mod.esp",
    "00000801 BOOK Evil\\u001b[2J\\u000a Base.esm",
    "",
  ]);
  expect(warnings).toBe("");
});

test.each(["sword", "00000800", "0x800", "Base.esm:000800"])(
  "--show %s prints the winner as JSON",
  async (show) => {
    expect(JSON.parse((await run(["Base.esm", "Mod.esp"], { show })).out)).toMatchObject({
      formId: "00000800",
      plugin: "Mod.esp",
      fields: { keywords: ["Base.esm:000801"], data: { weight: 0.9, damage: 9 } },
      chain: [{ plugin: "Base.esm" }, { plugin: "Mod.esp", changed: ["data.damage"] }],
    });
  },
);

test("--show prints a record without a schema as hex", async () => {
  const { subrecords } = JSON.parse((await run(["Base.esm"], { show: "0x801" })).out);
  expect(subrecords).toEqual([{ type: "EDID", data: "4576696c1b5b324a0a00" }]);
});

test("--conflicts shows each chain and what differs", async () => {
  const files = ["Base.esm", "Mod.esp"];
  expect((await run(files, { conflicts: true })).out).toContain(
    "Sword\n  Base.esm\n  Mod.esp (wins): data.damage\n",
  );
  const { conflicts } = JSON.parse((await run(files, { conflicts: true, json: true })).out);
  expect(conflicts).toMatchObject([{ key: "Base.esm:000800", winner: "Mod.esp" }]);
  expect((await run(["Base.esm"], { conflicts: true })).out).toContain("No conflicts.");
});

test("a missing master is named", async () => {
  const { out, warnings } = await run(["Mod.esp"], { json: true });
  expect(warnings).toContain("Mod.esp needs its master Base.esm");
  expect(JSON.parse(out).missingMasters).toEqual([{ plugin: "Mod.esp", master: "Base.esm" }]);
});

test("a plugin that is its own master is left out", async () => {
  const { out, warnings } = await run(["Base.esm", "Self.esp"], { json: true });
  expect(warnings).toContain("Self.esp names itself as its master");
  expect(JSON.parse(out).loadOrder).toEqual(["Base.esm"]);
});

test("string tables are found in any letter case, and missing ones are reported", async () => {
  expect((await run(["Local.esp"], { show: "Cup", language: "russian" })).out).toContain('"name": "Кубок"');
  expect((await run(["Local.esp"], { show: "Cup" })).warnings).toContain("no english tables");
});

test("failures say what went wrong", async () => {
  await expect(run(["Base.esm"], { show: "Swrod" })).rejects.toThrow('Did you mean "Sword"?');
  await expect(run(["Cut.esp"])).rejects.toThrow(/Cut.esp: GRUP at offset \d+/);
  await expect(run(["None.esp"])).rejects.toMatchObject({ code: "io" });
});
