import { createHash } from "node:crypto";
import { crc32, gunzipSync, gzipSync } from "node:zlib";
import { describeEverywhere, gameFiles, packed, startHost } from "@loadout/testing/hosts";
import { expect, test } from "vitest";

const files = gameFiles();
const game = await packed(files);
const zip = await packed(files, "zip");
const { integrity } = game;
const target = files["large/2.bin"];
const sri = (name, bytes) => `${name}-${createHash(name).update(bytes).digest("base64")}`;

/** Changes a stored file and keeps its CRC: the CRC's own polynomial, added anywhere, cancels out. */
function withSameCrc(bytes) {
  const changed = Buffer.from(bytes);
  const at = changed.indexOf(target.subarray(1000, 1032));
  for (const [i, byte] of [0x41, 0x06, 0x71, 0xdb, 0x01].entries()) changed[at + i] ^= byte;
  expect(crc32(changed)).toBe(crc32(bytes));
  return changed;
}

describeEverywhere("integrity", (player) => {
  const visitFile = async (file, options, hostOptions) =>
    player.visit({ url: (await startHost(file, hostOptions)).url, ...options });

  test("a bundle is still read by range", async () => {
    const host = await startHost(game.bytes);
    const { sums } = await player.visit({ url: host.url, integrity, names: ["large/2.bin"] });
    expect(sums["large/2.bin"]).toBe(game.sums["large/2.bin"]);
    expect(host.takeTraffic().bytes).toBeLessThan(300_000);
  });

  test("a change that the CRC misses is caught, in its block alone", async () => {
    const changed = withSameCrc(game.bytes);
    expect((await visitFile(changed)).failed).toEqual({});
    for (const hostOptions of [{}, { ranges: false }]) {
      const { failed } = await visitFile(changed, { integrity }, hostOptions);
      expect(failed).toEqual({ "large/2.bin": expect.objectContaining({ code: "integrity" }) });
    }
  });

  test("a change is caught when the host has inflated the file", async () => {
    const tar = withSameCrc(gunzipSync(game.bytes));
    const quirk = (reply) => (reply.headers["content-encoding"] = "gzip");
    expect((await visitFile(tar, { integrity })).error.code).toBe("integrity");
    expect((await visitFile(gzipSync(tar), { integrity }, { quirk })).error.code).toBe("integrity");
  });

  test("another bundle or format is refused, even when the cache has it", async () => {
    for (const other of [await packed(gameFiles("other")), zip]) {
      const options = { url: (await startHost(other.bytes)).url, cache: player.newCache() };
      await player.visit(options);
      expect((await player.visit({ ...options, integrity })).error.code).toBe("integrity");
    }
  });

  test("one bundle cannot plant bytes for another", async () => {
    const cache = player.newCache();
    const planter = await visitFile(withSameCrc(game.bytes), { cache });
    expect(planter.failed["large/2.bin"].code).toBe("integrity");
    expect((await visitFile(game.bytes, { cache })).sums).toEqual(game.sums);

    const pinned = { cache, integrity: zip.integrity };
    expect((await visitFile(withSameCrc(zip.bytes), pinned)).error.code).toBe("integrity");
    expect((await visitFile(zip.bytes, pinned)).sums).toEqual(game.sums);
  });

  test("other archives take a Subresource Integrity value, of which the strongest hash counts", async () => {
    const [right, wrong] = [zip.bytes, game.bytes];
    for (const value of [
      sri("sha256", right),
      sri("sha384", right),
      `${sri("sha256", wrong)} ${sri("sha512", right)}`,
    ]) {
      expect((await visitFile(right, { integrity: value })).sums).toEqual(game.sums);
    }
    const weakIsRight = `${sri("sha256", right)} ${sri("sha512", wrong)}`;
    expect((await visitFile(right, { integrity: weakIsRight })).error.code).toBe("integrity");
  });

  test("a value that is no hash is refused, not ignored", async () => {
    for (const value of ["", "md5-abc", integrity.slice(13)]) {
      expect((await visitFile(game.bytes, { integrity: value })).error.code).toBe("bad-argument");
    }
  });

  test("a whole-file hash that fails because the host inflated the file says so", async () => {
    const host = await startHost(gunzipSync(game.bytes));
    const { error } = await player.visit({ url: `${host.url}.tar.gz`, integrity: sri("sha256", game.bytes) });
    expect(error.message).toMatch(/may have inflated/);
  });
});
