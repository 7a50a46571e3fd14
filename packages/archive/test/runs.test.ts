// A reader that goes through a seekable bundle in order has its blocks inflated ahead, many at a time.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openBundle } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { tempFolder } from "@loadout/testing";
import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { SourceBlocks } from "../src/formats/seekable-blocks.ts";
import { noise } from "./archives.ts";

const pool = Buffer.from(noise(3e6));
const files = Array.from({ length: 600 }, (_, i) => ({
  path: `${1000 + i}.bin`,
  data:
    i % 3 === 0
      ? pool.subarray(4000 * i, 4000 * i + (i % 200 === 0 ? 400_000 : 3000 + i))
      : Buffer.alloc(i % 50 === 1 ? 40_000 : 5000, `file ${i}`),
}));
let bytes = Buffer.alloc(0);

beforeAll(async () => {
  const path = join(tempFolder(), "a.tgz");
  await pack(files, path);
  bytes = readFileSync(path);
});
afterEach(() => vi.restoreAllMocks());

/** Gives the paths that could not be read, and the inflated size of each read. */
async function readEach(source, wanted) {
  const reads = vi.spyOn(SourceBlocks.prototype, "read").mockClear();
  const bundle = await openBundle(source);
  const failed = [];
  for (const { path, data } of wanted) {
    await bundle.read(path).then(
      (found) => expect(data.equals(found) && found.buffer.byteLength === data.length, path).toBe(true),
      ({ code }) => failed.push(`${path} ${code}`),
    );
  }
  await bundle.close();
  return { failed, sizes: reads.mock.calls.map(([{ size }]) => size) };
}

test("reading in order takes few reads, and inflates each block once", async () => {
  const { failed, sizes } = await readEach(bytes, files);
  const backwards = await readEach(bytes, files.toReversed());
  expect([failed, backwards.failed]).toEqual([[], []]);
  expect(sizes.length).toBeLessThan(40);
  expect(sizes.reduce((a, b) => a + b)).toBeLessThanOrEqual(bytes.readUInt32LE(bytes.length - 4));
});

test("scattered reads inflate nothing ahead", async () => {
  const wanted = files.filter((_, i) => i % 30 === 5);
  expect((await readEach(bytes, wanted)).sizes).toHaveLength(wanted.length);
});

test("damage costs only the files of its own block", async () => {
  const damaged = Buffer.from(bytes);
  damaged[damaged.lastIndexOf(files[597].data.subarray(600, 700))] ^= 1;
  const { failed } = await readEach(damaged, files);
  expect(failed).toContain("1597.bin bad-archive");
  expect(failed.length).toBeLessThan(20);
});
