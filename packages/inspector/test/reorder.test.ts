import { Manager } from "@loadout/manager";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inspectorSource } from "../src/index.ts";

const empty = (name) => ({ name, list: async () => [], read: async () => new Uint8Array() });

test("a move puts one bundle in its place and keeps the order of the rest, ties or not", async () => {
  const priorities = fc.array(fc.constantFrom(-1, 0, 0.5, 1, 100, 101, 200), { minLength: 1, maxLength: 6 });
  const moves = fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 8 });
  const property = fc.asyncProperty(priorities, moves, async (priorities, moves) => {
    const manager = new Manager();
    for (const [i, priority] of priorities.entries()) await manager.register(empty(`b${i}`), { priority });
    const order = () => manager.bundles().map(({ name }) => name);
    const expected = order();
    for (const [from, to] of moves.map((move) => move.map((n) => n % priorities.length))) {
      const [name] = expected.splice(from, 1);
      expected.splice(to, 0, name);
      await inspectorSource(manager).move(name, to);
      expect(order()).toEqual(expected);
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
