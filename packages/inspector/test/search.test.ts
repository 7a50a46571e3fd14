import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { tempFolder } from "@loadout/testing";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { inspectorSource } from "../src/index.ts";
import { sortInSlices } from "../src/source/slices.ts";

const paths = fc.subarray(["a.txt", "B.txt", "c.wav", "d/a.txt"]);
const lines = fc.subarray(["a: d/a.txt text", "b: a.txt text", "C: c.wav sound", "e: a.txt json"]);
const keysOf = (rows) => rows.map(({ type, name }) => `${type} ${name}`).sort();

test("the lists that are made in slices have what the manager's have", async () => {
  const property = fc.asyncProperty(fc.array(fc.tuple(paths, lines), { maxLength: 4 }), async (packs) => {
    const manager = new Manager();
    for (const [priority, [paths, lines]] of packs.entries()) {
      const manifest = lines.filter((line) => paths.includes(line.split(" ")[1])).join("\n");
      const list = async () => ["manifest", ...paths].map((path) => ({ path, size: 1 }));
      await manager.register(
        { name: `b${priority}`, list, read: async () => Buffer.from(manifest) },
        { priority },
      );
    }
    const source = inspectorSource(manager);
    const rowsOf = async (among) => (await source.find({ words: "", among, first: 0, count: 99 })).rows;
    const named = (await rowsOf("resources")).filter(({ type }) => type !== "file");
    expect(keysOf(named)).toEqual(keysOf(manager.list()));
    expect(keysOf(await rowsOf("files"))).toEqual(keysOf(manager.list("file")));
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a sort in slices equals a plain one, and keeps ties in their order", async () => {
  const items = fc.sample(fc.nat(500), { seed: 1, numRuns: 9001 }).map((rank, index) => ({ rank, index }));
  const byRank = (a, b) => a.rank - b.rank;
  expect(await sortInSlices(items, byRank)).toEqual(items.toSorted(byRank));
});

test("a packed game whose index is read on demand is listed whole, and in the archive's order afterwards", async () => {
  const paths = Array.from({ length: 1200 }, (_, i) => `area${i % 7}/Item ${i}.txt`).concat(
    "é.txt",
    "é.json",
  );
  const manifest = paths.slice(1).map((path, i) => `item${i}: "${path}" text`);
  const files = [
    ...paths.map((path) => ({ path, data: path })),
    { path: "manifest", data: manifest.join("\n") },
  ];
  const archive = join(tempFolder(), "base.tgz");
  await pack(files, archive);
  const [inspected, plain] = [new Manager(), new Manager()];
  onTestFinished(() => Promise.all([inspected.close(), plain.close()]));
  await Promise.all([inspected.register(archive), plain.register(archive)]);
  await inspected.get("text", "item700");
  const { rows } = await inspectorSource(inspected).find({
    words: "",
    among: "resources",
    first: 0,
    count: 2000,
  });
  expect(keysOf(rows)).toEqual(keysOf([...plain.list(), { type: "file", name: paths[0] }]));
  expect([inspected.list(), inspected.list("file")]).toEqual([plain.list(), plain.list("file")]);
});
