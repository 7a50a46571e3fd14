import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "@loadout/testing";
import ts from "typescript";
import { expect, test } from "vitest";

const CORE = ["source", "archive", "pack", "bundle", "resource", "manager", "structs", "saves", "records"];
/** As in docs/architecture.md. Every package may import common. */
const MAY_IMPORT = {
  common: [],
  source: [],
  archive: ["source"],
  downloads: ["source", "archive"],
  bundle: ["source", "archive", "downloads"],
  pack: ["source", "archive", "bundle"],
  resource: [],
  manager: ["bundle", "resource"],
  structs: ["resource"],
  saves: ["structs"],
  records: ["structs", "resource", "manager"],
  ui: [],
  serve: CORE,
  mods: [...CORE, "ui"],
  engines: CORE,
  inspector: [...CORE, "ui"],
  vite: CORE,
  standalone: [...CORE, "serve", "mods", "inspector"],
  cli: [...CORE, "vite", "inspector"],
};
/** What users import. These gather the public names of the packages below them. */
const PUBLIC_FACES = [/^manager\/src\/index\.ts$/, /^(serve|mods|engines|inspector|vite|standalone)\//];

const packages = join(root, "packages");
const published = readdirSync(packages).filter((name) => !["bench", "build", "testing"].includes(name));

/** Every import and re-export of a file, static or not. `isValue` is false where only types are named. */
function importsIn(file) {
  const found = [];
  const visit = (node) => {
    if (ts.isImportDeclaration(node) || (ts.isExportDeclaration(node) && node.moduleSpecifier)) {
      const isExport = ts.isExportDeclaration(node);
      const isValue = !(isExport ? node.isTypeOnly : node.importClause?.isTypeOnly);
      found.push({ file, from: node.moduleSpecifier.text, isValue, isExport });
    } else if (node.expression?.kind === ts.SyntaxKind.ImportKeyword && node.arguments?.[0].text) {
      found.push({ file, from: node.arguments[0].text, isValue: true });
    } else ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, readFileSync(join(packages, file), "utf8"), ts.ScriptTarget.Latest));
  return found;
}

const packageOf = (file) => file.split("/")[0];
const imports = published
  .flatMap((name) =>
    readdirSync(join(packages, name, "src"), { recursive: true }).map((path) => `${name}/src/${path}`),
  )
  .filter((file) => file.endsWith(".ts"))
  .flatMap(importsIn);

/** The files of the project that an import leads to: two, where it depends on the platform. */
function targetsOf({ file, from }) {
  if (from.includes("/node_modules/")) return [];
  if (from.startsWith(".")) return [join(dirname(file), from)];
  if (from.startsWith("#")) {
    const folder = join(packages, packageOf(file));
    const choices = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).imports[from];
    return Object.values(choices).map((path) => relative(packages, join(folder, path)));
  }
  const [scope, name, entry = "index"] = from.split("/");
  return scope === "@loadout" ? [`${name}/src/${entry}.ts`] : [];
}

/** The files of a ring, the first one again at its end, or nothing if the graph has none. */
function findRing(graph) {
  const cleared = new Set();
  const search = (file, path) => {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (cleared.has(file)) return undefined;
    for (const next of graph.get(file) ?? []) {
      const ring = search(next, [...path, file]);
      if (ring) return ring;
    }
    cleared.add(file);
  };
  return [...graph.keys()].map((file) => search(file, [])).find(Boolean);
}

test("every published package has its rule", () => {
  expect(published.filter((name) => !(name in MAY_IMPORT))).toEqual([]);
});

test.each(published)("%s imports only what lies below it, and only by the package's name", (name) => {
  const allowed = ["common", ...MAY_IMPORT[name]];
  const wrong = imports.filter(
    (it) =>
      packageOf(it.file) === name &&
      targetsOf(it).some((target) =>
        it.from.startsWith("@") ? !allowed.includes(packageOf(target)) : packageOf(target) !== name,
      ),
  );
  expect(wrong).toEqual([]);
});

test("no package passes another's values on as its own", () => {
  const passedOn = imports.filter(
    ({ from, isValue, isExport }) => isExport && isValue && from.startsWith("@loadout/"),
  );
  expect(passedOn.filter(({ file }) => !PUBLIC_FACES.some((face) => face.test(file)))).toEqual([]);
});

test("no files import each other's values in a ring", () => {
  const graph = new Map();
  for (const it of imports.filter(({ isValue }) => isValue)) {
    graph.set(it.file, [...(graph.get(it.file) ?? []), ...targetsOf(it)]);
  }
  expect([...graph.values()].flat().filter((file) => !existsSync(join(packages, file)))).toEqual([]);
  expect(findRing(graph)).toBeUndefined();
  // The search does find one.
  expect(findRing(graph.set("common/src/bytes.ts", ["source/src/index.ts"]))).toContain(
    "common/src/bytes.ts",
  );
});

test("every dependency is imported", () => {
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const imported = imports.map(({ from }) => `${from}/`);
  const unused = Object.keys(dependencies).filter(
    (name) => !imported.some((from) => from.startsWith(`${name}/`)),
  );
  expect(unused).toEqual([]);
});
