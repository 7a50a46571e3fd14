// A large seekable bundle of the game's own is read only as far as it is asked for. With `fallback`, the
// same bundle is checked whole at opening, which makes that the oracle here.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { IndexListing } from "../../archive/src/formats/seekable-listing.ts";
import { inputOf } from "../../pack/src/inputs.ts";
import { Output } from "../../pack/src/write/output.ts";
import { writeSeekable } from "../../pack/src/write/seekable.ts";

const FILLER = Array.from({ length: 1200 }, (_, i) => `area${i % 7}/item${i}.txt`);
const FILLER_LINES = FILLER.map((path, i) => `item${i}: ${path} text\n`).join("");

/** Writes a seekable bundle without the checks of `pack`. Each file holds its path and its place. */
async function forge(paths, manifest) {
  const files = paths.map((path, i) => inputOf({ path, data: `${path} ${i}` }));
  const head = manifest === undefined ? [] : [inputOf({ path: "manifest", data: manifest })];
  const output = new Output(join(tempFolder(), "forged.tgz"));
  await writeSeekable({ groups: [head, files], output, pause: () => undefined });
  output.commit();
  return readFileSync(output.path);
}

async function managerOf(bytes, options) {
  const manager = new Manager();
  await manager.register(bytes, { name: "game", ...options });
  return manager;
}

const outcome = (work) =>
  work.then(
    ({ name, path, data }) => ({ name, path, data }),
    ({ code }) => code,
  );

async function expectSameAsChecked(bytes, names) {
  const [lazy, checked] = [await managerOf(bytes), await managerOf(bytes, { fallback: true })];
  // A miss lists everything for its suggestion, so `has` goes first.
  for (const name of names) expect(lazy.has("text", name), name).toBe(checked.has("text", name));
  for (const name of names.filter((it) => checked.has("text", it)))
    expect(await outcome(lazy.get("text", name))).toEqual(await outcome(checked.get("text", name)));
  const sorted = (manager) =>
    manager
      .list()
      .map(({ type, name }) => `${type} ${name}`)
      .sort();
  expect(sorted(lazy)).toEqual(sorted(checked));
  // The order does not depend on what was asked for before.
  const untouched = await managerOf(bytes);
  expect(lazy.list()).toEqual(untouched.list());
  expect(lazy.bundles()[0].metadata).toEqual(checked.bundles()[0].metadata);
  await Promise.all([lazy.close(), checked.close(), untouched.close()]);
}

test.each([undefined, FILLER_LINES])("few records are made for one get (manifest: %#)", async (manifest) => {
  const bytes = await forge(FILLER, manifest);
  const made = vi.spyOn(IndexListing.prototype, "at");
  const manager = await managerOf(bytes);
  const { data } = await manager.get("text", manifest ? "ITEM700" : "Area0/item700");
  await manager.read("area1/item1.txt");
  await manager.close();
  expect(data).toBe("area0/item700.txt 700");
  expect(made.mock.calls.length).toBeLessThan(40);
  made.mockRestore();
});

test("loose files in any spelling give the same answers and the same list", async () => {
  const stem = fc.constantFrom(
    "a",
    "A",
    "./a",
    "d/a",
    "d\\a",
    "D//a",
    "_a",
    "é",
    "É",
    "e\u0301",
    "a.b",
    "._a",
  );
  const path = fc.tuple(stem, fc.constantFrom(".txt", ".TXT", ".md", ".ini", "")).map((it) => it.join(""));
  const names = fc.array(fc.oneof(stem, path), { maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(fc.array(path, { minLength: 6, maxLength: 14 }), names, async (odd, asked) => {
      const paths = [...odd.slice(0, 3), ...FILLER, ...odd.slice(3)];
      await expectSameAsChecked(await forge(paths), [...asked, "area3/item500"]);
    }),
    { seed: 1, numRuns: 12 },
  );
});

test.each(["\n", "\r\n", "\r"])("manifest lines of every shape do, with the line end %j", async (end) => {
  const lines = [
    "\ufeff@title A: b",
    "// gone: a.txt text",
    "  indented: a.txt text",
    "spaced : a.txt text",
    "two words: my file.txt text // so",
    '"quoted: name": "my file.txt" TEXT',
    "É: a.txt text",
    "Dir\\Name: ./A.txt text",
    "item1: a.txt bytes",
    "last: a.txt text",
  ];
  const manifest = `${lines.slice(0, -1).join("\n")}\n${FILLER_LINES}${lines.at(-1)}`.replaceAll("\n", end);
  const names = ["gone", "indented", "spaced", "Two Words", "quoted: name", "é", "dir/name", "item1", "last"];
  await expectSameAsChecked(await forge([...FILLER, "a.txt", "my file.txt"], manifest), names);
});

test("a merge line is found by the file's path", async () => {
  const base = await forge(["a.json"], "data: a.json json");
  const manager = await managerOf(
    await forge([...FILLER, "b.json"], `${FILLER_LINES}data: b.json json MERGE`),
  );
  await manager.register(base, { priority: -1 });
  expect(manager.hasFile("b.json")).toBe(false);
  await manager.close();
});

test.each([
  ["bad: ../secret.txt text", /line 1201: "\.\.\/secret\.txt" leads outside/],
  ["bad: gone.txt text", /line 1201: "gone\.txt" is not in the bundle/],
  ["bad: area0/item0.txt text\nBAD: area1/item1.txt text", /line 1202: text "BAD" is already on line 1201/],
])("the forged line %j is an error when it is met, and from then on", async (line, message) => {
  const bytes = await forge(FILLER, FILLER_LINES + line);
  await expect(managerOf(bytes, { fallback: true })).rejects.toThrow(message);
  const verified = await managerOf(bytes);
  await expect(verified.bundles()[0].verify()).rejects.toThrow(message);
  const manager = await managerOf(bytes);
  for (const name of ["bad", "item5"]) {
    await expect(manager.get("text", name)).rejects.toThrow(message);
  }
  await Promise.all([manager.close(), verified.close()]);
});

test.each(["../a.txt", "/a.txt", "a/../../b.txt", "c:/a.txt", "a\\..\\..\\b"])(
  "the forged path %j is refused at opening",
  async (path) => {
    await expect(managerOf(await forge([...FILLER, path]))).rejects.toThrow(/leads outside/);
  },
);
