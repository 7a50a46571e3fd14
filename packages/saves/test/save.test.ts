import {
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { deleteSave, listSaves, openSave } from "@loadout/saves";
import { struct } from "@loadout/structs";
import { describeWithSamples, samples, tempFolder } from "@loadout/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { readModio } from "../src/modio.ts";
import { storage } from "../src/storage.node.ts";
import { cellToTag } from "../src/tags.ts";

const newPath = () => join(tempFolder(), "ada.dat");
const onDisk = (path) =>
  Object.fromEntries(
    [...readModio(readFileSync(path), path).blocks].map(([tag, cells]) => [cellToTag(tag), [...cells]]),
  );

async function open(path = newPath(), options = {}) {
  const save = await openSave(path, options);
  onTestFinished(() => save.close());
  return save;
}

async function saved(tags, path = newPath()) {
  const save = await openSave(path);
  for (const [tag, cells] of Object.entries(tags)) save.push(tag, cells);
  await save.close();
  return path;
}

describeWithSamples("what modio wrote", () => {
  const sample = (name) => readFileSync(join(samples, "modio", name));
  const copyOf = (name) => join(tempFolder({ copy: sample(name) }), "copy");

  test("every sample reads right, and the same pushes reproduce it", async () => {
    const files = Object.entries(JSON.parse(sample("expected.json")));
    expect(files).toHaveLength(11);
    for (const [name, { filever, tags }] of files) {
      const path = newPath();
      const [save, again] = [await open(copyOf(name)), await open(path, { version: filever })];
      expect(save.version).toBe(filever);
      expect(save.tags()).toEqual(tags.map((tag) => tag.name ?? tag.tag));
      for (const { tag, cells, asFloats, asString, asPackedString } of tags) {
        expect([...save.read(tag)]).toEqual(cells);
        if (asFloats) expect([...save.read(tag, "floats")]).toEqual(asFloats);
        if (asString) expect(save.read(tag, "string")).toBe(asString);
        if (asPackedString) expect(save.read(tag, "packed-string")).toBe(asPackedString);
        if (asFloats) again.push(tag, asFloats, "floats");
        else if (asPackedString) again.push(tag, asPackedString, "packed-string");
        else if (asString === "Hello") again.push(tag, asString, "string");
        else again.push(tag, cells);
      }
      await again.flush();
      if (tags.length > 0) expect(readFileSync(path).equals(sample(name)), name).toBe(true);
    }
  });
});

test("ten pushes in a burst make one write, with no flush", async () => {
  const path = newPath();
  const save = await open(path);
  const update = vi.spyOn(storage, "update");
  onTestFinished(() => update.mockRestore());
  for (let i = 0; i < 10; i++) await save.push(`MOD${i}`, [i]);
  await vi.waitFor(() => expect(Object.keys(onDisk(path))).toHaveLength(10), 10_000);
  await save.flush();
  expect(update).toHaveBeenCalledTimes(1);
});

test("reads see pending pushes, the later push wins, and cells are copied both ways", async () => {
  const path = newPath();
  const save = await open(path);
  const cells = Int32Array.of(2, 3);
  save.push("MOD1", [1]);
  save.push("MOD1", cells);
  cells[0] = 9;
  save.read("MOD1")[1] = 9;
  expect(save.read("MOD1")).toEqual(Int32Array.of(2, 3));
  expect(save.read("mod1")).toBeUndefined();
  expect(existsSync(path)).toBe(false);
  await save.flush();
  expect(onDisk(path)).toEqual({ MOD1: [2, 3] });
});

test("a push made while a write is under way is written next", async () => {
  const path = newPath();
  const save = await open(path);
  const { update } = storage;
  const spy = vi.spyOn(storage, "update").mockImplementationOnce(async (key, edit) => {
    await update(key, edit);
    save.push("MOD1", [2]);
  });
  onTestFinished(() => spy.mockRestore());
  save.push("MOD1", [1]);
  await save.close();
  expect(onDisk(path)).toEqual({ MOD1: [2] });
});

test("a disabled mod's tag is kept until it is removed", async () => {
  const path = await saved({ BASE: [1], MOD1: [7, 8] });
  await saved({ BASE: [2] }, path);
  expect(onDisk(path)).toEqual({ BASE: [2], MOD1: [7, 8] });
  const save = await open(path);
  save.remove("MOD1");
  expect([save.tags(), save.read("MOD1")]).toEqual([["BASE"], undefined]);
  await save.flush();
  expect(onDisk(path)).toEqual({ BASE: [2] });
});

test("the version and the file's mode are kept", async () => {
  const path = newPath();
  const first = await open(path, { version: -77 });
  first.push("MOD1", []);
  await first.close();
  chmodSync(path, 0o600);
  const second = await open(path, { version: 5 });
  second.push("MOD2", []);
  await second.flush();
  expect([second.version, readFileSync(path).readInt32LE(0), statSync(path).mode & 0o777]).toEqual([
    -77, -77, 0o600,
  ]);
});

test("there is no limit of 62 tags or 4,096 cells", async () => {
  const path = newPath();
  const save = await open(path);
  for (let tag = 1; tag <= 5000; tag++) save.push(tag, [tag]);
  save.push("HUGE", new Int32Array(1e6).fill(3));
  await save.close();
  const again = await open(path);
  expect([again.tags().length, again.read(5000)[0], again.read("HUGE").length]).toEqual([5001, 5000, 1e6]);
});

test("structs, text, floats and JSON come back as they were", async () => {
  const Player = struct("uint64_t gold; char name[9];  bool alive;");
  const values = [
    [{ gold: 2n ** 63n, name: "Åda", alive: true }, Player],
    [{ a: 1 }, struct("uint8_t a;")],
    ...["", "four", "\ufeffé€😀".repeat(3000)].flatMap((text) => [
      [text, "string"],
      [text, "packed-string"],
    ]),
    [Float32Array.of(0.1, -0, Number.NaN), "floats"],
    [{ mods: ["é", "\0\ud800"], level: null }, "json"],
  ];
  const path = newPath();
  const save = await open(path);
  for (const [tag, [value, as]] of values.entries()) save.push(tag, value, as);
  await save.close();
  const again = await open(path);
  for (const [tag, [value, as]] of values.entries()) expect(again.read(tag, as)).toEqual(value);
  expect(() => again.read(1, Player)).toThrow("it has 1 cells and the struct takes 6");
  expect(() => again.read(1, "json")).toThrow("cannot read tag 1 of");
});

test.each([
  [["MOD", [1]], "four ASCII characters"],
  [["MOD1", [1.5]], 'element 0 is "1.5"'],
  [["MOD1", [0, 2 ** 32]], "element 1"],
  [["MOD1", "text"], "not a list of numbers"],
  [["MOD1", [1e39], "floats"], "32-bit float"],
  [["MOD1", "a\0b", "string"], "NUL"],
  [["MOD1", { seen: new Set([1]) }, "json"], 'the Set at key "seen"'],
  [["MOD1", { hp: Number.NaN }, "json"], 'NaN at key "hp"'],
  [["MOD1", undefined, "json"], "cannot hold undefined"],
  [["MOD1", {}, "JSON"], 'Did you mean "json"'],
  [["MOD1", { hp: 256 }, struct("uint8_t hp;")], 'field "hp"'],
])("a push that would lose something is refused and changes nothing (%#)", async (args, message) => {
  const save = await open();
  save.push("MOD1", [1]);
  expect(() => save.push(...args)).toThrow(message);
  expect([...save.read("MOD1")]).toEqual([1]);
});

test("a file that is cut at any byte, or has any wrong count or position, is reported", async () => {
  const path = await saved({ MOD1: [1, 2], MOD2: [3] });
  const whole = readFileSync(path);
  const cuts = Array.from(whole, (_, length) => whole.subarray(0, length));
  const structure = [1, 2, 3, 4, 5, 6, 7, 8, 11, 12];
  const changes = structure.flatMap((cell) =>
    [-1, 1, 2 ** 30].map((change) => {
      const bytes = Buffer.from(whole);
      bytes.writeInt32LE((bytes.readInt32LE(cell * 4) + change) | 0, cell * 4);
      return bytes;
    }),
  );
  for (const bytes of [...cuts, ...changes, Buffer.alloc(whole.length), Buffer.concat([whole, whole])]) {
    writeFileSync(path, bytes);
    await expect(openSave(path)).rejects.toMatchObject({
      code: "bad-save",
      message: expect.stringContaining(path),
    });
  }
  expect(await deleteSave(path)).toBe(true);
});

test("a file damaged after it was opened is not overwritten, and the pushes stay pending", async () => {
  const path = await saved({ BASE: [1] });
  const whole = readFileSync(path);
  const errors = [];
  const save = await open(path, { onError: (error) => errors.push(error.code) });
  writeFileSync(path, "");
  save.push("MOD1", [2]);
  await vi.waitFor(() => expect(errors).toEqual(["bad-save"]), 10_000);
  await expect(save.close()).rejects.toMatchObject({ code: "bad-save" });
  expect(readFileSync(path)).toHaveLength(0);
  writeFileSync(path, whole);
  await save.flush();
  expect(onDisk(path)).toEqual({ BASE: [1], MOD1: [2] });
});

test("a save that cannot be read is not taken as empty", async () => {
  await expect(openSave(tempFolder())).rejects.toMatchObject({ code: "io" });
});

test("handles share a save, however they spell its path", async () => {
  const folder = tempFolder();
  const link = join(tempFolder(), "link");
  symlinkSync(folder, link);
  const [a, b] = [await open(join(folder, "new/ada.dat")), await open(`${link}/./new/ada.dat`)];
  a.push("MOD1", [1]);
  b.push("MOD2", [2]);
  expect(b.tags()).toEqual(["MOD1", "MOD2"]);
  await a.close();
  expect(() => a.push("MOD1", [])).toThrow("has been closed");
  b.push("MOD3", [3]);
  await b.flush();
  expect(onDisk(join(folder, "new/ada.dat"))).toEqual({ MOD1: [1], MOD2: [2], MOD3: [3] });
});

test("a slot that is deleted and created again has nothing of the old one", async () => {
  const path = newPath();
  const old = await open(path, { version: 20 });
  old.push("OLD1", [1]);
  const writing = old.flush();
  const deleting = deleteSave(path);
  old.push("OLD2", [2]);
  const fresh = await open(path);
  await Promise.all([writing, deleting]);
  expect(() => old.push("OLD3", [3])).toThrow("closed or deleted");
  fresh.push("NEW1", [4]);
  await fresh.flush();
  expect([fresh.version, onDisk(path)]).toEqual([10, { NEW1: [4] }]);
});

test("tags of a file that another process deleted do not come back", async () => {
  const path = await saved({ OLD1: [1] });
  const save = await open(path);
  rmSync(path);
  save.push("NEW1", [2]);
  await save.flush();
  expect([save.tags(), onDisk(path)]).toEqual([["NEW1"], { NEW1: [2] }]);
});

test("slots are listed without folders, hidden files or a killed write's leftovers", async () => {
  const folder = tempFolder({
    "b.dat": "",
    "slot.2024": "",
    "in/c.dat": "",
    ".b.dat.lock": "",
    "b.dat.123456789": "",
  });
  await saved({ MOD1: [] }, join(folder, "a.dat"));
  expect(await listSaves(folder)).toEqual(["a.dat", "b.dat", "slot.2024"].map((name) => `${folder}/${name}`));
  expect(await listSaves(join(folder, "none"))).toEqual([]);
  expect(await deleteSave(join(folder, "none/a.dat"))).toBe(false);
  expect(readdirSync(folder)).not.toContain("none");
});
