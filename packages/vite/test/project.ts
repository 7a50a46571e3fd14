import { join } from "node:path";
import { tempProject } from "@loadout/testing";
import { makePng } from "@loadout/testing/media";
import { createServer } from "vite";
import { onTestFinished } from "vitest";
import { loadout } from "../src/index.ts";

export const MANIFEST = "greeting: hello.txt text\nhero: gfx/hero.png image\n";

const START = `
  import "loadout/tracker";
  import { Manager } from "loadout";
  import { bundles } from "virtual:loadout";
  const manager = new Manager();
  const warnings = [];
  manager.on("warning", (warning) => warnings.push(warning.message));
  const started = manager.register(bundles.base);`;

/** A game that holds a text and an image, and has a worker that posts each version of the text. */
export function makeGame(files = {}) {
  return tempProject({
    "index.html":
      '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/src/main.js"></script>',
    "src/main.js": `${START}
      new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => {
        globalThis.fromWorker = data;
      };
      started.then(async () => {
        const scope = manager.scope();
        const [greeting, hero] = [await scope.hold("text", "greeting"), await scope.hold("image", "hero")];
        globalThis.game = { manager, bundles, warnings, greeting, hero };
      });`,
    "src/worker.js": `${START}
      started.then(async () => {
        const onChange = ({ data }) => postMessage(data);
        onChange((await manager.scope().hold("text", "greeting", { onChange })).current);
      });`,
    "art/manifest": MANIFEST,
    "art/hello.txt": "hello",
    "art/other.txt": "other",
    "art/gfx/hero.png": makePng(2, 2),
    ...files,
  });
}

export const configOf = (root, more = {}, options = {}) => ({
  root,
  configFile: false,
  logLevel: "silent",
  cacheDir: join(root, "node_modules/.vite"),
  plugins: [loadout({ bundles: { base: "art" }, ...options })],
  ...more,
});

export async function startDev(root, more = {}, closeWith = onTestFinished) {
  const server = await createServer(configOf(root, { server: { host: "127.0.0.1", port: 0 }, ...more }));
  closeWith(() => server.close());
  await server.listen();
  return { server, url: server.resolvedUrls.local[0] };
}
