import { resolveLimits } from "@loadout/common";
import { readJson } from "@loadout/resource";
import fc from "fast-check";
import { expect, test } from "vitest";
import { load } from "./load.ts";

test("text loses its byte order mark, and has the same lines however it was saved", async () => {
  expect((await load("text", "\ufeffé\r\n")).data).toBe("é\r\n");
  for (const saved of ["a\n\nb\n", "\ufeffa\r\n\r\nb", "a\r\rb\r"]) {
    expect((await load("text", saved)).lines()).toEqual(["a", "", "b"]);
  }
});

test.each(["text", "json"])("%s may be UTF-16 with a byte order mark", async (type) => {
  const littleEndian = Buffer.from('\ufeff"café"', "utf16le");
  for (const bytes of [littleEndian, Buffer.from(littleEndian).swap16()]) {
    expect((await load(type, bytes)).data).toBe(type === "text" ? '"café"' : "café");
  }
});

test.each(["text", "json"])("%s in another encoding is refused, naming it", async (type) => {
  await expect(load(type, Buffer.from('"café"', "latin1"))).rejects.toThrow("Windows-1252");
  for (const text of ['"cafe"', '"café"']) {
    await expect(load(type, Buffer.from(text, "utf16le"))).rejects.toThrow("UTF-16 with no byte order mark");
  }
});

test.each([
  ['{\r\n  "a": [1, 2,],\r\n}', '{"a":[1,2]}'],
  ['// 5" long\n{ "a": /* [ */ "//,]", /* last */ }//', '{"a":"//,]"}'],
  ['{ "__proto__": { "a": 1 }, }', '{"__proto__":{"a":1}}'],
])("JSON may have comments and trailing commas: %j", async (text, strict) => {
  expect(JSON.stringify((await load("json", text)).data)).toBe(strict);
});

test.each(["", '// "\n'])("JSON that is too deep is refused, also after %j", async (comment) => {
  const nested = (depth) => Buffer.from(comment + "[".repeat(depth) + "]".repeat(depth));
  const limits = resolveLimits({ jsonDepth: 50 });
  expect(await readJson(nested(50), { limits })).toHaveLength(1);
  await expect(readJson(nested(51), { limits })).rejects.toThrow("limits.jsonDepth");
});

test("JSON may have a byte order mark, CRLF, tabs and blank lines", async () => {
  expect((await load("json", '\ufeff\r\n{\t"a" : [1]\r\n\r\n}  ')).data).toEqual({ a: [1] });
});

test.each([
  ["[,]", "line 1, column 2: value expected"],
  ['{\n  "a": 1\n  "b": 2\n}', "line 3, column 3: comma expected"],
  ["{}\n/* note", "line 2, column 1: this comment is never closed"],
  ["{“a”: 1}", "line 1, column 2: use straight double quotes"],
  ['{"a":\u00a01}', "line 1, column 6: a special space"],
  ['{"a": [1', "line 1, column 9: the file ends"],
  [" \n", "empty"],
])("bad JSON %j says where and why", async (text, message) => {
  await expect(load("json", text)).rejects.toThrow(message);
});

test("whatever is refused gets a line and a column", async () => {
  const edited = fc
    .tuple(fc.json({ maxDepth: 3 }), fc.nat(), fc.constantFrom(...'{}[]",:\\ 0.e-\t\n\v/x\u2028', ""))
    .map(([text, n, char]) => text.slice(0, n % text.length) + char + text.slice((n % text.length) + 1));
  await fc.assert(
    fc.asyncProperty(edited, async (text) => {
      const outcome = await load("json", text).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.message).toMatch(/line \d+, column \d+|empty/);
      else if (!/\/[/*]|,\s*[\]}]/.test(text)) expect(outcome.data).toEqual(JSON.parse(text));
    }),
    { seed: 1, numRuns: 3000 },
  );
});

test("keys that all differ count for far more than keys that objects share", async () => {
  const sizeOf = async (keyOf) => {
    const rows = Array.from({ length: 5000 }, (_, i) => ({ [keyOf(i)]: 1 }));
    return (await load("json", JSON.stringify(rows))).size;
  };
  expect(await sizeOf((i) => `k${i}`)).toBeGreaterThan(2 * (await sizeOf((i) => `k${i % 10}`)));
});

test("JSON is sized as parsed, and refused by that size", async () => {
  const text = JSON.stringify(Array(1000).fill({}));
  expect((await load("json", text)).size).toBeGreaterThan(text.length * 10);
  await expect(load("json", text, { limit: text.length * 10 })).rejects.toMatchObject({ code: "limit" });
});

test("a mistyped merge is refused rather than replacing the file", async () => {
  await expect(load("json", "{}", { params: ["merg"] })).rejects.toThrow('not "merg"');
});
