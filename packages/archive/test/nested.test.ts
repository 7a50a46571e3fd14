import { gzipSync } from "node:zlib";
import { openArchive } from "@loadout/archive";
import { resolveLimits } from "@loadout/common";
import { ArchiveMemory } from "@loadout/source";
import { zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { noise, packed, tarOf } from "./archives.ts";

const MiB = 2 ** 20;
const content = noise(300_000);

async function open(bytes, limits) {
  const host = { limits: resolveLimits(limits), memory: new ArchiveMemory(), warn() {} };
  const { archive: outer } = await openArchive(bytes, {}, host);
  const release = vi.fn(async () => {});
  const openInner = async (file) =>
    (await openArchive({ outer, file, label: file.path, retain: () => release }, {}, host)).archive;
  return { outer, openInner, release, memory: host.memory };
}

test.each(["zip", "tar", "tgz", "pp"])("a stored .%s inside an archive is read in place", async (format) => {
  const inner = await packed({ "a.bin": content }, format);
  for (const bytes of [
    zipSync({ first: noise(9), inner }, { level: 0 }),
    tarOf([{ name: "inner", data: inner }]),
  ]) {
    const { outer, openInner, release, memory } = await open(bytes);
    const archive = await openInner(outer.files.at(-1));
    expect(content.equals(await archive.read(archive.files[0], {}))).toBe(true);
    expect([memory.unpacked, release.mock.calls.length]).toEqual([0, 0]);
    await archive.close();
    expect(release).toHaveBeenCalledOnce();
  }
});

test("a deflated one is unpacked into the budget, and needs the outer no longer", async () => {
  const inner = tarOf([{ name: "a.bin", data: content }]);
  const { outer, openInner, release, memory } = await open(zipSync({ inner }));
  const archive = await openInner(outer.files[0]);
  expect([memory.unpacked, release.mock.calls.length]).toEqual([inner.length, 0]);
  expect(content.equals(await archive.read(archive.files[0], {}))).toBe(true);
  await outer.close();
  expect(await archive.read(archive.files[0], {})).toHaveLength(content.length);
  await archive.close();
  expect(memory.unpacked).toBe(0);
});

test("all the archives inside one count together against its expansion", async () => {
  const inner = gzipSync(gzipSync(tarOf([{ name: "a", data: Buffer.alloc(40 * MiB) }]), { level: 1 }));
  const { outer, openInner, release } = await open(zipSync({ a: inner, b: inner }, { level: 0 }), {
    expansion: 200,
  });
  const first = await openInner(outer.files[0]);
  await expect(openInner(outer.files[1])).rejects.toThrow(/limits.expansion/);
  await first.close();
  expect(release).toHaveBeenCalledTimes(2);
});
