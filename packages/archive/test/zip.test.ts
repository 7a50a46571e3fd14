import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openBundle } from "@loadout/manager";
import { describeIfFound, findProgram, tempFolder } from "@loadout/testing";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { contentsOf, describeWithArchivers, hashesOf, noise, RECIPES, sh } from "./archives.ts";

const FILES = { "a.txt": "hello ".repeat(50), "gfx/b.bin": noise(70_000) };

/** A zip whose names are these bytes, given as Latin-1 text. Each file holds its number. */
function zipNamed(names) {
  const standIns = names.map((name, i) => String.fromCharCode(65 + i).repeat(name.length));
  const bytes = Buffer.from(zipSync(Object.fromEntries(standIns.map((it, i) => [it, Buffer.from(`${i}`)]))));
  for (const [i, standIn] of standIns.entries()) {
    for (const at of [bytes.indexOf(standIn), bytes.lastIndexOf(standIn)])
      bytes.write(names[i], at, "latin1");
  }
  return bytes;
}

describeWithArchivers("a zip", () => {
  const folder = tempFolder(FILES);

  test.each(["zip", "zip64"])("%s loads after other data, or after a split marker", async (kind) => {
    const zip = sh(RECIPES[kind], folder);
    for (const before of [Buffer.from("#!/bin/sh\n"), noise(100_000), Buffer.from("PK\x07\x08")]) {
      expect(await contentsOf(Buffer.concat([before, zip]))).toEqual(hashesOf(FILES));
    }
  });

  test("loads when its offsets count the data before it, as zip -A and zip -s make them", async () => {
    const out = tempFolder({ "a.exe": Buffer.concat([noise(5000), sh(RECIPES.zip, folder)]) });
    sh(`zip -qA ${out}/a.exe; zip -qr -s 1m ${out}/b.zip .`, folder);
    for (const name of ["a.exe", "b.zip"]) expect(await contentsOf(join(out, name))).toEqual(hashesOf(FILES));
  });

  test("that is really split is refused as such, in its first part and in its last", async () => {
    const out = tempFolder();
    sh(`zip -qr -s 64k ${out}/a.zip .`, folder);
    for (const name of ["a.z01", "a.zip"]) {
      await expect(contentsOf(join(out, name))).rejects.toThrow(/one part of a split zip/);
    }
  });

  test("in a tar whose first header is damaged is not taken for the bundle", async () => {
    const tar = sh("tar cf - inner.zip", tempFolder({ "inner.zip": zipNamed(["a.txt"]) }));
    tar[0] ^= 1;
    await expect(contentsOf(tar)).rejects.toMatchObject({ code: "bad-archive" });
  });
});

describeIfFound(findProgram("7zz", "7z"), "install 7zip", "Deflate64", () => {
  // A repeat from over 32 KiB back is what Deflate cannot say.
  const files = { "far.bin": Buffer.concat(Array(9).fill(noise(50_000))), "zeros.bin": Buffer.alloc(3e6) };
  const make = () => {
    const out = join(tempFolder(), "a.zip");
    sh(`${findProgram("7zz", "7z")} a -mm=Deflate64 ${out} .`, tempFolder(files));
    return readFileSync(out);
  };

  test("loads, and its damage is noticed", async () => {
    const bytes = make();
    expect([bytes.readUInt16LE(8), bytes.length < 150_000]).toEqual([9, true]);
    expect(await contentsOf(bytes)).toEqual(hashesOf(files));
    bytes[20_000] ^= 1;
    await expect(contentsOf(bytes)).rejects.toMatchObject({ code: "bad-archive" });
  });
});

test("names in Shift JIS are not split at a second byte of 0x5C, and none vanishes", async () => {
  // Two that end alike after such a byte, and two whose second bytes are one letter in two cases.
  const names = [
    "\x83\x5c\x81\x5b\x83\x68.png",
    "gfx/\x95\x5c",
    "gfx/\x83\x5c.txt",
    "\x83A.png",
    "\x83a.png",
  ];
  const contents = await contentsOf(zipNamed(names));
  expect(Object.keys(contents).map((path) => path.split("/").length)).toEqual([1, 2, 2, 1, 1]);
  expect(Object.values(contents)).toEqual(Object.values(hashesOf({ ...["0", "1", "2", "3", "4"] })));
});

test("a backslash after a Western word still separates", async () => {
  expect(Object.keys(await contentsOf(zipNamed(["caf\x82\\a.png"])))).toEqual(["caf\u00e9/a.png"]);
});

test("a folder that is stored as an empty file is no file", async () => {
  const empty = new Uint8Array();
  const bytes = zipSync({ mod: empty, "mod/gfx": empty, "mod/gfx/a": Buffer.from("a"), "mod/none": empty });
  expect(await contentsOf(bytes)).toEqual(hashesOf({ "mod/gfx/a": "a", "mod/none": "" }));
});

test("verify fails for any flipped bit of a name in the directory", async () => {
  const names = ["música/é.txt", "a\\b.o", "last"];
  const bytes = Buffer.from(zipSync(Object.fromEntries(names.map((name) => [name, Buffer.from("x")]))));
  const verify = async (zip) => (await openBundle(zip)).verify();
  await verify(bytes);
  for (const name of names) {
    const start = bytes.lastIndexOf(name);
    for (let bit = 0; bit < 8 * Buffer.byteLength(name); bit++) {
      const flipped = Buffer.from(bytes);
      flipped[start + (bit >> 3)] ^= 1 << (bit & 7);
      await expect(verify(flipped), `${name}, bit ${bit}`).rejects.toMatchObject({ code: "bad-archive" });
    }
  }
});
