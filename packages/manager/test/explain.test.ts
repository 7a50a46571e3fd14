import { Manager, Resource } from "@loadout/manager";
import { expect, test } from "vitest";

/** Each file lists the resources that it depends on. */
async function managerWith(files) {
  const manager = new Manager();
  const alive = new Set();
  manager.define("node", {
    extensions: ["node"],
    async load(file) {
      const names = Buffer.from(file.bytes).toString().split(" ").filter(Boolean);
      const parts = await Promise.all(names.map((name) => file.get("node", name)));
      alive.add(file.name);
      return new Resource(file, parts, 10);
    },
    dispose: ({ name }) => alive.delete(name),
  });
  const list = async () => Object.entries(files).map(([path, text]) => ({ path, size: text.length }));
  await manager.register({ name: "base", list, read: async (path) => Buffer.from(files[path]) });
  return { manager, alive };
}

test("explain and borrow free what they load, parts too, and change nothing in the cache", async () => {
  const { manager, alive } = await managerWith({
    "a.node": "b kept",
    "b.node": "c",
    "c.node": "",
    "kept.node": "",
  });
  await manager.get("node", "kept");
  const before = [manager.stats(), manager.cached()];
  const { files, borrow } = await manager.explain("node", "a");
  expect(files.map(({ path }) => path).sort()).toEqual(["a.node", "b.node", "c.node", "kept.node"]);
  expect([...alive]).toEqual(["kept"]);
  const seen = await borrow(async ({ data }) => {
    await manager.read("a.node");
    return [data.length, alive.size];
  });
  expect(seen).toEqual([2, 4]);
  expect([...alive]).toEqual(["kept"]);
  expect([manager.stats(), manager.cached()]).toEqual(before);
});

test("explain tells of a cycle among resources that are not cached, and frees the parts that did load", async () => {
  const { manager, alive } = await managerWith({ "a.node": "c b", "b.node": "a", "c.node": "" });
  const { error, borrow } = await manager.explain("node", "a");
  expect(error.code).toBe("cycle");
  await expect(borrow(() => {})).rejects.toMatchObject({ code: "cycle" });
  expect([...alive]).toEqual([]);
});
