import { fileURLToPath } from "node:url";
import { defineConfig } from "tsdown";
import { keepAscii } from "./packages/build/src/ascii.mjs";
import { embedWasm } from "./packages/build/src/embed-wasm.mjs";
import { writeNotices } from "./packages/build/src/licences.mjs";

const everywhere = {
  index: "packages/manager/src/index.ts",
  archives: "packages/archive/src/archives.ts",
  codecs: "packages/resource/src/codecs.ts",
  tracker: "packages/resource/src/tracker.ts",
  structs: "packages/structs/src/index.ts",
  saves: "packages/saves/src/index.ts",
  records: "packages/records/src/index.ts",
  pixi: "packages/engines/src/pixi.ts",
  three: "packages/engines/src/three.ts",
  phaser: "packages/engines/src/phaser.ts",
  inspector: "packages/inspector/src/index.ts",
  serve: "packages/serve/src/index.ts",
  mods: "packages/mods/src/index.ts",
};
const nodeOnly = {
  pack: "packages/pack/src/index.ts",
  vite: "packages/vite/src/index.ts",
  cli: "packages/cli/src/main.ts",
};

const standIn = (file) => fileURLToPath(new URL(`packages/build/src/${file}`, import.meta.url));
const browserStandIns = {
  b4a: standIn("b4a.mjs"),
  // xz-decompress names this module for old Nodes, and the way that it hides it from browsers trips the bundler.
  "stream/web": standIn("empty.cjs"),
};

// All subpaths of a platform are built together, so that they share one LoadoutError class.
const build = (platform, entry, tsconfig) => ({
  entry,
  platform,
  tsconfig,
  outDir: `dist/${platform}`,
  target: "es2022",
  fixedExtension: false,
  alias: platform === "browser" ? browserStandIns : {},
  plugins: [embedWasm, writeNotices, keepAscii],
  // The default resolver ignores export conditions, and would give Node the types of the browser.
  dts: { resolver: "tsc", parallel: true },
  checks: { pluginTimings: false },
  logLevel: "warn",
});

// Node takes half a millisecond to load a module, however small, so what a manager needs at its start is two.
// Saves and structs need only the first.
const groups = Object.entries({ common: "common", core: "source|archive|bundle|resource|manager" }).map(
  ([name, packages]) => ({
    name,
    test: new RegExp(`packages.(${packages}).src.*(?<!\\.d)\\.ts$`),
    tags: ["$initial"],
  }),
);

/** For a script tag, an import map or a service worker: no bare import, and no `import()`. */
const oneFile = (name, entry, format) => ({
  ...build("browser", { [name]: `packages/standalone/src/${entry}.ts` }, "tsconfig.browser.json"),
  outDir: "dist/standalone",
  format,
  globalName: "Loadout",
  dts: false,
  minify: true,
  deps: { alwaysBundle: [/./] },
  // The full build has every package that the others have.
  plugins: [embedWasm, name === "loadout.full" && writeNotices, keepAscii],
  outputOptions: {
    codeSplitting: false,
    entryFileNames: "[name].js",
    postBanner: "/*! Loadout, MIT licence. The notices of the code in it are in third-party-licenses.txt. */",
  },
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
});

export default defineConfig([
  {
    ...build("node", { ...everywhere, ...nodeOnly }, "tsconfig.json"),
    outputOptions: { codeSplitting: { groups } },
    checks: { pluginTimings: false, ineffectiveDynamicImport: false },
  },
  {
    ...build(
      "browser",
      { ...everywhere, standalone: "packages/standalone/src/index.ts" },
      "tsconfig.browser.json",
    ),
    // This finds 1 kB that a game's own minifier may not. Names, comments and lines stay.
    minify: { compress: true, mangle: false, codegen: { removeWhitespace: false } },
  },
  // The page of `loadout inspect` is served as it is, so it shares no file with the rest.
  {
    ...build("browser", { page: "packages/inspector/src/page.ts" }, "tsconfig.browser.json"),
    outDir: "dist/inspect",
    dts: false,
  },
  oneFile("loadout", "index", "esm"),
  oneFile("loadout.global", "index", "iife"),
  oneFile("loadout.full", "full", "esm"),
  oneFile("loadout.full.global", "full", "iife"),
]);
