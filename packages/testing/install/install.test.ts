import { isAscii } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  describeInChromium,
  launchChromium,
  openPage,
  packTarball,
  root,
  runOutside as run,
  serveFolders,
  tempFolder,
} from "@loadout/testing";
import { makePng, makeWav } from "@loadout/testing/media";
import { publint } from "publint";
import { beforeAll, describe, expect, test } from "vitest";
import { noticeOf } from "../../build/src/licences.mjs";

const { devDependencies, exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));

const USE = `
  const manager = new Manager();
  await manager.register("BASE");
  await manager.register("MOD", { priority: Priority.User });
  const step: SoundResource = await manager.get("sound", "footstep");
  const hero = await manager.get("image", "hero");
  const missing = await manager.get("json", "none").catch((error: unknown) => error instanceof LoadoutError);
  const result: string = [step.bundle, step.duration.toFixed(1), hero.width, missing].join();
`;
const IMPORT = `import { LoadoutError, Manager, Priority, type SoundResource } from "loadout";
  import "loadout/archives";`;
const compilerOptions = { strict: true, target: "es2022", skipLibCheck: false };
const PROJECT = {
  "package.json": '{ "type": "module", "private": true }',
  "base/manifest": "footstep: snd/step.wav sound\nhero: hero.png image",
  "base/snd/step.wav": makeWav(),
  "base/hero.png": makePng(3, 2),
  "mod/snd/step.wav": makeWav({ seconds: 0.5 }),
  "node.ts": `${IMPORT}${USE.replace("BASE", "public/base.tgz").replace("MOD", "public/mod.tar.xz")} await manager.close(); console.log(result);`,
  "tsconfig.node.json": JSON.stringify({
    compilerOptions: { ...compilerOptions, module: "nodenext", lib: ["es2022"], types: ["node"] },
    files: ["node.ts"],
  }),
  "index.html": '<link rel="icon" href="data:,"><script type="module" src="/web.ts"></script>',
  "web.ts": `${IMPORT}${USE.replace("BASE", "base.tgz").replace("MOD", "mod.tar.xz")}
    document.createElement("canvas").getContext("2d")?.drawImage(hero.data, 0, 0);
    document.title = result;`,
  "tsconfig.json": JSON.stringify({
    compilerOptions: {
      ...compilerOptions,
      module: "preserve",
      lib: ["es2022", "dom"],
      types: [],
      noEmit: true,
    },
    files: ["web.ts"],
  }),
};

const ways = {
  "npm pack": () => tarball,
  "a git URL": () => `git+${pathToFileURL(root)}`,
};

const tarball = packTarball();

test("an install has at most 30 packages and 15 MB, all permissive, and no native add-on", () => {
  const project = tempFolder({ "package.json": "{}" });
  run(project, "npm", "install", tarball);
  const folders = run(project, "npm", "ls", "--all", "--parseable").trim().split("\n").slice(1);
  const files = readdirSync(join(project, "node_modules"), { recursive: true });
  const bytes = files.reduce((sum, path) => sum + statSync(join(project, "node_modules", path)).size, 0);
  console.log(`${folders.length} packages, ${(bytes / 1e6).toFixed(1)} MB`);
  expect(folders.map(noticeOf).length).toBeLessThanOrEqual(30);
  expect(bytes).toBeLessThanOrEqual(15e6);
  expect(files.filter((path) => /\.node$|binding\.gyp$/.test(path))).toEqual([]);
});

test("it installs beside old engines and an old Vite", () => {
  const project = tempFolder({ "package.json": "{}" });
  const old = ["phaser@3.60", "pixi.js@7", "three@0.160", "vite@5"];
  run(project, "npm", "install", "--package-lock-only", ...old, tarball);
  expect(JSON.parse(readFileSync(join(project, "package-lock.json"), "utf8")).packages).toHaveProperty([
    "node_modules/loadout",
  ]);
});

describe.each(Object.keys(ways))("installed from %s", (way) => {
  const project = tempFolder(PROJECT);
  const installed = join(project, "node_modules/loadout");

  beforeAll(() => {
    const tools = ["typescript", "vite", "@types/node"].map((name) => `${name}@${devDependencies[name]}`);
    run(project, "npm", "install", ways[way](), ...tools);
    run(project, "npx", "loadout", "pack", "base", "-o", "public/base.tgz");
    run(project, "tar", "cJf", "public/mod.tar.xz", "-C", "mod", ".");
  }, 900_000);

  test("it passes publint, and names no private package", async () => {
    expect((await publint({ pkgDir: installed, pack: false, level: "warning" })).messages).toEqual([]);
    const files = readdirSync(join(installed, "dist"), { recursive: true }).filter((path) =>
      /\.[jt]s$/.test(path),
    );
    expect(
      files.filter((path) => readFileSync(join(installed, "dist", path), "utf8").includes("@loadout/")),
    ).toEqual([]);
  });

  test("its scripts are ASCII, so they need no charset", () => {
    const scripts = readdirSync(join(installed, "dist"), { recursive: true }).filter((path) =>
      path.endsWith(".js"),
    );
    expect(scripts.length).toBeGreaterThan(0);
    expect(scripts.filter((path) => !isAscii(readFileSync(join(installed, "dist", path))))).toEqual([]);
  });

  test("it compiles and runs in Node, without the DOM's types", () => {
    run(project, "npx", "tsc", "-p", "tsconfig.node.json");
    expect(run(project, "node", "node.js")).toBe("mod,0.5,3,true\n");
  });

  test("every subpath that needs no engine loads in Node", () => {
    const subpaths = Object.keys(exports).filter(
      (path) => !/pixi|three|phaser|json|archives|codecs|tracker|standalone/.test(path),
    );
    const imports = subpaths.map((path) => `Object.keys(await import("loadout${path.slice(1)}")).length > 0`);
    expect(
      run(project, "node", "--input-type=module", "-e", `console.log([${imports}].every(Boolean))`),
    ).toBe("true\n");
  });

  describeInChromium("in a default Vite project", () => {
    async function expectToPlay(url) {
      const page = await openPage(await launchChromium(), url);
      await expect.poll(() => page.errors[0] ?? page.title(), { timeout: 30_000 }).toBe("mod,0.5,3,true");
      return page;
    }

    test("it compiles without Node's types, builds and runs", async () => {
      run(project, "npx", "tsc");
      run(project, "npx", "vite", "build");
      const server = await serveFolders([join(project, "dist")]);
      expect((await expectToPlay(server.url).finally(server.close)).errors).toEqual([]);
    });

    test("it runs from the dev server", async () => {
      const { createServer } = await import("vite");
      const server = await createServer({
        root: project,
        logLevel: "error",
        server: { host: "127.0.0.1", port: 0 },
      });
      await server.listen();
      expect((await expectToPlay(server.resolvedUrls.local[0]).finally(() => server.close())).errors).toEqual(
        [],
      );
    });
  });
});
