import { resolveLimits, resolveModLimits } from "@loadout/common";
import { openJsonDocument } from "@loadout/resource";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FailedOperation } from "../src/json-patch.ts";

const limits = resolveModLimits(resolveLimits());
const bytesOf = (json) => Buffer.from(typeof json === "string" ? json : JSON.stringify(json));
const textOf = (document) => Buffer.from(document.toBytes()).toString();

async function patched(below, ...patches) {
  const document = await openJsonDocument(below === undefined ? undefined : bytesOf(below), limits);
  for (const patch of patches) await document.apply(bytesOf(patch), limits);
  return textOf(document);
}

test.each([
  [{ a: 1, b: { c: 2, d: 3 } }, { b: { c: null, e: 4 } }, { a: 1, b: { d: 3, e: 4 } }],
  [{ a: [1, 2] }, { a: [null] }, { a: [null] }],
  [{ a: null }, { b: 1 }, { a: null, b: 1 }],
  [[1], { a: { b: null } }, { a: {} }],
  [{ a: 1 }, 7, 7],
  [undefined, { a: 1, b: null }, { a: 1 }],
  [{ a: [1] }, [{ op: "add", path: "/a/-", value: 2 }], { a: [1, 2] }],
  [{ "a/b": 1, "~": 2 }, [{ op: "move", from: "/a~1b", path: "/~0" }], { "~": 1 }],
  [[[1], [2], [3]], [{ op: "move", from: "/0", path: "/1/0" }], [[2], [[1], 3]]],
  [{ a: { b: 1 } }, [{ op: "copy", from: "/a", path: "" }], { b: 1 }],
  [{ a: 1 }, '[{ "op": "remove", "path": "/a", }, // gone\n]', {}],
])("over %j, the patch %j gives %j", async (below, patch, result) => {
  expect(await patched(below, patch)).toBe(JSON.stringify(result));
});

test.each(["__proto__", "constructor", "prototype", "hasOwnProperty", "length"])(
  "%s is data",
  async (key) => {
    const merged = await patched("{}", `{"${key}":{"a":1}}`, `{"${key}":{"b":1}}`);
    expect(merged).toBe(`{"${key}":{"a":1,"b":1}}`);
    const operations = [
      { op: "add", path: `/${key}`, value: { a: 1 } },
      { op: "copy", from: `/${key}/a`, path: `/${key}/b` },
      { op: "test", path: "", value: JSON.parse(merged) },
    ];
    expect(await patched("{}", operations)).toBe(merged);
    for (const below of ["{}", "[]"]) {
      await expect(patched(below, [{ op: "add", path: `/${key}/a`, value: 1 }])).rejects.toThrow(
        FailedOperation,
      );
      await expect(patched(below, [{ op: "replace", path: `/${key}`, value: 1 }])).rejects.toThrow(
        FailedOperation,
      );
    }
    expect([{}.a, {}.b]).toEqual([undefined, undefined]);
  },
);

test.each([
  [
    { op: "replace", path: "/swrod/damage", value: 9 },
    '(replace "/swrod/damage") failed: there is no "swrod"',
  ],
  [{ op: "add", path: "/list/3", value: 9 }, 'no place "3"; it has 2 items'],
  [{ op: "test", path: "/list", value: [1] }, "is different"],
  [{ op: "add", path: "/list/0" }, 'needs a "value"'],
  [{ op: "move", from: "/list", path: "/list/0" }, "into itself"],
  [{ name: "axe" }, 'each needs an "op"'],
])("the failing operation %j is named", async (operation, message) => {
  const patch = [{ op: "test", path: "/list/0", value: 1 }, operation];
  const error = await patched({ list: [1, 2] }, patch).catch((thrown) => thrown);
  expect(error.message).toMatch(/^operation 2 [^\n]*$/);
  expect(error.message).toContain(message);
});

test("a patch that fails changes nothing, not even the order of keys", async () => {
  const below = '{"a":{"a":1,"b":[1,2]},"b":[{"a":1},[],3],"c":0}';
  const path = fc.array(fc.constantFrom("/a", "/b", "/c", "/0", "/1", "/-"), { maxLength: 3 });
  const pointer = path.map((steps) => steps.join(""));
  const op = fc.constantFrom("add", "remove", "replace", "move", "copy");
  const operation = fc.record({ op, path: pointer, from: pointer, value: fc.jsonValue({ maxDepth: 1 }) });
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { minLength: 30, maxLength: 40 }), async (candidates) => {
      const good = [];
      for (const next of candidates)
        if (await patched(below, [...good, next]).catch(() => false)) good.push(next);
      const document = await openJsonDocument(bytesOf(below), limits);
      await expect(document.apply(bytesOf([...good, {}]), limits)).rejects.toThrow(FailedOperation);
      expect(textOf(document)).toBe(below);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a patch cannot double a file again and again, or nest it without end", async () => {
  const doubling = Array(40).fill({ op: "copy", from: "", path: "/-" });
  await expect(patched([1], doubling)).rejects.toThrow("modLimits.expansion");
  const deep = `${"[".repeat(600)}${"]".repeat(600)}`;
  for (const op of ["copy", "move"]) {
    const patch = [{ op, from: "/a", path: `/b${"/0".repeat(600)}` }];
    await expect(patched(`{"a":${deep},"b":${deep}}`, patch)).rejects.toThrow("modLimits.jsonDepth");
  }
});

test.each([
  ['{"09":1,"10":2,"00":3}', '{"10":5,"2":6}', '{"09":1,"10":5,"00":3,"2":6}'],
  ['{"b":1,"7":2}', '{"7":null,"#7":3,"##7":"7"}', '{"b":1,"#7":3,"##7":"7"}'],
  ['{"b":"a\\"1","\\u0037" /* "7" */ :2}', '{"7":"#1"}', '{"b":"a\\"1","7":"#1"}'],
  [
    '{"2":["5"],"1":{"9":0,"8":0}}',
    '[{"op":"test","path":"/2/0","value":"5"},{"op":"copy","from":"/1","path":"/0"}]',
    '{"2":["5"],"1":{"9":0,"8":0},"0":{"9":0,"8":0}}',
  ],
])("keys that are numbers keep their order in %s", async (below, patch, result) => {
  expect(await patched(below, patch)).toBe(result);
});
