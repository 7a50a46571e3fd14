// Random gets, scopes, cancellations and mod switches with injected faults, in Node and in Chromium at once.

import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { pack } from "loadout/pack";
import { runnerImport } from "vite";
import { root, scratch } from "../data.js";
import { median } from "../measure.js";
import { buildPage, launchChromium, startNginx } from "../web.js";
import { BUNDLES, bytesOf, imageWidth, NAMES, offers, random } from "./content.js";

const { makePng } = (await runnerImport(join(root, "packages/testing/src/media.ts"))).module;
const seconds = Number(process.argv[2] ?? 600);
/** Compiled code and cached blocks vary by about this much. */
const NOISE_MIB = 1;
const work = scratch();
const files = new Map();
for (const [bundle, file] of BUNDLES.slice(0, -1).entries()) {
  const names = Array.from({ length: NAMES }, (_, name) => name).filter((name) => offers(bundle, name));
  const entries = names.flatMap((name) => [
    { path: `${name}.blob`, data: bytesOf(bundle, name) },
    { path: `${name}.png`, data: makePng(imageWidth(bundle, name), 64) },
  ]);
  const path = join(work, file.replace(/\.gz$/, ""));
  await pack(entries, path);
  files.set(
    `/${file}`,
    file.endsWith(".gz") ? execFileSync("gzip", ["-c", path], { maxBuffer: 2 ** 28 }) : readFileSync(path),
  );
}

const next = random(2);
const host = createServer(({ url, headers, method }, response) => {
  const file = files.get(url);
  const fault = file && ["busy", "drop", "stall", "flip"][next(40)];
  const cors = { "access-control-allow-origin": "*", "access-control-expose-headers": "*" };
  if (!file || fault === "busy") return void response.writeHead(file ? 503 : 404, cors).end();
  const [, first = 0, last] = /(\d+)-(\d*)/.exec(headers.range ?? "") ?? [];
  const body = Buffer.from(file.subarray(Number(first), last ? Number(last) + 1 : undefined));
  if (body.length === 0) return void response.writeHead(416, cors).end();
  const range = headers.range && {
    "content-range": `bytes ${first}-${Number(first) + body.length - 1}/${file.length}`,
  };
  response.writeHead(range ? 206 : 200, { ...cors, ...range, etag: '"1"', "content-length": body.length });
  // A plain tar has no checksum of its data, and a zip none of its names.
  if (fault === "flip" && url.endsWith("gz")) body[next(body.length)] ^= 4;
  if (method === "HEAD" || (fault !== "drop" && fault !== "stall")) response.end(body);
  else response.write(body.subarray(0, next(body.length)), () => fault === "drop" && response.destroy());
});
await once(host.listen(0, "127.0.0.1"), "listening");
const url = `http://127.0.0.1:${host.address().port}`;

async function inNode() {
  const TMPDIR = join(work, "tmp");
  mkdirSync(TMPDIR);
  const script = fileURLToPath(new URL("in-node.js", import.meta.url));
  const args = ["--expose-gc", script, JSON.stringify({ url, seconds })];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env: { ...process.env, TMPDIR } });
  const { leakedHandles, ...result } = JSON.parse(stdout);
  const leaks = [...(leakedHandles > 0 ? [`${leakedHandles} handles`] : []), ...readdirSync(TMPDIR)];
  return { ...result, leaks };
}

async function inChromium() {
  const [nginx, browser] = await Promise.all([buildPage("soak").then(startNginx), launchChromium()]);
  try {
    const tab = await browser.newPage();
    const leaks = [];
    tab.on("pageerror", (error) => leaks.push(`uncaught ${error}`));
    const devTools = await tab.context().newCDPSession(tab);
    const memory = [];
    await tab.exposeFunction("sample", async () => {
      await devTools.send("HeapProfiler.collectGarbage");
      const { usedSize, backingStorageSize } = await devTools.send("Runtime.getHeapUsage");
      memory.push(usedSize + backingStorageSize);
    });
    await tab.goto(nginx.url);
    // The cache is smaller than the bundles, so that it keeps evicting.
    const options = { url, seconds, cache: { limit: 3 * 2 ** 20 } };
    return {
      counts: await tab.evaluate((it) => globalThis.page.soak(it, globalThis.sample), options),
      memory,
      leaks,
    };
  } finally {
    await Promise.all([browser.close(), nginx.close()]);
  }
}

const results = await Promise.allSettled([inNode(), inChromium()]);
host.close().closeAllConnections();
for (const [i, { value, reason }] of results.entries()) {
  const where = ["Node", "Chromium"][i];
  const [early, late] = value
    ? [value.memory.slice(3, 10), value.memory.slice(13)].map((part) => median(part) / 2 ** 20)
    : [];
  const problems = value ? [...value.leaks, ...(late > early + NOISE_MIB ? ["memory grew"] : [])] : [reason];
  if (value)
    console.log(where, value.counts, `memory ${early.toFixed(1)} MiB early, ${late.toFixed(1)} MiB late`);
  console.log(`${where}: ${problems.length === 0 ? "passed" : `FAILED: ${problems.join(", ")}`}`);
  if (problems.length > 0) process.exitCode = 1;
}
