import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pack } from "@loadout/pack";
import { buildSite, launchChromium, openPage, root, tempFolder, writeFiles } from "@loadout/testing";
import { startNginx } from "@loadout/testing/hosts";
import { zipSync } from "fflate";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)])));

export const fromPackage = (path) => readFileSync(join(root, "node_modules", path));

const TYPES = `types {
  text/html html; text/javascript js mjs; text/plain txt; text/xml xml; application/json json;
  image/png png; image/svg+xml svg; audio/wav wav; video/webm webm; application/wasm wasm; font/otf otf;
}`;

/** Runs in the page. */
function installHelpers() {
  globalThis.warnings = [];
  globalThis.manager = new loadout.Manager();
  manager.on("warning", ({ message }) => warnings.push(message));
  /** The five lines that a game adds. */
  globalThis.startServing = async () => {
    await manager.register("assets/base.tgz");
    await manager.registerMods(["mod.zip"]);
    globalThis.stop = served.serve(manager, { prefix: "assets/" });
  };
  globalThis.script = (src) =>
    new Promise((onload, onerror) =>
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror })),
    );
  // Vitest would rewrite an import() that it could see.
  globalThis.importModule = new Function("url", "return import(url)");
  globalThis.event = (target, ...types) =>
    new Promise((resolve) => types.map((type) => target.addEventListener(type, () => resolve(type))));
  /** A picture's size and its first pixel. */
  globalThis.look = (picture) => {
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(picture, 0, 0);
    return `${picture.videoWidth ?? picture.width}: ${context.getImageData(0, 0, 1, 1).data}`;
  };
}

/**
 * One page behind nginx. `assets/base.tgz` and `mod.zip` are the bundles, `real/` has what they make together
 * as loose files, `lib/` is node_modules, and `loose` adds other files.
 */
export function servedSite({ base, mod, loose }) {
  const site = {};
  beforeAll(async () => {
    const imports = { three: "/lib/three/build/three.module.js" };
    const { folder } = await buildSite({
      globals: { loadout: "loadout", served: "loadout/serve" },
      files: {
        "index.html": `<!doctype html><link rel="icon" href="data:,"><script type="importmap">${JSON.stringify({ imports })}</script><script type="module" src="/main.js"></script>`,
      },
    });
    writeFiles(join(folder, "real"), { ...base, ...mod });
    writeFiles(folder, loose);
    writeFileSync(join(folder, "mod.zip"), zip(mod));
    await pack(tempFolder(base), join(folder, "assets/base.tgz"));
    site.nginx = await startNginx(
      folder,
      `${TYPES} error_log stderr crit; location /lib/ { alias ${root}/node_modules/; }`,
    );
    site.browser = await launchChromium(["--autoplay-policy=no-user-gesture-required"]);
  });
  afterAll(() => site.nginx?.close());
  afterEach(async () => {
    await site.page?.close();
    expect(site.page?.errors ?? []).toEqual([]);
  });

  /** Runs a function in a new page. */
  site.run = async (code, argument) => {
    await site.page?.close();
    site.page = await openPage(site.browser, site.nginx.url);
    await site.page.evaluate(installHelpers);
    site.nginx.takeLog();
    return site.page.evaluate(code, argument);
  };
  /** The files under assets/ that the server was asked for, but for scripts and the bundle. */
  site.reached = () =>
    site.nginx
      .takeLog()
      .map(({ path }) => path)
      .filter((path) => /^\/assets\/(?!.*-[\w-]{8}\.js$|base\.tgz)/.test(path));
  /** Runs `load(prefix)` against the server and against `serve`, which must give the same, and gives that. */
  site.compare = async (load) => {
    await site.run(() => startServing());
    const fromServer = await site.page.evaluate(load, "real/");
    expect(await site.page.evaluate(load, "assets/")).toEqual(fromServer);
    expect(site.reached()).toEqual([]);
    expect(await site.page.evaluate(() => warnings)).toEqual([]);
    return fromServer;
  };
  return site;
}
