// Files as people type and save them.
import { expect, test } from "vitest";
import { folder, setUp } from "./support.ts";

async function withMod(files, base = '{"list":[1]}') {
  const { manager } = setUp();
  const warnings = [];
  manager.on("warning", ({ message }) => warnings.push(message));
  await manager.register(folder("base", { "a.json": base }));
  await manager.registerMods([folder("mod", files)]);
  return { text: Buffer.from(await manager.read("a.json")).toString(), warnings };
}

const CLEAN = '{"09":1,"10":2,"02":3}';

test.each([
  ["a byte order mark", `\ufeff${CLEAN}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["a comment", `${CLEAN} // mine`],
  ["a trailing comma", CLEAN.replace("}", ",}")],
])("a mod's JSON with %s keeps the order of its keys", async (_, file) => {
  expect((await withMod({ "a.json": file })).text).toBe(CLEAN);
});

test.each([
  ['{"op":"add","path":"/list/-","value":2}', "Put it between [ and ]"],
  ['[{"op":"remove","path":"7"}]', 'failed: "7" must start with "/"'],
  ['// {"list":[]}\n', "the file is empty"],
  ['{"list":\u200b2}', 'value expected at "\\u200b2"'],
])("the patch %j is left out, with its cause", async (patch, cause) => {
  expect(await withMod({ "a.json.patch": patch })).toEqual({
    text: '{"list":[1]}',
    warnings: [expect.stringContaining(cause)],
  });
});

test("a file that is an operation itself takes a merge patch that looks like one", async () => {
  const patch = '{"op":"copy","path":"/b"}';
  expect((await withMod({ "a.json.patch": patch }, '{"op":"move","path":"/a"}')).text).toBe(patch);
});

test.each([
  ["# my mod", "a comment starts with //"],
  ['a: "my\u00a0file.txt" text', '"my\\u00a0file.txt" is not in the bundle (it has "my file.txt")'],
])("the manifest line %j is refused, with its cause", async (manifest, cause) => {
  const registering = setUp().manager.register(folder("mod", { manifest, "my file.txt": "" }));
  await expect(registering).rejects.toThrow(cause);
});
