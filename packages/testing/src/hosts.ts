import { createCipheriv, createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as loadout from "@loadout/manager";
import { pack } from "@loadout/pack";
import { beforeAll, describe, onTestFinished } from "vitest";
import { buildSite, describeInChromium, launchChromium, openPage } from "./browser.ts";
import { tempFolder } from "./files.ts";
import { serve } from "./server.ts";

export { startNginx } from "../../bench/src/web.js";

const md5 = (bytes) => createHash("md5").update(bytes).digest();

/** Bytes that do not compress, the same for the same seed. */
export const noise = (seed, length) =>
  createCipheriv("aes-128-ctr", md5(seed), Buffer.alloc(16)).update(Buffer.alloc(length));

/** 150 small files, which share blocks, and six with blocks of their own: about 3 MB. */
export function gameFiles(seed = "game") {
  const sizes = {};
  for (let i = 100; i < 250; i++) sizes[`small/${i}.bin`] = 500 + ((i * 397) % 6000);
  for (let i = 0; i < 5; i++) sizes[`large/${i}.bin`] = 200_000 + i;
  sizes["video.bin"] = 1_500_000;
  return Object.fromEntries(Object.entries(sizes).map(([path, size]) => [path, noise(seed + path, size)]));
}

/** The same kinds of file in 200 kB, for tests that load a game many times. The video still has several blocks. */
export function lightGameFiles(seed = "game") {
  const small = Object.entries(gameFiles(seed)).slice(0, 30);
  const video = Buffer.alloc(1_100_000, noise(seed, 999));
  return { ...Object.fromEntries(small), "large/1.bin": noise(`${seed}1`, 100_000), "video.bin": video };
}

/** Packs files under a manifest that names each by its path. `sums` is what `visit` must report. */
export async function packed(files, extension = "tgz") {
  const manifest = Object.keys(files).map((path) => `${path}: ${path} bytes\n`);
  const folder = tempFolder({ ...files, manifest: manifest.join("") });
  const path = join(tempFolder(), `game.${extension}`);
  const { integrity } = await pack(folder, path);
  const sum = (bytes) => {
    let hash = bytes.length;
    for (let i = 0; i < bytes.length; i++) hash = (Math.imul(hash, 31) + bytes[i]) | 0;
    return hash;
  };
  const sums = Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, sum(bytes)]));
  return { folder, path, bytes: readFileSync(path), integrity, sums };
}

/**
 * A static host for one file, under any path, until the test ends. Set `file` to publish another.
 * `quirk` may change the reply that a correct host would give: its `status`, `headers` and `body`.
 * It may also set `cut` or `stall` to a number of bytes, and `hold` to a promise that the rest waits for.
 */
export async function startHost(
  file,
  { quirk, expose = "*", ranges = true, allow = "authorization, range" } = {},
) {
  const host = { file, quirk, log: [], preflights: 0 };
  const server = await serve(async (request, response) => {
    const cors = {
      "access-control-allow-origin": request.headers.origin ?? "*",
      "access-control-allow-credentials": "true",
      "access-control-allow-headers": allow,
      "access-control-expose-headers":
        expose === "*" ? "content-range, content-encoding, etag, retry-after" : expose,
    };
    if (request.method === "OPTIONS") {
      host.preflights++;
      return void response.writeHead(204, cors).end();
    }
    const { method, url, headers } = request;
    const reply = { ...correctReply(host.file, ranges && headers.range), method, url, asked: headers };
    Object.assign(reply, { number: host.log.length, sent: 0, time: Date.now() });
    reply.closed = new Promise((resolve) => response.on("close", resolve));
    host.log.push(reply);
    await host.quirk?.(reply);
    if (reply.status === 0) return void response.destroy();
    const stated = Object.entries({ "content-length": reply.body.length, ...cors, ...reply.headers });
    response.writeHead(reply.status, Object.fromEntries(stated.filter(([, value]) => value !== undefined)));
    if (method === "HEAD") return void response.end();
    const first = reply.body.subarray(0, reply.cut ?? reply.stall);
    reply.sent = first.length;
    await new Promise((written) => response.write(first, written));
    if (first.length < reply.body.length) {
      if (reply.cut !== undefined) return void response.socket?.end();
      await (reply.hold ?? reply.closed);
      if (response.destroyed) return;
      reply.sent = reply.body.length;
    }
    response.end(reply.body.subarray(first.length));
  });
  onTestFinished(server.close);
  /** The requests and the bytes of their replies since the last call. */
  const takeTraffic = () => {
    const log = host.log.splice(0);
    return { requests: log.length, bytes: log.reduce((sum, { sent }) => sum + sent, 0) };
  };
  return Object.assign(host, {
    origin: server.url,
    url: `${server.url}/game`,
    close: server.close,
    takeTraffic,
  });
}

const tags = new WeakMap();

function correctReply(file, range) {
  if (!tags.has(file)) tags.set(file, `"${md5(file).toString("hex")}"`);
  const headers = { etag: tags.get(file) };
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(range) ?? [];
  if (!first) return { status: 200, headers, body: file, start: 0 };
  const start = Number(first);
  const body = file.subarray(start, last ? Number(last) + 1 : undefined);
  headers["content-range"] =
    `bytes ${body.length ? `${start}-${start + body.length - 1}` : "*"}/${file.length}`;
  return { status: body.length ? 206 : 416, headers, body, start };
}

/**
 * One run of a game: it registers `url`, preloads and gets `names` (by default all), and closes.
 * It uses nothing from outside itself, so that it can be sent to a page or another process.
 */
export async function visit({ url, cache, names, download, preload = true, ...options }) {
  const manager = new globalThis.loadout.Manager({ cache });
  const seen = { sums: {}, failed: {}, warnings: [], progress: [] };
  const plain = ({ code, message }) => ({ code, message });
  const onProgress = (progress) => seen.progress.push(progress);
  manager.on("warning", (warning) => seen.warnings.push(plain(warning)));
  try {
    const bundle = await manager.register(url, { ...options, onProgress: download ? undefined : onProgress });
    if (download) await manager.download(bundle.name, { onProgress });
    const wanted = (names ?? bundle.entries().map(({ name }) => name)).map((name) => ({
      type: "bytes",
      name,
    }));
    // The gets below report what failed.
    if (preload) await manager.preload(wanted).catch(() => {});
    for (const { name } of wanted) {
      try {
        const { data } = await manager.get("bytes", name);
        let hash = data.length;
        for (let i = 0; i < data.length; i++) hash = (Math.imul(hash, 31) + data[i]) | 0;
        seen.sums[name] = hash;
      } catch (error) {
        seen.failed[name] = plain(error);
      }
    }
  } catch (error) {
    seen.error = plain(error);
  }
  await manager.close();
  return seen;
}

let cacheCount = 0;

/** Runs functions that use the global `loadout` in this process. */
export const inNode = {
  run: (work, argument) => {
    globalThis.loadout = loadout;
    return work(argument);
  },
  visit: (options) => inNode.run(visit, options),
  newCache: () => tempFolder(),
};

/** The same for a page of the built package, once the suite has started. `game.test` is a name for loopback. */
export function inChromium(flags = []) {
  const player = {
    run: (work, argument) => player.page.evaluate(work, argument),
    visit: (options) => player.run(visit, options),
    newCache: () => `cache-${++cacheCount}`,
  };
  beforeAll(async () => {
    player.site = await buildSite({ headers: { "access-control-allow-origin": "*" } });
    player.browser = await launchChromium(["--host-resolver-rules=MAP game.test 127.0.0.1", ...flags]);
    player.context = await player.browser.newContext();
    player.page = await openPage(player.context, player.site.url);
  });
  return player;
}

/** Declares a suite for Node, and the same for Chromium. */
export function describeEverywhere(title, body) {
  describe(`${title}, in Node`, () => body(inNode));
  describeInChromium(`${title}, in Chromium`, () => body(inChromium()));
}
