// The watcher that the dev server stands on, as `register(path, { watch: true })` has it in Node.
import { renameSync, rmSync, symlinkSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { tempFolder, writeFiles } from "@loadout/testing";
import { expect, onTestFinished, test } from "vitest";

const eventually = (read) => expect.poll(read, { timeout: 10_000, interval: 5 });
const MANIFEST = { manifest: "a: a.txt text\nb: sub/b.txt text" };

async function watch(files = {}, prepare = (_folder) => {}) {
  const folder = writeFiles(join(tempFolder(), "pack"), { "a.txt": "a1", "sub/b.txt": "b1", ...files });
  prepare(folder);
  const manager = new Manager();
  onTestFinished(() => manager.close());
  const [warnings, changes] = [[], []];
  manager
    .on("warning", ({ message }) => warnings.push(message))
    .on("change", ({ name }) => changes.push(name));
  await manager.register(folder, { watch: true });
  changes.length = 0;
  const a = await manager.scope().hold("text", "a");
  const names = () =>
    manager
      .list()
      .map(({ name }) => name)
      .sort();
  const write = (files) => writeFiles(folder, files);
  const rename = (from, to) => renameSync(join(folder, from), join(folder, to));
  const remove = (path) => rmSync(join(folder, path), { recursive: true });
  const shows = (text) => eventually(() => a.current.data).toBe(text);
  return { folder, manager, warnings, changes, names, write, rename, remove, shows };
}

test("a rewritten file reloads alone, and the last of a burst of saves wins", async () => {
  const { manager, changes, write, shows } = await watch(MANIFEST);
  const b = await manager.get("text", "b");
  for (let i = 2; i < 8; i++) {
    write({ "a.txt": `a${i}` });
    await shows(`a${i}`);
  }
  for (let i = 0; i < 50; i++) write({ "a.txt": `burst ${i}` });
  await shows("burst 49");
  expect(new Set(changes)).toEqual(new Set(["a"]));
  expect(manager.peek("text", "b")).toBe(b);
});

test("files and folders that are added, renamed and removed", async () => {
  const { names, write, rename, remove } = await watch();
  write({ "new/deep/c.txt": "c", ".DS_Store": "" });
  await eventually(names).toEqual(["a", "new/deep/c", "sub/b"]);
  rename("new", "old");
  await eventually(names).toEqual(["a", "old/deep/c", "sub/b"]);
  remove("sub");
  await eventually(names).toEqual(["a", "old/deep/c"]);
});

test.each([
  ["a rename over the file", ({ write, rename }) => [write({ "a.tmp": "a2" }), rename("a.tmp", "a.txt")]],
  [
    "a backup and a new file",
    ({ write, rename, remove }) => [rename("a.txt", "a.txt~"), write({ "a.txt": "a2" }), remove("a.txt~")],
  ],
  ["a removal and a new file", ({ write, remove }) => [remove("a.txt"), write({ "a.txt": "a2" })]],
  [
    "a build step that makes the whole folder again",
    ({ write, remove }) => [remove(""), write({ ...MANIFEST, "a.txt": "a2", "sub/b.txt": "b1" })],
  ],
])("a save by %s is one change, and later ones still arrive", async (_, save) => {
  const watched = await watch(MANIFEST);
  save(watched);
  await watched.shows("a2");
  watched.write({ "a.txt": "a3" });
  await watched.shows("a3");
  expect([watched.warnings, watched.changes.filter((name) => name === "a")]).toEqual([[], ["a", "a"]]);
});

test("a folder that is removed and later made again", async () => {
  const { names, write, remove, shows } = await watch();
  remove("");
  await eventually(names).toEqual([]);
  write({ "a.txt": "a2" });
  await shows("a2");
});

test("a replacement with the same size and time arrives", async () => {
  const { folder, write, rename, shows } = await watch();
  for (const text of ["a2", "a3"]) {
    write({ "../next": text });
    utimesSync(join(folder, "../next"), 1000, 1000);
    rename("../next", "a.txt");
    await shows(text);
  }
});

test("a manifest that is edited, broken and fixed", async () => {
  const { names, warnings, write, shows } = await watch(MANIFEST);
  write({ manifest: "a: sub/b.txt text" });
  await shows("b1");
  expect(names()).toEqual(["a"]);
  write({ manifest: "a: a.txt text\nc: c.txt text" });
  await eventually(() => warnings).toEqual([expect.stringContaining('line 2: "c.txt" is not in the bundle')]);
  write({ "sub/b.txt": "b2" });
  await shows("b2");
  write({ "c.txt": "c" });
  await shows("a1");
  expect(names()).toEqual(["a", "c"]);
});

test("a file is followed through the links that lead to it", async () => {
  const { manager, write, names } = await watch({}, (folder) => {
    symlinkSync("sub/b.txt", join(folder, "link.txt"));
    symlinkSync("sub", join(folder, "alias"));
  });
  const held = await Promise.all(["link", "alias/b"].map((name) => manager.scope().hold("text", name)));
  write({ "sub/b.txt": "b2", "sub/c.txt": "c" });
  await eventually(() => held.map(({ current }) => current.data)).toEqual(["b2", "b2"]);
  await eventually(names).toContain("alias/c");
});

test("a temporary file that is gone again does not make it read the manifest", async () => {
  const read = [];
  let report = (_changes) => {};
  const manager = new Manager();
  await manager.register({
    name: "pack",
    list: async () => ["manifest", "a.txt"].map((path) => ({ path, size: 1 })),
    read: async (path) => read.push(path) && Buffer.from("a: a.txt text"),
    watch(listener) {
      report = listener;
      return () => {};
    },
  });
  report([{ path: "a.tmp" }, { path: "a.txt", size: 2 }]);
  await new Promise((resolve) => manager.once("stack", resolve));
  expect(read).toEqual(["manifest"]);
});
