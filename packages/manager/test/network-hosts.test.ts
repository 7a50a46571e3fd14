import { brotliCompressSync, gunzipSync, gzipSync } from "node:zlib";
import {
  describeEverywhere,
  gameFiles,
  inNode,
  lightGameFiles,
  packed,
  startHost,
} from "@loadout/testing/hosts";
import { describe, expect, test } from "vitest";

const files = gameFiles();
const game = await packed(files);
const formats = { tgz: game, zip: await packed(files, "zip"), tar: await packed(files, "tar") };
const light = await packed(lightGameFiles());
const tar = gunzipSync(light.bytes);
const encodedAs = (encoding) => (reply) => {
  reply.headers["content-encoding"] = encoding;
};
const compressing = (compress, encoding) => (reply) => {
  reply.body = compress(reply.body);
  reply.headers["content-encoding"] = encoding;
};
const quickBrotli = (bytes) => brotliCompressSync(bytes, { params: { 1: 1 } });

// Each is a file and how the host serves it.
const ODD_HOSTS = {
  "adds Content-Encoding: gzip": [light.bytes, { quirk: encodedAs("gzip") }],
  "serves the inflated tar under the old name": [tar, {}],
  "gzips twice": [gzipSync(light.bytes), {}],
  "gzips twice and says so once": [gzipSync(light.bytes), { quirk: encodedAs("gzip") }],
  "serves ranges of a Brotli copy": [quickBrotli(light.bytes), { quirk: encodedAs("br") }],
  "ignores Range": [light.bytes, { ranges: false }],
  "ignores Range and compresses": [light.bytes, { ranges: false, quirk: compressing(gzipSync, "gzip") }],
  "compresses range replies": [light.bytes, { quirk: compressing(gzipSync, "gzip") }],
  "sends no Content-Length": [light.bytes, { quirk: (it) => (it.headers["content-length"] = undefined) }],
};

const nextVersions = {};
const nextOf = (format) =>
  (nextVersions[format] ??= packed({ "added.bin": files["small/101.bin"], ...gameFiles("next") }, format));

describeEverywhere("hosts", (player) => {
  // Only a browser hides headers, so Node runs the first alone.
  const exposures = player === inNode ? ["*"] : ["*", "", "content-range"];

  describe.each(exposures)("that expose the headers %j", (expose) => {
    test.each(Object.keys(formats))("a correct host serves a %s", async (format) => {
      const host = await startHost(formats[format].bytes, { expose });
      expect((await player.visit({ url: host.url })).sums).toEqual(game.sums);
    });

    test.each(Object.keys(ODD_HOSTS))("one that %s gives the same resources", async (name) => {
      const host = await startHost(ODD_HOSTS[name][0], { ...ODD_HOSTS[name][1], expose });
      const { integrity } = light;
      // Only the first visit waits between its tries.
      for (const options of [{}, { integrity, retries: 0 }, { cache: player.newCache(), retries: 0 }]) {
        const { sums, error, progress } = await player.visit({ url: host.url, ...options });
        expect(error).toBeUndefined();
        expect(sums).toEqual(light.sums);
        for (const [i, { loaded, total }] of progress.entries()) {
          expect(loaded).toBeGreaterThanOrEqual(progress[i - 1]?.loaded ?? 0);
          expect(total === undefined || (Number.isFinite(total) && total >= loaded)).toBe(true);
        }
      }
    });

    test("the index alone is enough to read by range", async () => {
      const host = await startHost(game.bytes, { expose });
      const { sums } = await player.visit({ url: host.url, names: ["large/3.bin"] });
      expect(sums).toEqual({ "large/3.bin": game.sums["large/3.bin"] });
      expect(host.log.length).toBe(2);
      expect(host.takeTraffic().bytes).toBeLessThan(65_536 + 202_000);
    });

    test("a bundle smaller than the first request opens with it", async () => {
      const tiny = await packed({ "a.bin": files["small/100.bin"] });
      const host = await startHost(tiny.bytes, { expose });
      expect((await player.visit({ url: host.url })).sums).toEqual(tiny.sums);
      expect(host.log.length).toBe(1);
    });

    test.each(Object.keys(formats))("a %s that is replaced between two reads never mixes", async (format) => {
      const next = await nextOf(format);
      for (const after of [1, 2, 3]) {
        const host = await startHost(formats[format].bytes, { expose });
        host.quirk = ({ number }) => {
          if (number === after - 1) host.file = next.bytes;
        };
        const names = ["large/1.bin", "small/200.bin", "large/4.bin"];
        const { sums, failed, error } = await player.visit({ url: host.url, names, preload: false });
        const of = (version) => Object.entries(sums).every(([name, sum]) => version.sums[name] === sum);
        expect(of(game) || of(next)).toBe(true);
        for (const { message } of [...Object.values(failed), ...(error ? [error] : [])]) {
          expect(message).toMatch(/(changed|replaced) while it was open/);
        }
      }
    });

    test("a bundle that is cut short says so", async () => {
      const host = await startHost(game.bytes.subarray(0, 1_000_000), { expose });
      const { error, failed } = await player.visit({ url: host.url });
      expect((error ?? failed["video.bin"]).message).toMatch(/cut short/);
    });
  });

  test.each(["ignores Range", "compresses range replies"])("one that %s is downloaded once", async (name) => {
    const host = await startHost(game.bytes, ODD_HOSTS[name][1]);
    expect((await player.visit({ url: host.url, preload: false })).sums).toEqual(game.sums);
    expect(host.log.filter(({ status }) => status === 200).length).toBe(1);
    expect(host.takeTraffic().bytes).toBeLessThan(game.bytes.length * 1.1);
  });

  test("what a 206 body has past the range is not read", async () => {
    const quirk = (reply) => {
      // The extra never comes, so a reader that waited for it would time out and ask again.
      reply.stall = reply.body.length + 1;
      reply.body = game.bytes.subarray(reply.start);
      reply.headers["content-range"] = `bytes ${reply.start}-${game.bytes.length - 1}/${game.bytes.length}`;
    };
    const host = await startHost(game.bytes, { quirk });
    const { sums } = await player.visit({ url: host.url, names: ["large/1.bin"], retries: 0 });
    expect(sums["large/1.bin"]).toBe(game.sums["large/1.bin"]);
    await Promise.all(host.log.map(({ closed }) => closed));
    expect(host.log.length).toBe(2);
  });

  test("a tar that is replaced on a host with no ETag or date never mixes", async () => {
    const next = await packed({ "added.bin": files["small/101.bin"], ...files }, "tar");
    for (const cache of [false, player.newCache()]) {
      const host = await startHost(formats.tar.bytes);
      host.quirk = (reply) => {
        reply.headers.etag = undefined;
        host.file = next.bytes;
      };
      const { error, sums } = await player.visit({ url: host.url, cache });
      if (error) expect(error.code).toBe("changed");
      else expect(sums).toEqual(next.sums);
    }
  });

  test("a host that caps the length of a range is asked for the rest", async () => {
    const quirk = (reply) => {
      reply.body = reply.body.subarray(0, 50_000);
      const last = reply.start + reply.body.length - 1;
      reply.headers["content-range"] = `bytes ${reply.start}-${last}/${game.bytes.length}`;
    };
    const host = await startHost(game.bytes, { quirk });
    expect((await player.visit({ url: host.url })).sums).toEqual(game.sums);
  });

  test("a web page in place of a missing file is named as one, with the URL", async () => {
    const host = await startHost(Buffer.from("<!DOCTYPE html><title>My game</title>"), { ranges: false });
    const { error } = await player.visit({ url: host.url });
    expect(error.message).toContain(`${host.url}: a web page arrived`);
  });

  const refusing = (status, headers = {}) => ({ status, headers, body: Buffer.from("no") });

  test.each([
    [403, "network"],
    [404, "not-found"],
  ])("%i is not tried again", async (status, code) => {
    const host = await startHost(game.bytes, { quirk: (reply) => Object.assign(reply, refusing(status)) });
    const { error } = await player.visit({ url: host.url });
    expect(error).toEqual({ code, message: expect.stringContaining(`${host.url} answered HTTP ${status}`) });
    expect(host.log.length).toBe(1);
  });

  test("429 waits for Retry-After, and 503 backs off", async () => {
    const refusals = [refusing(429, { "retry-after": "1" }), refusing(503), refusing(503)];
    const host = await startHost(game.bytes, { quirk: (reply) => Object.assign(reply, refusals.shift()) });
    expect((await player.visit({ url: host.url })).sums).toEqual(game.sums);
    const waits = [1, 2, 3].map((i) => host.log[i].time - host.log[i - 1].time);
    for (const [i, least] of [990, 150, 310].entries()) expect(waits[i]).toBeGreaterThan(least);
  });

  test("a host that stays busy is given up on", async () => {
    const host = await startHost(game.bytes, { quirk: (reply) => Object.assign(reply, refusing(503)) });
    const { error } = await player.visit({ url: host.url, retries: 2 });
    expect(error).toEqual({ code: "network", message: expect.stringContaining("HTTP 503") });
    expect(host.log.length).toBe(3);
  });

  test.each(["cut", "stall"])("a reply that breaks off (%s) goes on from where it stopped", async (fault) => {
    // More breaks than retries: the count starts anew when bytes arrive. A busy browser may drop all of a cut reply.
    const [breaks, retries] = fault === "cut" ? [8, player === inNode ? 5 : 8] : [4, 2];
    const quirk = (reply) => {
      if (reply.number < breaks) reply[fault] = 30_000;
    };
    const host = await startHost(game.bytes, { quirk });
    expect((await player.visit({ url: host.url, timeout: 400, retries })).sums).toEqual(game.sums);
    // A browser may drop what it had buffered of a connection that broke.
    expect(host.takeTraffic().bytes).toBeLessThanOrEqual(game.bytes.length + (fault === "cut" ? 240_000 : 0));
  });

  test("a request that is never answered is made again", async () => {
    const host = await startHost(game.bytes, { quirk: (reply) => reply.number === 0 && reply.closed });
    expect((await player.visit({ url: host.url, timeout: 400 })).sums).toEqual(game.sums);
  });

  test("a whole download that breaks off is made again", async () => {
    const quirk = (reply) => {
      if (reply.number < 2) reply.cut = 1_000_000;
    };
    const host = await startHost(game.bytes, { ranges: false, quirk });
    expect((await player.visit({ url: host.url })).sums).toEqual(game.sums);
  });

  test("with no Content-Length, progress says that the total is unknown until the end", async () => {
    const quirk = ODD_HOSTS["sends no Content-Length"][1].quirk;
    const host = await startHost(game.bytes, { ranges: false, quirk });
    const { progress } = await player.visit({ url: host.url, names: [] });
    expect(progress[0].total).toBeUndefined();
    expect(progress.at(-1)).toEqual({ loaded: game.bytes.length, total: game.bytes.length });
  });

  test("a time-out of Infinity is none", async () => {
    const host = await startHost(game.bytes);
    const { sums } = await player.visit({ url: host.url, timeout: Number.POSITIVE_INFINITY, retries: 0 });
    expect(sums).toEqual(game.sums);
  });
});
