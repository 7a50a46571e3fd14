import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { constants, crc32, deflateRawSync, gunzipSync, gzipSync } from "node:zlib";
import { LoadoutError, Manager } from "@loadout/manager";
import { tempFolder } from "@loadout/testing";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import {
  contentsOf,
  describeWithArchivers,
  hashesOf,
  noise,
  packed,
  RECIPES,
  sh,
  tarOf,
  withChecksum,
} from "./archives.ts";

const SMALL = { "a.txt": "hello ".repeat(30), "é/b.bin": noise(200), empty: "" };
const FOREIGN = [
  "GNU tar",
  "pax tar",
  "tar.gz",
  "tar.bz2",
  "tar.xz",
  "gzip of two members",
  "bzip2 of two streams",
  "xz of two streams",
  "zip",
  "zip64",
  "zip with data descriptors",
];
const OURS = ["tar", "pp", "zip", "tgz"].map((format) => `.${format}`);
const make = (kind, files = SMALL) =>
  kind in RECIPES ? sh(RECIPES[kind], tempFolder(files)) : packed(files, kind.slice(1));
const runs = Number(process.env.FUZZ_RUNS ?? 400);

/** The files, or the error. `io` would mean that a fault of ours was caught and wrapped. */
const outcome = (bytes) =>
  contentsOf(bytes).catch((error) => {
    if (!(error instanceof LoadoutError) || error.code === "io") throw error;
    return error;
  });

/** Where bytes are overwritten, and with what. Counts and sizes go wrong at their extremes. */
const edits = fc.array(
  fc.tuple(
    fc.noBias(fc.nat()),
    fc.oneof(
      fc.uint8Array({ minLength: 1, maxLength: 2 }),
      fc.constantFrom([0, 0, 0, 0], [255, 255, 255, 255], [255, 255], [128], [45], [55, 55, 55]),
    ),
  ),
  { minLength: 1, maxLength: 3 },
);

function edited(bytes, changes) {
  const copy = Buffer.from(bytes);
  for (const [at, values] of changes) Buffer.from(values).copy(copy, at % copy.length);
  return copy;
}

const fuzz = (check) => fc.assert(fc.asyncProperty(edits, check), { seed: 4, numRuns: runs });

describeWithArchivers("a damaged archive", () => {
  test.each([...FOREIGN, ...OURS])("%s, cut at any byte, is said to be cut", async (kind) => {
    const bytes = await make(kind);
    // What follows a tar's end marker is padding.
    const needed = /tar$/.test(kind)
      ? Math.ceil((bytes.findLastIndex(Boolean) + 1) / 512) * 512 + 1024
      : bytes.length;
    for (let length = 0; length < needed; length++) {
      expect((await outcome(bytes.subarray(0, length))).message, `at ${length}`).toMatch(/cut short/);
    }
    expect(await outcome(bytes.subarray(0, needed))).toEqual(hashesOf(SMALL));
  });

  test("an xz file that is cut where it happens to end as a whole one does is said to be cut", async () => {
    const start = (await make("tar.xz")).subarray(0, 100);
    expect((await outcome(Buffer.concat([start, Buffer.from("YZ")]))).message).toMatch(/cut short/);
  });

  test("a zip that is cut right after a zip inside it is not taken for that one", async () => {
    const inner = await make("zip");
    const outer = await make("stored zip", { "inner.zip": inner });
    expect((await outcome(outer.subarray(0, outer.indexOf(inner) + inner.length))).message).toMatch(
      /cut short/,
    );
  });

  test.each(["tar.gz", "tar.bz2", "tar.xz", "xz of two streams", ".tgz"])(
    "%s gives the right files or an error",
    async (kind) => {
      const bytes = await make(kind);
      await fuzz(async (changes) => {
        const result = await outcome(edited(bytes, changes));
        if (!(result instanceof Error)) expect(result).toEqual(hashesOf(SMALL));
      });
    },
  );

  test.each(["zip", "zip64", "zip with data descriptors", ".zip"])(
    "%s gives right bytes or an error",
    async (kind) => {
      const bytes = await make(kind);
      await fuzz(async (changes) => {
        const result = await outcome(edited(bytes, changes));
        if (result instanceof Error) return;
        for (const hash of Object.values(result)) expect(Object.values(hashesOf(SMALL))).toContain(hash);
      });
    },
  );

  test("a wrong CRC in gzip's trailer is an error", async () => {
    const bytes = await make("tar.gz");
    bytes[bytes.length - 6] ^= 1;
    expect((await outcome(bytes)).message).toMatch(/CRC is wrong/);
  });

  test("a wrong check in an xz block is an error", async () => {
    const bytes = await make("tar.xz");
    const indexSize = (bytes.readUInt32LE(bytes.length - 8) + 1) * 4;
    bytes[bytes.length - 12 - indexSize - 1] ^= 1;
    expect((await outcome(bytes)).message).toMatch(/CRC is wrong/);
  });

  test.runIf(existsSync("/proc/self/fd"))(
    "leaves the manager as it was, with no handle or temporary file",
    async () => {
      const large = { "a.bin": noise(400_000), "b.txt": "b" };
      const bad = {
        unknown: noise(5000),
        manifest: gzipSync(
          tarOf([
            { name: "manifest", data: "a: gone.txt text" },
            { name: "big", data: noise(400_000) },
          ]),
        ),
      };
      for (const kind of [...FOREIGN, ...OURS]) {
        const bytes = await make(kind, large);
        bad[kind] = bytes.subarray(0, bytes.length * 0.9);
      }
      const [folder, temporary] = [tempFolder(bad), tempFolder()];
      const good = tempFolder({ "good.tgz": await make("tar.gz", large) });
      vi.stubEnv("TMPDIR", temporary);
      const handles = () => readdirSync("/proc/self/fd").length;
      const before = handles();
      const manager = new Manager({ budget: 100_000 });
      await manager.register(join(good, "good.tgz"));
      expect(handles()).toBe(before + 1);
      for (const name of Object.keys(bad)) {
        await expect(manager.register(join(folder, name), { priority: 1 })).rejects.toBeInstanceOf(
          LoadoutError,
        );
        expect([handles(), manager.stats().used, manager.bundles().length], name).toEqual([before + 1, 0, 1]);
      }
      await manager.close();
      vi.unstubAllEnvs();
      expect([handles(), readdirSync(temporary)]).toEqual([before, []]);
    },
  );
});

// These formats have no checksum that the edits could not match, so any files may be the right ones.
describe("a parser behind no checksum gives files or a LoadoutError", () => {
  test("tar", async () => {
    const blocks = [
      { name: "g", type: "g", data: "13 comment=x\n" },
      { name: "x", type: "x", data: "13 path=é/b\n9 size=3\n" },
      { name: "short", data: "abc" },
      { name: "L", type: "L", data: "long/name\0" },
      { name: "hard", type: "1", link: "é/b" },
      { name: "soft", type: "2", link: "long/name" },
      { name: "dir/", type: "5" },
    ];
    const bytes = tarOf(blocks);
    expect(await outcome(bytes)).toEqual(hashesOf({ "é/b": "abc", "long/name": "abc", soft: "abc" }));
    const fields = [...bytes.keys()].filter((at) => bytes[at] !== 0);
    await fuzz(async (changes) => {
      const copy = edited(
        bytes,
        changes.map(([at, values]) => [fields[at % fields.length], values]),
      );
      for (let at = 0; at < copy.length; at += 512)
        if (copy[at + 257] === 0x75) withChecksum(copy.subarray(at, at + 512));
      await outcome(copy);
    });
  });

  test("pixl-pack", async () => {
    const bytes = await packed({ a: "1", "b/c": "22", d: "" }, "pp");
    await fuzz(async (changes) => void (await outcome(edited(bytes, changes))));
  });

  test("the index of a seekable bundle", async () => {
    const bytes = await packed(SMALL, "tgz");
    const [length, size, indexSize] = [20, 24, 32].map((at) => bytes.readUInt32LE(at));
    const withIndex = (changes) => {
      const entry = gunzipSync(bytes).subarray(0, size);
      edited(entry.subarray(512, 512 + indexSize), changes).copy(entry, 512);
      const deflated = deflateRawSync(entry, { finishFlush: constants.Z_FULL_FLUSH });
      const header = Buffer.from(bytes.subarray(0, 72));
      header.writeUInt32LE(deflated.length, 20);
      header.writeUInt32LE(crc32(entry), 28);
      return Buffer.concat([header, deflated, bytes.subarray(72 + length)]);
    };
    expect(await outcome(withIndex([]))).toEqual(hashesOf(SMALL));
    await fuzz(async (changes) => void (await outcome(withIndex(changes))));
  });

  test("anything after a magic number", async () => {
    const magic = fc.constantFrom(
      "",
      "\x01\0",
      "\x02\0",
      "PK\x03\x04",
      "PK\x05\x06",
      "\x1f\x8b\x08",
      "BZh91AY&SY",
      "\xfd7zXZ\0",
    );
    const check = async (start, rest) =>
      void (await outcome(Buffer.concat([Buffer.from(start, "latin1"), rest])));
    await fc.assert(fc.asyncProperty(magic, fc.uint8Array({ maxLength: 600, size: "max" }), check), {
      seed: 4,
      numRuns: runs,
    });
  });
});
