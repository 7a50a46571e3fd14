// When a watched folder's manifest is saved, only the edited lines are checked. Opening it anew is the oracle.

import { Manager, openBundle } from "@loadout/manager";
import fc from "fast-check";
import { expect, test } from "vitest";

/** A watched folder of two text files, over a base so that the manager has to index its names. */
async function watchedMod(manifest) {
  const files = new Map(Object.entries({ manifest, "a.txt": "a", "b.txt": "b" }));
  let notify = (_changes) => {};
  let settle = (_problem) => {};
  const folder = {
    name: "mod",
    list: async () => [...files].map(([path, { length }]) => ({ path, size: length })),
    read: async (path) => Buffer.from(files.get(path)),
  };
  const watch = (listener) => {
    notify = listener;
    return () => {};
  };
  const manager = new Manager();
  await manager.register({ name: "base", list: async () => [], read: folder.read });
  await manager.register({ ...folder, watch }, { priority: 1 });
  manager.on("warning", ({ message }) => settle(message)).on("stack", () => settle(undefined));
  /** Writes or removes a file, and gives the problem that comes of it. */
  const save = (path, text) =>
    new Promise((resolve) => {
      settle = resolve;
      if (text === undefined) files.delete(path);
      else files.set(path, text);
      notify([{ path, size: text?.length }]);
    });
  return { manager, folder, save };
}

test("each save gives the entries or the error that opening would", async () => {
  const LINES = [
    "a: a.txt text",
    "ab: b.txt text",
    "b: a.txt text",
    "A: b.txt text",
    "c: c.txt text",
    "//",
    "a",
  ];
  const edit = fc.tuple(
    fc.nat(60),
    fc.nat(15),
    fc.constantFrom("", "\n", "a", ...LINES.map((it) => `${it}\n`)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(edit, { maxLength: 5 }), async (edits) => {
      let good = `${LINES.slice(0, 3).join("\n")}\n//c: c.txt text\n`;
      const { manager, folder, save } = await watchedMod(good);
      for (const [at, length, inserted] of edits) {
        const text = good.slice(0, at) + inserted + good.slice(at + length);
        const problem = await save("manifest", text);
        const fresh = await openBundle(folder).catch((error) => error);
        expect(problem).toBe(fresh.message);
        if (problem) continue;
        good = text;
        for (const { type, name } of fresh.entries()) expect(manager.has(type, name)).toBe(true);
        expect(manager.bundles()[0].entries()).toEqual(fresh.entries());
      }
      await manager.close();
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("a line whose file is gone stays a problem when another line is edited", async () => {
  const { manager, save } = await watchedMod("a: a.txt text\nb: b.txt text");
  expect(await save("a.txt", undefined)).toMatch(/line 1/);
  expect(await save("manifest", "a: a.txt text\nc: b.txt text")).toMatch(/line 1/);
  expect(await save("manifest", "c: b.txt text")).toBeUndefined();
  expect((await manager.get("text", "c")).data).toBe("b");
  await manager.close();
});
