import { spawnSync } from "node:child_process";
import { chmodSync, renameSync, rmSync, statSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { Manager, openBundle } from "@loadout/manager";
import { root, tempFolder } from "@loadout/testing";
import { zipSync } from "fflate";
import { expect, onTestFinished, test, vi } from "vitest";
import { noise, packed, tarOf } from "./archives.ts";

/** Runs a program that has `Manager`, `openBundle`, `fs` and `folder` with 256 descriptors, and gives what it prints. */
function withFewDescriptors(folder, program) {
  const script = `
    import fs from "node:fs";
    import { Manager, openBundle } from "${pathToFileURL(join(root, "dist/node/index.js"))}";
    const folder = ${JSON.stringify(folder)};
    ${program}`;
  const command = 'ulimit -n 256 && exec "$0" --input-type=module -e "$1"';
  const run = spawnSync("sh", ["-c", command, process.execPath, script], {
    encoding: "utf8",
    timeout: 100_000,
  });
  expect([run.status, run.stderr]).toEqual([0, ""]);
  return JSON.parse(run.stdout);
}

async function opened(path) {
  const bundle = await openBundle(path);
  onTestFinished(() => bundle.close());
  return bundle;
}

test("5,000 mods work with 256 descriptors, also when those that are unpacked spill", () => {
  const mods = Array.from({ length: 5000 }, (_, i) => {
    const [name, data] = [`${i}.txt`, Buffer.from(`text ${i}`)];
    const tar = tarOf([{ name, data }]);
    if (i % 10 === 0) return [`${i}.tgz`, gzipSync(tar)];
    return i % 2 ? [`${i}.zip`, zipSync({ [name]: data }, { level: 0 })] : [`${i}.tar`, tar];
  });
  const program = `
    const manager = new Manager({ budget: 100_000 });
    const { skipped } = await manager.registerMods(folder);
    const isRight = async (_, i) => Buffer.from(await manager.read(i + ".txt")).toString() === "text " + i;
    const right = (await Promise.all(Array.from({ length: 5000 }, isRight))).filter(Boolean).length;
    console.log(JSON.stringify({ skipped: skipped.slice(0, 3), right }));
    await manager.close();`;
  expect(withFewDescriptors(tempFolder(Object.fromEntries(mods)), program)).toEqual({
    skipped: [],
    right: 5000,
  });
});

test("running out of descriptors is no damage, and is not remembered", async () => {
  const files = { "a.txt": "a" };
  const bundles = { "a.tar.gz": gzipSync(await packed(files, "tar")) };
  for (const format of ["tgz", "zip", "tar"]) bundles[`a.${format}`] = await packed(files, format);
  const program = `
    const attempt = (name) => openBundle(folder + "/" + name).then(
      (bundle) => bundle.read("a.txt").finally(bundle.close)).then(() => "read", ({ code }) => code);
    const attemptAll = async () => {
      const results = new Set();
      for (const name of fs.readdirSync(folder)) results.add(await attempt(name));
      return [...results];
    };
    const names = fs.readdirSync(folder);
    fs.readdirSync = () => names;
    const taken = [];
    try {
      for (;;) taken.push(fs.openSync(process.execPath));
    } catch {}
    const withNone = await attemptAll();
    // Enough for a bundle, but not for the code that reads its format.
    fs.closeSync(taken.pop());
    const withOne = await attemptAll();
    taken.forEach((fd) => fs.closeSync(fd));
    console.log(JSON.stringify([withNone, withOne.sort(), await attemptAll()]));`;
  expect(withFewDescriptors(tempFolder(bundles), program)).toEqual([["io"], ["io", "read"], ["read"]]);
});

test.each(["zip", "tgz"])("running out of memory while a .%s inflates is no damage", async (format) => {
  const bundle = await opened(await packed({ "a.txt": "text ".repeat(20_000) }, format));
  const allocate = Buffer.allocUnsafe;
  const failing = vi.spyOn(Buffer, "allocUnsafe").mockImplementation((size) => {
    if (size >= 100_000) throw new RangeError("Array buffer allocation failed");
    return allocate(size);
  });
  const error = await bundle.read("a.txt").catch((thrown) => thrown);
  failing.mockRestore();
  expect(error.code).toBe("io");
  expect(await bundle.read("a.txt")).toHaveLength(100_000);
});

test.each(["tar", "pp", "zip", "tgz"])(
  "a .%s that is overwritten with its size and time has changed",
  async (format) => {
    const [first, second] = [
      await packed({ a: noise(9000) }, format),
      await packed({ a: noise(9000, "2") }, format),
    ];
    const path = join(tempFolder({ mod: first }), "mod");
    utimesSync(path, 1e9, 1e9);
    const { ctimeMs } = statSync(path);
    const bundle = await opened(path);
    // Again until the clock of the file system, which is coarse, has moved on.
    do {
      writeFileSync(path, Buffer.concat([second], first.length));
      utimesSync(path, 1e9, 1e9);
    } while (statSync(path).ctimeMs === ctimeMs);
    await expect(bundle.read("a")).rejects.toMatchObject({ code: "changed" });
  },
);

test("a tar that only gets other permissions or another name has not changed", async () => {
  const path = join(tempFolder({ mod: tarOf([{ name: "a", data: "a" }]) }), "mod");
  const bundle = await opened(path);
  for (const touch of [() => chmodSync(path, 0o400), () => renameSync(path, `${path}2`)]) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    touch();
    expect(await bundle.read("a")).toHaveLength(1);
  }
});

test("a file that was replaced or removed while the pool had it closed has changed", async () => {
  const tar = (data) => tarOf([{ name: "a", data }]);
  const folder = tempFolder({ replaced: tar("a"), removed: tar("a"), next: tar("b"), other: tar("c") });
  const bundles = [await opened(join(folder, "replaced")), await opened(join(folder, "removed"))];
  for (let i = 0; i < 100; i++) await opened(join(folder, "other"));
  renameSync(join(folder, "next"), join(folder, "replaced"));
  rmSync(join(folder, "removed"));
  for (const bundle of bundles) await expect(bundle.read("a")).rejects.toMatchObject({ code: "changed" });
});

test("spills that come and go keep their own bytes", async () => {
  const manager = new Manager({ budget: 0 });
  onTestFinished(() => manager.close());
  const live = new Map();
  for (let i = 0; i < 12; i++) {
    const data = noise(50_000 + 90_000 * (i % 5), `${i}`);
    live.set(await manager.register(gzipSync(tarOf([{ name: `${i}`, data }])), { priority: i }), [
      `${i}`,
      data,
    ]);
    if (i % 3 === 2) {
      const [, leaving] = live.keys();
      live.delete(leaving);
      await manager.unregister(leaving.name);
    }
    for (const [bundle, [path, bytes]] of live) expect(bytes.equals(await bundle.read(path))).toBe(true);
  }
});

test("a folder's file that has grown past the limit is refused before it is read", async () => {
  const folder = tempFolder({ "a.bin": "small" });
  const bundle = await openBundle(folder, { limits: { resourceBytes: 1e6 } });
  // Too large for any buffer, so reading it first would fail in another way.
  truncateSync(join(folder, "a.bin"), 2 ** 34);
  await expect(bundle.read("a.bin")).rejects.toMatchObject({ code: "limit" });
});
