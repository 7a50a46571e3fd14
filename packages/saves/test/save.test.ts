import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { crc32 } from "node:zlib";
import { deleteSave, listSaves, openSave } from "@loadout/saves";
import { struct } from "@loadout/structs";
import { describeWithSamples, samples, tempFolder } from "@loadout/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { readModio } from "../src/modio.ts";
import { storage } from "../src/storage.node.ts";
import { cellToTag } from "../src/tags.ts";
import { ADA, readAda, released } from "./released.ts";

const newPath = () => join(tempFolder(), "ada.dat");
const onDisk = (path) =>
  Object.fromEntries(
    [...readModio(readFileSync(path)).blocks].map(([tag, cells]) => [cellToTag(tag), [...cells]]),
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

  test("every sample reads right, and the same pushes reproduce it, followed by a checksum", async () => {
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
      if (tags.length === 0) continue;
      const written = readFileSync(path);
      expect(written.subarray(0, -4).equals(sample(name)), name).toBe(true);
      expect(written.readUInt32LE(written.length - 4)).toBe(crc32(sample(name)));
    }
  });
});

test("a save that 0.1.0 wrote opens whole and unchanged, and stays whole after a push", async () => {
  const bytes = readFileSync(released("ada.dat"));
  const path = join(tempFolder({ "ada.dat": bytes }), "ada.dat");
  const save = await openSave(path);
  expect([readAda(save, struct), readFileSync(path)]).toEqual([ADA, bytes]);
  save.push(7, []);
  await save.close();
  expect(readAda(await open(path), struct)).toEqual(ADA);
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
  [["MOD1", { bag: [Promise.resolve(1)] }, "json"], 'the Promise at key "0"'],
  [["MOD1", new Map([[1, 2]]), "json"], "the Map"],
  [["MOD1", { why: new Error("no") }, "json"], "the Error"],
  [["MOD1", { grid: Uint8Array.of(1) }, "json"], "the Uint8Array"],
  [["MOD1", { levle: 4 }, struct("uint8_t level;")], '"levle" and lacks "level"'],
  [["MOD1", undefined, "json"], "cannot hold undefined"],
  [["MOD1", {}, "JSON"], 'Did you mean "json"'],
  [["MOD1", { hp: 256 }, struct("uint8_t hp;")], 'field "hp"'],
])("a push that would lose something is refused and changes nothing (%#)", async (args, message) => {
  const save = await open();
  save.push("MOD1", [1]);
  expect(() => save.push(...args)).toThrow(message);
  expect([...save.read("MOD1")]).toEqual([1]);
});

test("a file with no checksum and no copy that is cut at any byte, or has any wrong count or position, is reported", async () => {
  const path = await saved({ MOD1: [1, 2], MOD2: [3] });
  const whole = readFileSync(path).subarray(0, -4);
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

test("no flipped bit opens with a wrong value", async () => {
  const path = await saved({ MOD1: [1, 2], MOD2: [3] });
  await saved({ MOD1: [4, 5], MOD3: [] }, path);
  const whole = readFileSync(path);
  for (let bit = 0; bit < whole.length * 8; bit++) {
    const flipped = Buffer.from(whole);
    flipped[bit >> 3] ^= 1 << (bit & 7);
    writeFileSync(path, flipped);
    const errors = [];
    const save = await openSave(path, { onError: (error) => errors.push(error) });
    const values = save.tags().map((tag) => [tag, ...save.read(tag)]);
    await save.close();
    expect([save.version, values.join(" "), errors.map(({ code }) => code)]).toEqual([
      10,
      "MOD1,1,2 MOD2,3",
      ["bad-save"],
    ]);
    const [, aside] = /kept in (.*)\.$/.exec(errors[0].message);
    expect(readFileSync(aside).equals(flipped)).toBe(true);
    rmSync(aside);
  }
});

test("a restored save is whole again, lists as one, and is deleted with all its copies", async () => {
  const path = await saved({ MOD1: [1] });
  await saved({ MOD1: [2] }, path);
  writeFileSync(path, "");
  const onError = vi.fn();
  for (let i = 0; i < 2; i++) await (await openSave(path, { onError })).close();
  expect(onError).toHaveBeenCalledTimes(1);
  expect([onDisk(path), readdirSync(dirname(path)).length]).toEqual([{ MOD1: [1] }, 3]);
  expect(await listSaves(dirname(path))).toEqual([path]);
  expect([await deleteSave(path), readdirSync(dirname(path))]).toEqual([true, []]);
});

test("a damaged save opens from its copy even when it cannot be repaired", async () => {
  const path = await saved({ MOD1: [1] });
  await saved({ MOD1: [2] }, path);
  writeFileSync(path, "");
  const update = vi.spyOn(storage, "update").mockRejectedValueOnce(new Error("the disk is full"));
  onTestFinished(() => update.mockRestore());
  const errors = [];
  const save = await open(path, { onError: ({ code }) => errors.push(code) });
  expect([[...save.read("MOD1")], errors]).toEqual([[1], ["bad-save", "io"]]);
});

test.each([
  ["its copy is damaged too", (path) => writeFileSync(join(dirname(path), ".ada.dat.previous"), "junk")],
  [
    "the only copy is of an earlier save of its name",
    (path) => {
      rmSync(path);
      return saved({ NEW1: [1] }, path);
    },
  ],
])("a damaged save fails and is left alone when %s", async (_, prepare) => {
  const path = await saved({ MOD1: [1] });
  await prepare(await saved({ MOD1: [2] }, path));
  writeFileSync(path, "damaged");
  await expect(openSave(path)).rejects.toMatchObject({ code: "bad-save" });
  expect(readFileSync(path, "utf8")).toBe("damaged");
});

test("a file that is damaged while it is open is kept aside, and the handle's tags are written", async () => {
  const path = await saved({ BASE: [1] });
  const errors = [];
  const save = await open(path, { onError: (error) => errors.push(error) });
  writeFileSync(path, "damaged");
  save.push("MOD1", [2]);
  await save.flush();
  expect([onDisk(path), errors.length]).toEqual([{ BASE: [1], MOD1: [2] }, 1]);
  expect(readFileSync(/kept in (.*)\.$/.exec(errors[0].message)[1], "utf8")).toBe("damaged");
});

test("a strange file that takes a new save's place is not overwritten, and the pushes stay pending", async () => {
  const path = newPath();
  const errors = [];
  const save = await open(path, { onError: (error) => errors.push(error.code) });
  writeFileSync(path, "");
  save.push("MOD1", [2]);
  await vi.waitFor(() => expect(errors).toEqual(["bad-save"]), 10_000);
  await expect(save.close()).rejects.toMatchObject({ code: "bad-save" });
  expect(readFileSync(path)).toHaveLength(0);
  rmSync(path);
  await save.flush();
  expect(onDisk(path)).toEqual({ MOD1: [2] });
});

test("a link whose target does not exist yet stays a link, and the target is written", async () => {
  const path = newPath();
  symlinkSync("second", path);
  symlinkSync("cloud/saves/ada.dat", join(dirname(path), "second"));
  await saved({ MOD1: [1] }, path);
  expect(lstatSync(path).isSymbolicLink()).toBe(true);
  expect(onDisk(join(dirname(path), "cloud/saves/ada.dat"))).toEqual({ MOD1: [1] });
  const loop = newPath();
  symlinkSync(loop, loop);
  await expect(openSave(loop)).rejects.toMatchObject({ code: "io" });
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

test.each([
  ["file", (path) => path],
  ["folder", dirname],
])("when an open save's %s is moved away, all tags that it knew are written", async (_, moved) => {
  const path = await saved({ OLD1: [1] });
  const save = await open(path);
  renameSync(moved(path), join(tempFolder(), "moved"));
  expect((await open(path)).tags()).toEqual(["OLD1"]);
  save.push("NEW1", [2]);
  await save.flush();
  expect([save.tags(), onDisk(path)]).toEqual([["OLD1", "NEW1"], { OLD1: [1], NEW1: [2] }]);
});

test("a save that is closed and then removed by hand starts empty", async () => {
  const path = await saved({ OLD1: [1] });
  await saved({ OLD1: [2] }, path);
  rmSync(path);
  expect((await open(path)).tags()).toEqual([]);
});

test("slots are listed without folders, hidden files or a killed write's leftovers", async () => {
  const folder = tempFolder({
    "b.dat": "",
    "slot.2024": "",
    "in/c.dat": "",
    ".b.dat.previous": "",
    ".b.dat.writing/1.a": "",
  });
  await saved({ MOD1: [] }, join(folder, "a.dat"));
  expect(await listSaves(folder)).toEqual(["a.dat", "b.dat", "slot.2024"].map((name) => `${folder}/${name}`));
  expect(await listSaves(join(folder, "none"))).toEqual([]);
  expect(await deleteSave(join(folder, "none/a.dat"))).toBe(false);
  expect(readdirSync(folder)).not.toContain("none");
});
