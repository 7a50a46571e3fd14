import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "@loadout/testing";
import ts from "typescript";
import { expect, test } from "vitest";

const CORE = ["source", "archive", "pack", "bundle", "resource", "manager", "structs", "saves", "records"];
/** As in docs/architecture.md. Every package may import common. */
const MAY_IMPORT = {
  common: [],
  source: [],
  archive: ["source", "downloads"],
  downloads: ["source", "archive"],
  bundle: ["source", "archive", "downloads"],
  pack: ["source", "archive", "bundle"],
  resource: [],
  manager: ["bundle", "resource"],
  structs: ["resource"],
  saves: ["structs"],
  records: ["structs", "resource", "manager"],
  engines: CORE,
  ui: [],
  inspector: [...CORE, "ui"],
  vite: CORE,
  cli: [...CORE, "vite", "inspector"],
};

function importsOf(name) {
  const folder = join(root, "packages", name, "src");
  const files = readdirSync(folder, { recursive: true }).filter((path) => path.endsWith(".ts"));
  return files.flatMap((file) =>
    ts
      .preProcessFile(readFileSync(join(folder, file), "utf8"))
      .importedFiles.map(({ fileName }) => ({ file, from: fileName })),
  );
}

test("every published package has its rule", () => {
  const published = readdirSync(join(root, "packages")).filter(
    (name) => name !== "bench" && name !== "testing",
  );
  expect(published.sort()).toEqual(Object.keys(MAY_IMPORT).sort());
});

test.each(Object.keys(MAY_IMPORT))("%s imports only what lies below it", (name) => {
  const allowed = ["common", ...MAY_IMPORT[name]];
  const wrong = importsOf(name).filter(({ file, from }) => {
    if (from.includes("/node_modules/")) return false;
    if (from.startsWith(".")) return join(dirname(file), from).startsWith("..");
    return from.startsWith("@loadout/") && !allowed.includes(from.split("/")[1]);
  });
  expect(wrong).toEqual([]);
});

test("every dependency is imported", () => {
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const imported = Object.keys(MAY_IMPORT)
    .flatMap(importsOf)
    .map(({ from }) => `${from}/`);
  const unused = Object.keys(dependencies).filter(
    (name) => !imported.some((from) => from.startsWith(`${name}/`)),
  );
  // tar-stream needs "events" in a browser, and does not say so.
  expect(unused).toEqual(["events"]);
});
