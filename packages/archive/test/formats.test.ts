import { linkSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Manager, openBundle } from "@loadout/manager";
import { serveFolders, tempFolder } from "@loadout/testing";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import {
  contentsOf,
  describeWithArchivers,
  FILES,
  hashesOf,
  noise,
  packed,
  RECIPES,
  sh,
  tarOf,
} from "./archives.ts";

describeWithArchivers("archives that other programs made", () => {
  const folder = tempFolder(FILES);

  test.each(Object.entries(RECIPES))("%s, from every kind of source", async (_, command) => {
    const bytes = sh(command, folder);
    const served = tempFolder({ "misnamed.dat": bytes });
    const server = await serveFolders([served]);
    const sources = [
      bytes,
      new Blob([bytes]),
      new Response(bytes),
      join(served, "misnamed.dat"),
      `${server.url}/misnamed.dat`,
    ];
    try {
      for (const source of sources) expect(await contentsOf(source)).toEqual(hashesOf(FILES));
    } finally {
      await server.close();
    }
  });

  test("v7 tar", async () => {
    const files = { "a/b.txt": "b" };
    expect(await contentsOf(sh("tar --format=v7 -cf - a", tempFolder(files)))).toEqual(hashesOf(files));
  });

  test.each(["gzip", "bzip2", "xz"])("a pixl-pack inside %s", async (program) => {
    expect(await contentsOf(sh(program, folder, await packed(FILES, "pp")))).toEqual(hashesOf(FILES));
  });

  test.each(["tar cf - .", "zip -qry - . | cat", "folder"])("links, through %s", async (command) => {
    const outer = tempFolder({ "secret.txt": "secret", "mod/a/real.txt": "real" });
    const mod = join(outer, "mod");
    linkSync(join(mod, "a/real.txt"), join(mod, "hard.txt"));
    const links = {
      "soft.txt": "a/real.txt",
      "a/chain.txt": "../soft.txt",
      "up.txt": "../secret.txt",
      "root.txt": join(outer, "secret.txt"),
      out: "..",
      loop: "loop",
    };
    for (const [path, target] of Object.entries(links)) symlinkSync(target, join(mod, path));
    const warnings = [];
    const found = await contentsOf(command === "folder" ? mod : sh(command, mod), {
      onWarning: ({ message }) => warnings.push(message),
    });
    expect(found).toEqual(
      hashesOf({ "a/real.txt": "real", "hard.txt": "real", "soft.txt": "real", "a/chain.txt": "real" }),
    );
    expect(warnings).toEqual(Array(4).fill(expect.stringContaining("is left out")));
  });

  test.each([
    ["zip -qr -P secret - . | cat", /encrypted zip.*without a password/],
    ["zip -qr -Z bzip2 - . | cat", /with bzip2.*ordinary Deflate/],
    ["tar cf - . | xz --check=sha256", /SHA-256.*default settings/],
    ["tar cf - . | xz --x86 --lzma2", /a filter.*default settings/],
    ["tar cf - . | xz --lzma2=dict=128MiB,mf=hc4", /dictionary.*default settings/],
    ["printf 'Rar!\\032\\007\\001\\000'", /RAR.*zip the folder/],
    ["printf '7z\\274\\257\\047\\034\\000\\004'", /7z.*zip the folder/],
  ])("%s is refused with advice", async (command, message) => {
    await expect(contentsOf(sh(command, folder))).rejects.toMatchObject({
      code: "unsupported",
      message: expect.stringMatching(message),
    });
  });

  test("bad xz files do not disturb good ones that are opened beside them", async () => {
    const [good, bad] = [sh("tar cJf - .", folder), sh("xz", folder, noise(70_000))];
    const results = await Promise.allSettled(
      [bad, good, bad, bad, good, good].map((bytes) => contentsOf(bytes)),
    );
    const whole = hashesOf(FILES);
    expect(results.map(({ value, reason }) => value ?? reason.code)).toEqual([
      "bad-archive",
      whole,
      "bad-archive",
      "bad-archive",
      whole,
      whole,
    ]);
  });

  test("an archive past its share of the budget spills, and still reads", async () => {
    const manager = new Manager({ budget: 2 ** 20 });
    const bundle = await manager.register(sh("tar czf - .", folder));
    expect(manager.stats().archives).toBe(0);
    expect(Buffer.from(await bundle.read("snd/foot step.bin")).equals(FILES["snd/Foot Step.bin"])).toBe(true);
    await manager.close();
  });
});

describe("tar", () => {
  test("the later of two entries counts, be the earlier a file or a link", async () => {
    const entries = [
      { name: "a", data: "old" },
      { name: "b", type: "2", link: "a" },
      { name: "a", data: "new" },
      { name: "b", data: "own" },
    ];
    expect(await contentsOf(tarOf(entries))).toEqual(hashesOf({ a: "new", b: "own" }));
  });

  test("an entry of an unknown type is a file, and a pipe is left out with a warning", async () => {
    const warnings = [];
    const bytes = tarOf([
      { name: "a", type: "Z", data: "z" },
      { name: "pipe", type: "6" },
    ]);
    expect(await contentsOf(bytes, { onWarning: ({ message }) => warnings.push(message) })).toEqual(
      hashesOf({ a: "z" }),
    );
    expect(warnings).toEqual([expect.stringContaining('"pipe" is left out')]);
  });

  test("an empty tar opens, but a download that is still zeros does not", async () => {
    expect(await contentsOf(Buffer.alloc(10_240))).toEqual({});
    await expect(contentsOf(Buffer.alloc(500_000))).rejects.toThrow(/unfinished download/);
  });

  test("entries after the end marker are not dropped in silence", async () => {
    const joined = Buffer.concat([tarOf([{ name: "a" }]), tarOf([{ name: "b" }])]);
    await expect(contentsOf(joined)).rejects.toThrow(/two tar archives were joined/);
  });
});

describe("zip", () => {
  test("a name in the old Windows code page resolves", async () => {
    const bytes = Buffer.from(zipSync({ "cafX.txt": Buffer.from("x") }));
    for (const at of [bytes.indexOf("cafX"), bytes.lastIndexOf("cafX")]) bytes[at + 3] = 0x82;
    expect(await contentsOf(bytes)).toEqual(hashesOf({ "café.txt": "x" }));
  });

  test("a folder that only its attributes mark is no file", async () => {
    const bytes = zipSync({ snd: [new Uint8Array(), { attrs: 0x10 }], "snd/a": Buffer.from("a") });
    expect(await contentsOf(bytes)).toEqual(hashesOf({ "snd/a": "a" }));
  });

  test("a damaged name is noticed", async () => {
    const bytes = Buffer.from(zipSync({ "sword.txt": Buffer.from("x") }));
    bytes[bytes.lastIndexOf("sword")] ^= 1;
    await expect(contentsOf(bytes)).rejects.toThrow(/another name/);
  });
});

test("only a file named .pp may be empty", async () => {
  const folder = tempFolder({ "a.pp": "", "a.zip": "", "a.pp.xz": "", "a.pp.gz": gzipSync("") });
  for (const name of ["a.pp", "a.pp.gz"]) expect(await contentsOf(join(folder, name))).toEqual({});
  for (const name of ["a.zip", "a.pp.xz"])
    await expect(contentsOf(join(folder, name))).rejects.toThrow(/cut short: it is empty/);
});

test.each(["tar", "pp", "zip", "tgz"])("a .%s is read by range", async (format) => {
  const blob = new Blob([
    await packed({ "a.bin": noise(4e6), "b.txt": "b", "c.bin": noise(4e6, "c") }, format),
  ]);
  let read = 0;
  blob.slice = (start, end) => {
    read += end - start;
    return Blob.prototype.slice.call(blob, start, end);
  };
  const bundle = await openBundle(blob);
  expect(await bundle.read("b.txt")).toEqual(Uint8Array.of(98));
  expect(read).toBeGreaterThan(0);
  expect(read).toBeLessThan(100_000);
});
