import { resolveLimits, resolveModLimits } from "@loadout/common";
import { openJsonDocument } from "@loadout/resource";
import { expect, test } from "vitest";
import { JsonEdit } from "../src/json-edit.ts";

const limits = resolveModLimits(resolveLimits(), { expansion: 2 });
const bytesOf = (json) => Buffer.from(JSON.stringify(json));

test("removed members are gone through once, and undoing puts them back in order", () => {
  const text = '{"a":[{"x":1,"__proto__":2,"y":3,"z":4}]}';
  const holder = { "": JSON.parse(text) };
  const edit = new JsonEdit(holder, () => {});
  for (const key of ["x", "y"]) edit.remove(edit.find(`/a/0/${key}`));
  expect(Object.keys(edit.readWhole(edit.find("/a"))[0])).toEqual(["__proto__", "z"]);
  edit.add(edit.find("/a/0/x", true), 5);
  edit.undo();
  expect(JSON.stringify(holder[""])).toBe(text);
});

test("shifting a long list again and again counts against the limit, and appending does not", async () => {
  const document = await openJsonDocument(bytesOf(Array(20_000).fill(0)), limits);
  const adding = (path) => bytesOf(Array(500).fill({ op: "add", path, value: 1 }));
  await expect(document.apply(adding("/0"), limits)).rejects.toThrow("modLimits.expansion");
  await document.apply(adding("/-"), limits);
  expect(JSON.parse(Buffer.from(document.toBytes()).toString())).toHaveLength(20_500);
});

test("a string of millions of digits can be in a patched file", async () => {
  const file = bytesOf(["1".repeat(2e7)]);
  expect(file.equals((await openJsonDocument(file, limits)).toBytes())).toBe(true);
});
