import { randomBytes } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packTarball, root, runOutside, tempFolder } from "@loadout/testing";
import { makePng, makeWav } from "@loadout/testing/media";

/** The makers' own packages. */
const TOOLS = [
  "bun@1.5",
  "deno@2.9",
  "esbuild@0.28",
  "webpack@5",
  "webpack-cli@6",
  "rollup@4",
  "@rollup/plugin-node-resolve@16",
  "@rollup/plugin-commonjs@29",
  "next@16",
  "react@19",
  "react-dom@19",
];

const API = `import { LoadoutError, Manager } from "loadout";
import { openSave } from "loadout/saves";
import { report } from "./job.js";
const api = { LoadoutError, Manager, openSave };`;

// No page declares a charset, so a classic script is read as windows-1252.
const page = (scripts) => `<!doctype html><link rel="icon" href="data:,">${scripts}`;
const SHOW = ".then((text) => (globalThis.result = text))";

const FILES = {
  "package.json": '{ "type": "module", "private": true }',
  "job.js": readFileSync(new URL("job.js", import.meta.url)),
  "main.js": `${API}\nreport(api, "public/").then(console.log);`,
  "web.js": `${API}\nreport(api, "")${SHOW};`,
  "least.js": `import { Manager } from "loadout";
    const manager = new Manager();
    manager.register("base.tgz").then(() => ["image", "sound", "json"].map((type) => manager.get(type, "a")));`,
  "rollup.config.js": `import commonjs from "@rollup/plugin-commonjs";
    import { nodeResolve } from "@rollup/plugin-node-resolve";
    export default { input: "web.js", output: { dir: "public/rollup" }, plugins: [nodeResolve({ browser: true }), commonjs()] };`,
  "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
  "app/page.js": `"use client";\nimport { useEffect } from "react";\n${API.replace("./job", "../job")}
    export default function Page() { useEffect(() => void report(api, "/")${SHOW}, []); return null; }`,
  "next.config.js": 'export default { output: "export" };',
  "public/esbuild.html": page('<script src="esbuild.js"></script>'),
  "public/webpack.html": page('<script src="webpack/main.js"></script>'),
  "public/rollup.html": page('<script type="module" src="rollup/web.js"></script>'),
  "public/script.html": page(`<script src="loadout.global.js"></script>
    <script type="module">import { report } from "./job.js"; report(Loadout, "")${SHOW};</script>`),
  "public/map.html": page(`<script type="importmap">{ "imports": { "loadout": "./loadout.js" } }</script>
    <script type="module">import * as api from "loadout"; import { report } from "./job.js"; report(api, "")${SHOW};</script>`),
  "public/worker.js": `import * as api from "./loadout.full.js"; import { report } from "./job.js";
    onmessage = (event) => event.waitUntil(report(api, "").then((text) => event.source.postMessage(text)));`,
  "public/worker.html": page(`<script type="module">
    navigator.serviceWorker.onmessage = ({ data }) => (globalThis.result = data);
    navigator.serviceWorker.register("worker.js", { type: "module" });
    (await navigator.serviceWorker.ready).active.postMessage(0);</script>`),

  "base/gfx/hero.png": makePng(4, 4),
  "base/gfx/tree.png": makePng(5, 5),
  "base/gfx/tiles.png": makePng(4, 4),
  "base/gfx/tiles.sheet": "@grid 2 2",
  "base/snd/step.wav": makeWav(),
  "base/data/items.json": '{ "sword": { "damage": 1, "cost": 2 } }',
  "base/data/caf\u00e9.txt": "cr\u00e8me",
  // It makes the bundle too large for its first read.
  "base/large.bin": Buffer.concat([randomBytes(300_000), Buffer.of(42)]),
  "skin/Skin/gfx/hero.png": makePng(8, 8),
  "skin/Skin/gfx/tree.png": makePng(64, 64).subarray(0, 60),
  "skin/Skin/data/items.json.patch": '{ "sword": { "damage": 9, }, } // stronger',
  "sounds/snd/step.wav": makeWav({ seconds: 0.5 }),
};

export const EXPECTED = {
  skipped: [],
  png: "8x8 from skin",
  jpeg: "4x4 from base",
  cutInMod: "5x5 from base",
  frames: 4,
  wav: "0.5 s from sounds",
  ogg: "0.5",
  music: "0.5",
  patched: { sword: { damage: 9, cost: 2 } },
  text: "cr\u00e8me",
  lastByte: 42,
  missing: "not-found",
  warnings: ["bad-resource in skin"],
  saved: { level: 3 },
};

/** A user's project, with the package and the tools installed and the game's bundles in `public`. */
export function makeProject() {
  const project = tempFolder(FILES);
  const run = (...command) => runOutside(project, ...command);
  run("npm", "install", packTarball(), ...TOOLS);
  run("ffmpeg", "-v", "error", "-i", "base/gfx/hero.png", "base/gfx/sky.jpg");
  run("ffmpeg", "-v", "error", "-i", "sounds/snd/step.wav", "-c:a", "libvorbis", "base/snd/wind.ogg");
  run("npx", "loadout", "pack", "base", "-o", "public/base.tgz");
  run("tar", "czf", "public/sounds.tar.gz", "-C", "sounds", ".");
  runOutside(join(project, "skin"), "zip", "-qr", "../public/skin.zip", ".");
  run("cp", "job.js", "public");
  run("cp", "-r", "node_modules/loadout/dist/standalone/.", "public");
  return project;
}

/** A Node from conda-forge, kept between runs. */
export function condaNode(name, program, ...spec) {
  const prefix = join(root, ".cache", name);
  if (!existsSync(join(prefix, program)))
    runOutside(
      root,
      "micromamba",
      "create",
      "-qy",
      "-p",
      prefix,
      "--override-channels",
      "-c",
      "conda-forge",
      ...spec,
    );
  return join(prefix, program);
}
