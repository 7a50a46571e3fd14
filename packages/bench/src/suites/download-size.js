import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { pack } from "loadout/pack";
import { pingusLevel } from "../data.js";
import { report, target } from "../measure.js";
import { buildPage, launchChromium, runCold, startNginx } from "../web.js";

const { folder, paths } = pingusLevel();
const first = (extension) =>
  readFileSync(
    join(
      folder,
      paths.find((path) => path.endsWith(extension)),
    ),
  );
const site = await buildPage("smallest");
const files = {
  manifest: "hero: hero.png image\nstep: step.wav sound\nitems: items.json json",
  "hero.png": first(".png"),
  "step.wav": first(".wav"),
  "items.json": "{}",
};
await pack(
  Object.entries(files).map(([path, data]) => ({ path, data })),
  join(site, "smallest.tgz"),
);

const [nginx, browser] = await Promise.all([startNginx(site), launchChromium()]);
if ((await runCold(browser, nginx.url, "play")) !== 3) throw new Error("the page did not load its resources");
const scripts = nginx.takeLog().filter(({ path }) => path.endsWith(".js"));
const sizes = Object.fromEntries(
  scripts.map(({ path }) => [path, gzipSync(readFileSync(join(site, path)), { level: 9 }).length / 1000]),
);
report("scripts that a Vite build fetches for an image, a sound and JSON, gzipped", sizes, "kB");
target(
  "in all",
  Object.values(sizes).reduce((a, b) => a + b),
  { atMost: 28 },
  " kB",
);
await Promise.all([browser.close(), nginx.close()]);
