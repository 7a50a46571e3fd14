import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { openBundle } from "@loadout/manager";
import { pack } from "@loadout/pack";
import { describeIfFound, findProgram, root, tempFolder } from "@loadout/testing";

export const cli = join(root, "dist/node/cli.js");

export function describeWithArchivers(title, body) {
  const programs = ["tar", "gzip", "zip", "unzip", "xz", "bzip2"];
  const found = programs.every((name) => findProgram(name));
  describeIfFound(found, `install ${programs.join(", ")}`, title, body);
}

/** Runs a shell command and gives its output. */
export function sh(command, cwd, input) {
  const env = { ...process.env, LC_ALL: "C.UTF-8" };
  return execFileSync("sh", ["-ec", command], { cwd, input, env, maxBuffer: 2 ** 30, stdio: "pipe" });
}

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** Bytes that do not compress, and are the same in every run. */
export const noise = (length, seed = "") =>
  createHash("shake256", { outputLength: length }).update(seed).digest();

export const hashesOf = (files) =>
  Object.fromEntries(Object.entries(files).map(([path, data]) => [path, sha256(data)]));

/** The hash of each file of a bundle, by path. */
export async function contentsOf(source, options = {}) {
  const bundle = await openBundle(source, { onWarning() {}, ...options });
  try {
    const hashes = [];
    for (const { path } of bundle.files()) hashes.push([path, sha256(await bundle.read(path))]);
    return Object.fromEntries(hashes);
  } finally {
    await bundle.close();
  }
}

export const entriesOf = (files) => Object.entries(files).map(([path, data]) => ({ path, data }));

/** The bytes that `pack` writes. */
export async function packed(files, format) {
  const path = join(tempFolder(), `a.${format}`);
  await pack(entriesOf(files), path);
  return readFileSync(path);
}

/** A tar of entries that no folder could hold. */
export function tarOf(entries) {
  const blocks = entries.flatMap(({ data = "", ...fields }) => {
    const bytes = Buffer.from(data);
    return [tarHeader({ size: bytes.length, ...fields }), bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(1024)]);
}

export function tarHeader({ name, size = 0, type = "0", link = "" }) {
  const header = Buffer.alloc(512);
  header.write(name);
  header.write(size.toString(8).padStart(12, "0"), 124);
  header.write(type, 156);
  header.write(link, 157);
  header.write("ustar\x0000", 257);
  return withChecksum(header);
}

export function withChecksum(header) {
  const sum = header.fill(32, 148, 156).reduce((total, byte) => total + byte, 0);
  header.write(`${sum.toString(8).padStart(6, "0")}\0`, 148);
  return header;
}

/** Shell commands that archive the current folder to standard output. */
const throughFile = (command) => `out=$(mktemp -d); ${command}; cat "$out/a.zip"; rm -r "$out"`;
const inTwo = (compress, between = "true") =>
  `tar cf - . | head -c 700 | ${compress}; ${between}; tar cf - . | tail -c +701 | ${compress}`;
export const RECIPES = {
  "GNU tar": "tar --format=gnu -cf - .",
  "pax tar": "tar --format=pax -cf - .",
  "pax tar with a global header": "tar --format=pax --pax-option=comment=hello -cf - .",
  "ustar tar": "tar --format=ustar -cf - .",
  "tar with a label": "tar --label=backup -cf - .",
  "incremental tar": "tar --incremental -cf - .",
  "tar with 1 MiB records": "tar -b 2048 -czf - .",
  "tar.gz": "tar czf - .",
  "tar.bz2": "tar cjf - .",
  "tar.xz": "tar cJf - .",
  "gzip twice": "tar czf - . | gzip",
  "xz in xz": "tar cJf - . | xz",
  "gzip in bzip2 in xz": "tar czf - . | bzip2 | xz",
  "gzip of two members": inTwo("gzip"),
  "gzip with empty members": `${inTwo("gzip", "gzip </dev/null")}; gzip </dev/null`,
  "gzip with trailing zeros": "tar czf - .; head -c 3000000 /dev/zero",
  "bzip2 of two streams": inTwo("bzip2"),
  "bzip2 of many blocks": "tar cf - . | bzip2 -1",
  "xz of two streams": inTwo("xz"),
  "xz with padding": `${inTwo("xz", "head -c 8 /dev/zero")}; head -c 4096 /dev/zero`,
  "xz of many blocks": "tar cf - . | xz -T2 --block-size=50000 --check=crc32",
  zip: throughFile('zip -qr "$out/a.zip" .'),
  "stored zip": throughFile('zip -qr0 "$out/a.zip" .'),
  zip64: throughFile('zip -qr -fz "$out/a.zip" .'),
  "zip with data descriptors": "zip -qr - . | cat",
  "zip with a comment": throughFile('zip -qr "$out/a.zip" .; seq 2000 | zip -qz "$out/a.zip"'),
  "gzipped zip": "zip -qr - . | gzip",
};

export const FILES = {
  "a.txt": "hello\n",
  "empty.bin": "",
  "snd/Foot Step.bin": noise(300_000),
  "música/日本語.txt": "text ".repeat(400_000),
  [`${"long-folder/".repeat(10)}${"n".repeat(90)}.txt`]: "long",
};
