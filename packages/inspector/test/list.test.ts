import { Manager } from "@loadout/manager";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectorSource } from "../src/index.ts";

const paths = fc.subarray(["a.txt", "B.txt", "c.wav", "d/a.txt"]);
const lines = fc.subarray(["a: d/a.txt text", "b: a.txt text", "C: c.wav sound", "e: a.txt json"]);

test("the list that is made in slices equals the manager's", async () => {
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
    expect(await inspectorSource(manager).list()).toEqual(manager.list());
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
