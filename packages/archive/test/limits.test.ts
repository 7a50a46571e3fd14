import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { Manager, openBundle } from "@loadout/manager";
import { root, runConfined, tempFolder } from "@loadout/testing";
import { makePng, pngChunk } from "@loadout/testing/media";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { contentsOf, noise, packed, tarHeader, tarOf } from "./archives.ts";

const MiB = 2 ** 20;
const SCRIPT = `
  import { Manager, openBundle } from "${pathToFileURL(join(root, "dist/node/index.js"))}";
  const manager = new Manager({ budget: 16 * 2 ** 20, limits: JSON.parse(process.argv[2]) });
  const work = async () => {
    await manager.register(process.argv[1]);
    for (const { type, name } of manager.list()) await manager.get(type, name);
  };
  const { code, message } = await work().then(() => ({}), (error) => error);
  await manager.close();
  console.log(JSON.stringify({ code, message, peak: process.resourceUsage().maxRSS * 1024 }));`;

/** Loads a bundle in a process with little heap and time, and gives the refusal. */
function refusal(bytes, limits = {}) {
  const path = join(tempFolder({ mod: bytes }), "mod");
  const run = runConfined(SCRIPT, [path, JSON.stringify(limits)], { heapMiB: 128 });
  expect([run.status, run.stderr]).toEqual([0, ""]);
  const { code, message, peak } = JSON.parse(run.stdout);
  expect(peak).toBeLessThan(256 * MiB);
  return `${code}: ${message}`;
}

/** Gzip members can be repeated, so a vast archive takes no time to make. */
const repeated = (bytes, times) => Buffer.concat(Array(times).fill(gzipSync(bytes)));
const zeros = (mebibytes) => repeated(Buffer.alloc(16 * MiB), mebibytes / 16);

function zipStating(size, data) {
  const bytes = Buffer.from(zipSync({ "a.bin": data }));
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

test("a huge declared size", () => {
  expect(refusal(tarHeader({ name: "a", size: 9 * 2 ** 30 }))).toMatch(/^limit.*limits.unpackedBytes/);
  expect(refusal(Buffer.from("0100000000000001000061", "hex"))).toMatch(/^limit.*limits.unpackedBytes/);
  expect(refusal(zipStating(3 * 2 ** 30, Buffer.alloc(9)))).toMatch(/^limit.*limits.resourceBytes/);
  expect(refusal(zipStating(900 * MiB, Buffer.alloc(9)))).toMatch(/stated size is false/);
  expect(refusal(tarHeader({ name: "a", size: 2 ** 30, type: "L" }))).toMatch(/^bad-archive/);
});

test("a small file that inflates enormously", () => {
  const vast = zeros(10_240);
  expect(refusal(vast)).toMatch(/^bad-archive/);
  expect(refusal(Buffer.concat([gzipSync("not an archive"), vast]))).toMatch(/^bad-archive/);
  expect(refusal(Buffer.concat([gzipSync(tarOf([{ name: "a" }])), vast]))).toMatch(/^bad-archive/);
  const entry = (size) => gzipSync(tarHeader({ name: "a", size }));
  expect(refusal(Buffer.concat([entry(10 * 2 ** 30), vast]))).toMatch(/^limit.*limits.unpackedBytes/);
  const many = Buffer.concat(Array(600).fill(Buffer.concat([entry(16 * MiB), zeros(16)])));
  expect(refusal(many, { unpackedBytes: 300 * MiB })).toMatch(/^limit.*limits.unpackedBytes/);
  expect(refusal(zipStating(100_000, Buffer.alloc(32 * MiB)))).toMatch(/^bad-archive/);
});

test("an image whose header claims vast dimensions", () => {
  const png = makePng();
  pngChunk("IHDR", Buffer.from("0000c3500000c3500806000000", "hex")).copy(png, 8);
  expect(refusal(zipSync({ "a.png": png }))).toMatch(/^limit.*limits.resourceBytes/);
});

test("too many entries, folders or letters in names", () => {
  const limits = { files: 20_000 };
  const flood = (entry) => repeated(Buffer.concat(Array(10_000).fill(tarHeader(entry))), 1000);
  expect(refusal(flood({ name: "a" }), limits)).toMatch(/^limit.*limits.files/);
  expect(refusal(flood({ name: "a/", type: "5" }), limits)).toMatch(/^limit.*limits.files/);
  const longName = tarOf([{ name: "L", type: "L", data: "n".repeat(MiB) }, { name: "a" }]).subarray(0, -1024);
  expect(refusal(repeated(longName, 4000), limits)).toMatch(/^limit.*names have over/);
});

test("a manifest that is too large, or that repeats a directive without end", () => {
  const manifest = gzipSync(tarHeader({ name: "manifest", size: 80 * MiB }));
  expect(refusal(Buffer.concat([manifest, zeros(80), gzipSync(Buffer.alloc(1024))]))).toMatch(
    /^limit.*limits.manifestBytes/,
  );
  const data = `${"@description word\n".repeat(300_000)}@nonsense`;
  expect(refusal(tarOf([{ name: "manifest", data }]))).toMatch(/line 300001/);
});

test("a manifest of endless words", () => {
  const withManifest = (data) => tarOf([{ name: "a" }, { name: "manifest", data }]);
  expect(refusal(withManifest(`x: a text${" b".repeat(8 * MiB)}`))).toMatch(
    /line 1: it has over 10000 characters/,
  );
  const lines = Array.from({ length: 2000 }, (_, i) => `x${i}: a text${" b".repeat(4000)}`);
  expect(refusal(withManifest(lines.join("\n")))).toMatch(/too many words/);
});

test("a mod that is gzipped twice is refused once it passes its expansion", async () => {
  const mod = gzipSync(
    Buffer.concat([
      gzipSync(tarHeader({ name: "a", size: 512 * MiB })),
      zeros(512),
      gzipSync(Buffer.alloc(1024)),
    ]),
  );
  const manager = new Manager();
  manager.on("warning", () => {});
  const { skipped } = await manager.registerMods([mod]);
  expect(skipped[0]).toMatchObject({
    reason: "limit",
    message: expect.stringContaining("modLimits.expansion"),
  });
  // What is within the free 64 MiB loads, however well it packs.
  const small = gzipSync(
    Buffer.concat([
      gzipSync(tarHeader({ name: "a", size: 48 * MiB })),
      zeros(48),
      gzipSync(Buffer.alloc(1024)),
    ]),
  );
  expect((await manager.registerMods([small])).skipped).toEqual([]);
  await manager.close();
});

test("a mod's file that alone passes the expansion is refused before it is inflated", async () => {
  const bundle = await openBundle(zipStating(250 * MiB, noise(260_000)), { limits: { expansion: 200 } });
  await expect(bundle.read("a.bin")).rejects.toThrow(/"a.bin", unpacked.*limits.expansion/);
});

test("layers of compression", async () => {
  const thrice = gzipSync(gzipSync(gzipSync(tarOf([{ name: "a" }]))));
  expect(await contentsOf(thrice)).toHaveProperty("a");
  await expect(contentsOf(gzipSync(thrice))).rejects.toThrow(/limits.compressionLayers/);
  expect(await contentsOf(gzipSync(thrice), { limits: { compressionLayers: 4 } })).toHaveProperty("a");
});

test("the limit on files is exact in every format, and folders do not count", async () => {
  const files = { "a/1": "", "b/2": "", "c/3": "" };
  const empty = new Uint8Array();
  const archives = [tempFolder(files), zipSync({ a: { 1: empty }, b: { 2: empty }, c: { 3: empty } })];
  for (const format of ["tar", "tgz", "pp"]) archives.push(await packed(files, format));
  for (const source of archives) {
    expect(Object.keys(await contentsOf(source, { limits: { files: 3 } }))).toHaveLength(3);
    await expect(contentsOf(source, { limits: { files: 2 } })).rejects.toMatchObject({ code: "limit" });
  }
});
