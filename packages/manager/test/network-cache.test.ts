import { gunzipSync, gzipSync } from "node:zlib";
import { diff } from "@loadout/pack";
import {
  describeEverywhere,
  gameFiles,
  lightGameFiles,
  noise,
  packed,
  startHost,
} from "@loadout/testing/hosts";
import { describe, expect, test } from "vitest";

const files = gameFiles();
const game = await packed(files);
const zip = await packed(files, "zip");
const { "small/140.bin": _, ...kept } = files;
const nextFiles = { ...kept, "small/210.bin": noise("new", 900), "large/9.bin": noise("added", 50_000) };
const next = await packed(nextFiles);
const nextZip = await packed(nextFiles, "zip");
const HEADER = 72;
const offline = (reply) => (reply.status = 0);
const usedCopy = [{ code: "network", message: expect.stringContaining("its cached copy is used") }];

const lightNext = { ...lightGameFiles(), "small/110.bin": noise("new", 900) };
const light = {
  game: await packed(lightGameFiles()),
  zip: await packed(lightGameFiles(), "zip"),
  next: await packed(lightNext),
  nextZip: await packed(lightNext, "zip"),
};

// Each is a file, its next version, and how the host serves them.
const KINDS = {
  "a seekable bundle": [light.game.bytes, light.next.bytes, {}],
  "a seekable bundle whose headers CORS hides": [light.game.bytes, light.next.bytes, { expose: "" }],
  "a seekable bundle with no ranges": [light.game.bytes, light.next.bytes, { ranges: false }],
  "a bundle that the host inflates": [
    light.game.bytes,
    light.next.bytes,
    { quirk: (reply) => (reply.headers["content-encoding"] = "gzip") },
  ],
  "a zip": [light.zip.bytes, light.nextZip.bytes, {}],
  "a zip whose host refuses HEAD": [
    light.zip.bytes,
    light.nextZip.bytes,
    { quirk: (reply) => reply.method === "HEAD" && (reply.status = 403) },
  ],
  "an ordinary .tar.gz": [gzipSync(gunzipSync(light.game.bytes)), gzipSync(gunzipSync(light.next.bytes)), {}],
};

describeEverywhere("the cache", (player) => {
  async function visited(file, hostOptions, options = {}, { sums } = game) {
    const host = await startHost(file, hostOptions);
    const cache = player.newCache();
    const visit = (more) => player.visit({ url: host.url, cache, ...options, ...more });
    expect(await visit()).toMatchObject({ sums: options.names ? {} : sums, warnings: [] });
    host.takeTraffic();
    return { host, visit };
  }

  describe.each(Object.keys(KINDS))("with %s", (kind) => {
    const [file, nextFile, hostOptions] = KINDS[kind];

    test("downloads no asset bytes at the second visit, and notices a change", async () => {
      const { host, visit } = await visited(file, hostOptions, {}, light.game);
      expect((await visit()).sums).toEqual(light.game.sums);
      const { requests, bytes } = host.takeTraffic();
      expect(requests).toBe(kind.includes("HEAD") ? 2 : 1);
      expect(bytes).toBeLessThanOrEqual(HEADER);
      host.file = nextFile;
      expect((await visit()).sums).toEqual(light.next.sums);
    });

    test("starts behind a Wi-Fi login page, and offline", async () => {
      const { host, visit } = await visited(file, hostOptions, {}, light.game);
      host.quirk = (reply) => Object.assign(reply, { status: 200, headers: {}, body: Buffer.from("<html>") });
      expect(await visit()).toMatchObject({ sums: light.game.sums, warnings: usedCopy });
      await host.close();
      expect(await visit()).toMatchObject({ sums: light.game.sums, warnings: usedCopy });
    });
  });

  test("notices a change from a host with no ETag, or one that never changes", async () => {
    const withTag = (etag) => ({ quirk: (reply) => (reply.headers.etag = etag) });
    for (const [first, second, etag] of [
      [game, next, '"same"'],
      [zip, nextZip, undefined],
    ]) {
      const { host, visit } = await visited(first.bytes, withTag(etag));
      host.file = second.bytes;
      expect((await visit()).sums).toEqual(next.sums);
    }
  });

  test("notices a change from a host that is busy at first", async () => {
    const { host, visit } = await visited(game.bytes);
    host.file = next.bytes;
    host.quirk = (reply) => reply.number < 3 && (reply.status = 503);
    expect(await visit()).toMatchObject({ sums: next.sums, warnings: [] });
  });

  test("notices a change from a host that has begun to compress", async () => {
    const { host, visit } = await visited(game.bytes);
    [, host.file, { quirk: host.quirk }] = KINDS["a bundle that the host inflates"];
    expect(await visit()).toMatchObject({ sums: light.next.sums, warnings: [] });
  });

  test("starts from its copy when the host never answers, but not when it refuses", async () => {
    const { host, visit } = await visited(game.bytes);
    host.quirk = (reply) => reply.closed;
    expect(await visit({ timeout: 300 })).toMatchObject({ sums: game.sums, warnings: usedCopy });
    host.quirk = (reply) => (reply.status = 404);
    expect((await visit()).error.code).toBe("not-found");
  });

  test.each([
    ["seekable bundle", game],
    ["zip", zip],
  ])("asks nothing about a %s that integrity pins", async (_, { bytes, integrity }) => {
    const { host, visit } = await visited(bytes, {}, { integrity });
    expect((await visit()).sums).toEqual(game.sums);
    expect(host.log).toEqual([]);
    expect((await visit({ url: `${host.url}?signature=new` })).sums).toEqual(game.sums);
    expect(host.takeTraffic().bytes).toBeLessThanOrEqual(HEADER);
  });

  test.each(["the same", "another"])("fetches of an update at %s URL what diff says", async (where) => {
    const { host, visit } = await visited(game.bytes, {}, { download: true });
    host.file = next.bytes;
    const url = where === "another" ? `${host.url}-2` : host.url;
    expect((await visit({ url })).sums).toEqual(next.sums);
    const { download, ...changes } = await diff(game.path, next.path);
    expect(changes).toEqual({
      added: ["large/9.bin"],
      removed: ["small/140.bin"],
      changed: ["manifest", "small/210.bin"],
      size: next.bytes.length,
    });
    expect(host.takeTraffic().bytes).toBe(download);
    expect(download).toBeLessThan(next.bytes.length / 10);
  });

  test("download reports rising progress, and then all of the bundle plays offline", async () => {
    const { host, visit } = await visited(game.bytes, {}, { names: [] });
    const { progress } = await visit({ download: true });
    expect(host.log.length).toBe(2);
    expect(progress.map(({ loaded }) => loaded)).toEqual(
      progress.map(({ loaded }) => loaded).sort((a, b) => a - b),
    );
    expect(progress.at(-1).loaded).toBe(progress[0].total);
    await host.close();
    expect((await visit({ names: undefined })).sums).toEqual(game.sums);
  });

  test.each([
    ["seekable bundle", game],
    ["zip", zip],
  ])("the download of a %s resumes at the next visit", async (_, { bytes }) => {
    const host = await startHost(bytes);
    const options = { url: host.url, cache: player.newCache(), download: true, timeout: 700, retries: 0 };
    host.quirk = (reply) => (reply.stall = 2_500_000);
    expect((await player.visit(options)).error.code).toBe("network");
    host.quirk = undefined;
    host.takeTraffic();
    expect((await player.visit(options)).sums).toEqual(game.sums);
    // What was lost is at most the block or part that was under way.
    expect(host.takeTraffic().bytes).toBeLessThan(bytes.length - 2_500_000 + 2 ** 20);
  });

  test.each([
    ["seekable bundle", game, next],
    ["zip", zip, nextZip],
  ])("an update of a %s that breaks off leaves the old version to play offline", async (_, old, update) => {
    const { host, visit } = await visited(old.bytes, {}, { download: true });
    host.file = update.bytes;
    host.quirk = (reply) => (reply.stall = old === zip ? 1_500_000 : 20_000);
    expect((await visit({ timeout: 700, retries: 0 })).error.code).toBe("network");
    host.quirk = offline;
    expect((await visit({ download: false })).sums).toEqual(game.sums);
  });

  test("evicts the least recently used content", async () => {
    const location = player.newCache();
    const cache = { location, limit: 700_000 };
    const host = await startHost(game.bytes);
    const fetches = async (number) => {
      const name = `large/${number}.bin`;
      expect((await player.visit({ url: host.url, cache, names: [name] })).sums[name]).toBe(game.sums[name]);
      return host.takeTraffic().bytes > 200_000;
    };
    const fetched = [];
    for (const number of [0, 1, 2, 0, 3, 0, 2, 1]) fetched.push(await fetches(number));
    expect(fetched).toEqual([true, true, true, false, true, false, false, true]);
  });

  test("a game that overflows it goes on, keeps its index, and is told that download cannot work", async () => {
    const cache = { location: player.newCache(), limit: 1_500_000 };
    const { host, visit } = await visited(game.bytes, {}, { cache });
    expect((await visit({ download: true })).error.code).toBe("limit");
    await host.close();
    expect((await visit({ names: [], retries: 0 })).warnings).toEqual(usedCopy);
  });
});
