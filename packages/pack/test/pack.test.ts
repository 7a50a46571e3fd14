import { lstatSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { pack, unpack } from "@loadout/pack";
import { tempFolder } from "@loadout/testing";
import fc from "fast-check";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import {
  contentsOf,
  describeWithArchivers,
  FILES,
  hashesOf,
  noise,
  packed,
  sh,
  tarOf,
} from "../../archive/test/archives.ts";

const FORMATS = ["tgz", "tar", "zip", "pp"];
// Large enough to be compressed in several pieces.
const LARGE = { ...FILES, "big.bin": noise(5e6) };

describeWithArchivers("what pack writes", () => {
  test.each([
    ["a.tgz", "gzip -t a.tgz; tar xzf a.tgz -C out"],
    ["a.tar", "tar xf a.tar -C out"],
    ["a.zip", "unzip -tq a.zip; unzip -q a.zip -d out"],
  ])("%s is accepted by: %s", async (name, command) => {
    const folder = tempFolder();
    await pack(tempFolder(LARGE), join(folder, name));
    expect(sh(`mkdir out; (${command}) 2>&1 >/dev/null`, folder).toString()).toBe("");
    expect(await contentsOf(join(folder, "out"))).toEqual(hashesOf(LARGE));
  });

  test("a zip of over 65,535 files is accepted by unzip", async () => {
    const folder = tempFolder();
    const entries = Array.from({ length: 66_000 }, (_, i) => ({ path: `${i}`, data: "" }));
    await pack(entries, join(folder, "a.zip"));
    expect(sh("unzip -tq a.zip >/dev/null; unzip -Z1 a.zip | wc -l", folder).toString().trim()).toBe("66000");
    expect(Object.keys(await contentsOf(join(folder, "a.zip")))).toHaveLength(66_000);
  });
});

describe.each(FORMATS)("pack as .%s", (format) => {
  test("gives the same bytes for the same files, whatever their dates and the order of their making", async () => {
    const [first, second] = [
      tempFolder(LARGE),
      tempFolder(Object.fromEntries(Object.entries(LARGE).reverse())),
    ];
    utimesSync(join(second, "a.txt"), 1, 1);
    const outputs = [first, second].map((folder) => join(folder, `out.${format}`));
    const result = await pack(first, outputs[0]);
    await pack(second, outputs[1]);
    // The earlier output lies in the folder now, and is not packed.
    expect(await pack(second, outputs[1])).toEqual(result);
    expect(readFileSync(outputs[0]).equals(readFileSync(outputs[1]))).toBe(true);
    expect(await contentsOf(outputs[0], { integrity: result.integrity })).toEqual(hashesOf(LARGE));
  });

  test("leaves an earlier output intact, and nothing else, when it fails", async () => {
    const folder = tempFolder({ [`a.${format}`]: "earlier" });
    const output = join(folder, `a.${format}`);
    const input = tempFolder(LARGE);
    const stop = new AbortController();
    await expect(pack(tempFolder({ manifest: "a: gone.txt text" }), output)).rejects.toMatchObject({
      code: "bad-manifest",
    });
    await expect(pack([{ path: "../a", data: "" }], output)).rejects.toThrow(/leads outside/);
    await expect(
      pack(input, output, { signal: stop.signal, onProgress: ({ loaded }) => loaded > 2e6 && stop.abort() }),
    ).rejects.toThrow(/aborted/);
    const onProgress = () => writeFileSync(join(input, "snd/Foot Step.bin"), "");
    await expect(pack(input, output, { onProgress })).rejects.toMatchObject({ code: "changed" });
    expect([readdirSync(folder), readFileSync(output, "utf8")]).toEqual([[`a.${format}`], "earlier"]);
  });

  test("and read again gives any files back", async () => {
    const part = fc.stringMatching(/^[a-z0-9 é日#%=-]{1,30}$/).map((text) => `f${text}`);
    const path = fc.array(part, { minLength: 1, maxLength: 5 }).map((parts) => `${parts.join("/")}.bin`);
    const data = fc.constantFrom(0, 1, 511, 512, 513, 32_767, 32_768).map((size) => noise(size, `${size}`));
    const check = async (files) => {
      expect(await contentsOf(await packed(files, format))).toEqual(hashesOf(files));
    };
    await fc.assert(fc.asyncProperty(fc.dictionary(path, data, { minKeys: 1 }), check), {
      seed: 3,
      numRuns: 30,
    });
  });
});

test("an object in place of a list of entries is refused", async () => {
  await expect(pack({ "a.txt": "a" }, join(tempFolder(), "a.tgz"))).rejects.toThrow(/list of \{ path, data/);
});

test("a pixl-pack refuses what it cannot hold", async () => {
  await expect(packed({ ["é".repeat(128)]: "" }, "pp")).rejects.toThrow(/over 255 bytes/);
  const many = Object.fromEntries(Array.from({ length: 65_536 }, (_, i) => [i, ""]));
  await expect(packed(many, "pp")).rejects.toThrow(/only 65535/);
});

test("adding a file to a seekable bundle changes at most three blocks", async () => {
  const blockHashes = async (files) => {
    const sorted = Object.fromEntries(Object.entries(files).sort(([a], [b]) => (a < b ? -1 : 1)));
    const index = gunzipSync(await packed(sorted, "tgz")).subarray(512);
    const [blocks, count] = [index.readUInt32LE(4), index.readUInt32LE(8)];
    const at = 12 + 12 * (blocks + count);
    return Array.from({ length: blocks }, (_, i) => index.toString("hex", at + 32 * i, at + 32 * i + 32));
  };
  const files = Object.fromEntries(
    Array.from({ length: 200 }, (_, i) => [`d/${i}.bin`, Buffer.alloc(i % 9 ? i * 40 : 50_000, i)]),
  );
  const before = new Set(await blockHashes(files));
  expect(before.size).toBeGreaterThan(30);
  const changed = [];
  for (let i = 0; i < 40; i++) {
    const added = { [i === 0 ? "a" : i === 1 ? "z" : `d/${i * 5}-new`]: noise(i * 1000) };
    changed.push((await blockHashes({ ...files, ...added })).filter((hash) => !before.has(hash)).length);
  }
  expect(Math.max(...changed)).toBeLessThanOrEqual(3);
});

describe("unpack", () => {
  test.each(FORMATS)("writes the files of a .%s", async (format) => {
    const folder = join(tempFolder(), "new/out");
    expect(await unpack(await packed(FILES, format), folder)).toBe(5);
    expect(await contentsOf(folder)).toEqual(hashesOf(FILES));
  });

  test.each(["../up.txt", "a/../../up.txt", "..\\up.txt", "ABSOLUTE", "C:\\up.txt"])(
    "refuses the path %s",
    async (given) => {
      const outer = tempFolder();
      const name = given.replace("ABSOLUTE", join(outer, "up.txt"));
      for (const bytes of [tarOf([{ name: "ok" }, { name }]), zipSync({ [name]: new Uint8Array() })]) {
        await expect(unpack(bytes, join(outer, "out"))).rejects.toThrow(/leads outside the bundle/);
        await expect(contentsOf(bytes)).rejects.toThrow(/leads outside the bundle/);
      }
      expect(readdirSync(outer)).toEqual([]);
    },
  );

  test("makes no link to write through, and refuses a hard link to the outside", async () => {
    const outer = tempFolder();
    const bytes = tarOf([
      { name: "door", type: "2", link: ".." },
      { name: "door/a.txt", data: "a" },
    ]);
    await unpack(bytes, join(outer, "out"), { onWarning() {} });
    expect([readdirSync(outer), lstatSync(join(outer, "out/door")).isDirectory()]).toEqual([["out"], true]);
    await expect(unpack(tarOf([{ name: "a", type: "1", link: "../b" }]), outer)).rejects.toThrow(
      /outside the archive/,
    );
  });

  test("follows no link that is there already", async () => {
    const outer = tempFolder({ "keep.txt": "keep", "out/x": "" });
    const out = join(outer, "out");
    symlinkSync("..", join(out, "door"));
    symlinkSync("../keep.txt", join(out, "a.txt"));
    await expect(unpack(tarOf([{ name: "door/keep.txt" }]), out, { overwrite: true })).rejects.toThrow(
      /in the way/,
    );
    await unpack(tarOf([{ name: "a.txt", data: "new" }]), out, { overwrite: true });
    expect(["keep.txt", "out/a.txt"].map((path) => readFileSync(join(outer, path), "utf8"))).toEqual([
      "keep",
      "new",
    ]);
  });

  test("overwrites nothing unless told to", async () => {
    const folder = tempFolder({ b: "mine" });
    const bytes = await packed({ a: "a", b: "b" }, "zip");
    await expect(unpack(bytes, folder)).rejects.toMatchObject({ code: "conflict" });
    expect(await contentsOf(folder)).toEqual(hashesOf({ b: "mine" }));
    await unpack(bytes, folder, { overwrite: true });
    expect(await contentsOf(folder)).toEqual(hashesOf({ a: "a", b: "b" }));
  });

  test("takes back what it added when it meets damage", async () => {
    const folder = tempFolder({ "a/mine": "" });
    const bytes = await packed({ "a/1": "1", "b/c/2": "2", z: noise(9000) }, "zip");
    bytes[5000] ^= 1;
    await expect(unpack(bytes, folder)).rejects.toMatchObject({ code: "bad-archive" });
    expect(readdirSync(folder, { recursive: true })).toEqual(["a", join("a", "mine")]);
  });
});
