import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describeWithProgram, root, tempFolder, tempProject } from "@loadout/testing";
import { makeMod, makePng, makeWav } from "@loadout/testing/media";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { convertAll } from "./load.ts";

async function bundle(code, options) {
  const entryPoints = [join(tempProject({ "main.js": code }), "main.js")];
  const settings = { entryPoints, bundle: true, minify: true, write: false, logLevel: "silent" };
  return (await build({ ...settings, ...options })).outputFiles[0].text;
}

const GAME = 'import { Manager } from "loadout"; globalThis.manager = new Manager();';

const EXTRAS = 'import "loadout/tracker"; import "loadout/codecs";';

test("a bundler that does not split code leaves the large decoders out, until they are imported", async () => {
  const size = async (code) => gzipSync(await bundle(code, { format: "esm" })).length;
  const plain = await size(GAME);
  expect(await size(`import "loadout/archives"; ${GAME}`)).toBeGreaterThan(plain + 15_000);
  expect(await size(`import "loadout/codecs"; ${GAME}`)).toBeGreaterThan(plain + 150_000);
  expect(await size(`import "loadout/tracker"; ${GAME}`)).toBeGreaterThan(plain + 400_000);
});

test("no decoder depends on the page's charset", async () => {
  // A literal with a character for each byte changes when a script is read in another charset.
  const bytesAsText = async (code) => (await bundle(code, { charset: "utf8" })).match(/[\x80-\xff]./gs) ?? [];
  const plain = await bytesAsText(GAME);
  expect(plain).not.toContain("\x89P");
  expect(await bytesAsText(`${EXTRAS} ${GAME}`)).toHaveLength(plain.length);
});

test("the built package holds no code under the LGPL", () => {
  for (const folder of ["browser", "node"].map((platform) => join(root, "dist", platform))) {
    const sources = readdirSync(folder).flatMap(
      (name) => readFileSync(join(folder, name), "utf8").match(/(?<=^\/\/#region ).*/gm) ?? [],
    );
    expect(sources.filter((path) => path.includes("ogg-vorbis"))).not.toEqual([]);
    expect(sources.filter((path) => /codec-parser|mpg123/.test(path))).toEqual([]);
  }
});

describeWithProgram("ffmpeg", "files from a real encoder", () => {
  test("a main process that is one CommonJS file decodes everything, far from node_modules", async () => {
    const files = {
      ...convertAll(makePng(8, 8), { "a.png": "", "b.jpg": "", "c.webp": "" }),
      ...convertAll(makeWav(), { "d.wav": "", "e.ogg": "", "f.mp3": "", "g.opus": "", "h.flac": "" }),
      "i.mod": makeMod(),
    };
    const code = `import { Manager } from "loadout";
      const manager = new Manager();
      const types = { abc: "image", defgh: "sound", i: "xmsong" };
      manager.register(process.argv[2]).then(async () => {
        for (const [names, type] of Object.entries(types)) {
          for (const name of names) console.log((await manager.get(type, name)).path);
        }
      });`;
    const app = tempFolder({ "main.cjs": await bundle(code, { platform: "node", format: "cjs" }) });
    const output = execFileSync(process.execPath, ["main.cjs", tempFolder(files)], {
      cwd: app,
      encoding: "utf8",
    });
    expect(output.trim().split("\n")).toEqual(Object.keys(files));
  });
});
