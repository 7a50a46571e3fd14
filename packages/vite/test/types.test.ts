import { execFileSync } from "node:child_process";
import { readFileSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { Manager } from "@loadout/manager";
import { root, tempFolder, tempProject } from "@loadout/testing";
import ts from "typescript";
import { expect, test } from "vitest";
import { writeTypes } from "../src/index.ts";

const ODD_NAMES = ['"; } declare const ran: 1; //', "back\\slash", "line\u2028break\n", "*/ \u202e`$&", "é"];
const START = `import { Manager } from "loadout";
  import { bundles } from "virtual:loadout";
  const manager = new Manager();\n`;

/** What an editor has for a browser game that uses the built package. */
async function openInEditor(code, more = []) {
  const project = tempProject({ "main.ts": START + code });
  const [main, types] = [join(project, "main.ts"), join(project, "loadout-env.d.ts")];
  const resources = [
    ...["footstep", "door"].map((name) => ({ type: "sound", name })),
    ...ODD_NAMES.map((name) => ({ type: name, name })),
    ...more,
  ];
  await writeTypes(types, resources, ["base", "hd-art"]);
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getScriptFileNames: () => [main, types],
    getScriptVersion: () => "1",
    getScriptSnapshot: (path) => ts.ScriptSnapshot.fromString(ts.sys.readFile(path) ?? ""),
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getCompilationSettings: () => ({
      strict: true,
      types: [],
      target: ts.ScriptTarget.ES2022,
      module: ts.ModuleKind.Preserve,
    }),
  });
  const errors = [main, types]
    .flatMap((path) => [...service.getSyntacticDiagnostics(path), ...service.getSemanticDiagnostics(path)])
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, " "));
  const completionsAfter = (text) =>
    service
      .getCompletionsAtPosition(main, START.length + code.indexOf(text) + text.length, {})
      .entries.map(({ name }) => name);
  return { errors, completionsAfter };
}

test("known names, names that only mods add and virtual:loadout all compile", async () => {
  const { errors } = await openInEditor(`
    await manager.register(bundles.base);
    await manager.registerMods([bundles["hd-art"]]);
    const seconds: number = (await manager.get("sound", "footstep")).duration;
    await manager.get("sound", "laser" as string);
    await manager.get("image", "anything");
    manager.has("sound", "laser");
    ${ODD_NAMES.map((name) => `manager.peek(${JSON.stringify(name)}, ${JSON.stringify(name)});`).join("\n")}`);
  expect(errors).toEqual([]);
});

test("a misspelt name or bundle does not compile", async () => {
  const { errors } = await openInEditor(`
    manager.get("sound", "footsetp");
    manager.peek("sound", "dor");
    manager.scope().hold("sound", "doors");
    bundles.bsae;
    ran;`);
  expect(errors).toEqual(
    ['"footsetp"', '"dor"', '"doors"', "'bsae'", "'ran'"].map((it) => expect.stringContaining(it)),
  );
});

test("an exported atlas compiles as a sheet, beside a declared one", async () => {
  const files =
    "tiles.sheet sprites.json sprites-0.png ui/font.xml ui/font.png hero.atlas hero.png rules.json";
  const manager = new Manager();
  await manager.register(tempFolder(Object.fromEntries(files.split(" ").map((path) => [path, ""]))));
  const names = ["tiles", "sprites", "ui/font", "hero", "sprits", "rules"];
  const code = names.map((name) => `manager.get("sheet", "${name}");`).join("");
  const { errors } = await openInEditor(code, manager.list());
  await manager.close();
  expect(errors).toEqual([`type '"sprits"'`, `type '"rules"'`].map((it) => expect.stringContaining(it)));
});

test("names autocomplete", async () => {
  const { completionsAfter } = await openInEditor(
    'manager.get("sound", ""); manager.scope().hold("sound", "f");',
  );
  expect(completionsAfter('get("sound", "').sort()).toEqual(["door", "footstep"]);
  expect(completionsAfter('hold("sound", "f').sort()).toEqual(["door", "footstep"]);
});

test("the same names in another order leave the file untouched", async () => {
  const path = join(tempFolder(), "types.d.ts");
  const resources = ["a", "b"].flatMap((type) => ["x", "y"].map((name) => ({ type, name })));
  await writeTypes(path, resources);
  utimesSync(path, 0, 0);
  await writeTypes(path, resources.toReversed());
  expect(statSync(path).mtimeMs).toBe(0);
});

test("writing without bundles keeps the plugin's virtual:loadout", async () => {
  const path = join(tempFolder(), "types.d.ts");
  await writeTypes(path, [], ["base", "hd-art"]);
  utimesSync(path, 0, 0);
  await writeTypes(path, []);
  expect(statSync(path).mtimeMs).toBe(0);
});

test.each([[["base"]], [undefined]])(
  "Biome leaves the file as it is, with the bundles %j",
  async (bundles) => {
    const cwd = tempFolder();
    const path = join(cwd, "types.d.ts");
    await writeTypes(path, [{ type: "sound", name: "door" }], bundles);
    const written = readFileSync(path, "utf8");
    const biome = join(root, "node_modules/@biomejs/biome/bin/biome");
    execFileSync(process.execPath, [biome, "format", "--write", "--semicolons=as-needed", path], { cwd });
    expect(readFileSync(path, "utf8")).toBe(written);
  },
);
