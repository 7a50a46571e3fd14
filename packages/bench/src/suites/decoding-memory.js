// The memory that a preload of sixteen 4096 x 4096 PNG images adds at its peak, under a 128 MiB budget.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pack } from "loadout/pack";
import { report, target } from "../measure.js";
import { buildPage, launchChromium, startNginx } from "../web.js";

const MIB = 2 ** 20;
const png = (size) =>
  execFileSync(
    "ffmpeg",
    `-v error -f lavfi -i testsrc2=s=${size}x${size} -frames 1 -pix_fmt rgba -c png -f rawvideo -`.split(" "),
    {
      maxBuffer: 64 * MIB,
    },
  );

const site = await buildPage("large-images");
const bundle = join(site, "images.tgz");
const data = png(4096);
const large = Array.from({ length: 16 }, (_, i) => ({ path: `large/${i}.png`, data }));
await pack([{ path: "small.png", data: png(16) }, ...large], bundle);

function inNode() {
  const script = `import { prepare, preload } from "${new URL("../pages/large-images.js", import.meta.url)}";
    await prepare(${JSON.stringify(bundle)});
    const before = process.memoryUsage.rss();
    const count = await preload();
    console.log(JSON.stringify({ count, added: process.resourceUsage().maxRSS * 1024 - before }));`;
  return JSON.parse(execFileSync(process.execPath, ["--input-type=module", "-e", script]));
}

/** The kernel keeps each process's peak. Their sum is at least the peak of the whole browser. */
async function inChromium(url) {
  const browser = await launchChromium();
  const tab = await browser.newPage();
  await tab.goto(url);
  await tab.evaluate(() => page.prepare("images.tgz"));
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const total = (field) =>
    processInfo
      .map(({ id }) => readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s*(\\d+)`)[1] * 1024)
      .reduce((sum, bytes) => sum + bytes);
  const before = total("VmRSS");
  const count = await tab.evaluate(() => page.preload());
  const added = total("VmHWM") - before;
  await browser.close();
  return { count, added };
}

const nginx = await startNginx(site);
const results = { Node: [], Chromium: [] };
for (let round = 0; round < 3; round++) {
  results.Node.push(inNode());
  results.Chromium.push(await inChromium(nginx.url));
}
await nginx.close();
if (
  Object.values(results)
    .flat()
    .some(({ count }) => count !== 16)
)
  throw new Error("not every image was decoded");
const peaks = Object.fromEntries(
  Object.entries(results).map(([name, runs]) => [name, Math.max(...runs.map(({ added }) => added)) / MIB]),
);
report(
  "sixteen 4096 x 4096 PNG images preloaded under a 128 MiB budget: added at the peak, worst of 3",
  peaks,
  "MiB",
);
target("the higher", Math.max(...Object.values(peaks)), { atMost: 400 }, " MiB");
