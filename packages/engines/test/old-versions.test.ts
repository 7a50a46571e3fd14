import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "@loadout/testing";
import { expect, test } from "vitest";

const read = (path) => readFileSync(join(root, path), "utf8");

test("no version of an engine or of Vite stops npm from installing the package", () => {
  expect(new Set(Object.values(JSON.parse(read("package.json")).peerDependencies))).toEqual(new Set(["*"]));
});

test("a PixiJS 7 game still builds with the adapter, and so gets to its version check", () => {
  const imported = /^import \{(.*)\} from "pixi.js"/m.exec(read("dist/browser/pixi.js"))[1].match(/\w+/g);
  const exported = /^export \{([^}]*)\}/m.exec(read("node_modules/pixi7/dist/pixi.mjs"))[1].match(/\w+/g);
  expect(exported).not.toContain("ImageSource");
  expect(exported).toEqual(expect.arrayContaining(imported));
});
