import { inspect } from "node:util";
import { Manager } from "@loadout/manager";
import { serve } from "@loadout/testing";
import { describeEverywhere, gameFiles, noise, packed, startHost } from "@loadout/testing/hosts";
import { expect, onTestFinished, test, vi } from "vitest";

const files = gameFiles();
const game = await packed(files);
const level = await packed(
  Object.fromEntries(Array.from({ length: 400 }, (_, i) => [`${1000 + i}.bin`, noise(`${i}`, 9000)])),
);
const offsetOf = (path) => game.bytes.indexOf(files[path].subarray(1000, 1032));

describeEverywhere("requests", (player) => {
  /** Leaves a manager with the bundle in the global `game`. */
  async function start(url, options) {
    const open = ([url, options]) => {
      globalThis.game = new loadout.Manager();
      return globalThis.game.register(url, options).then(() => {});
    };
    await player.run(open, [url, options]);
    onTestFinished(() => player.run(() => globalThis.game.close()));
  }

  test("opening takes one request, and a preload of everything one more", async () => {
    const host = await startHost(game.bytes);
    await start(host.url);
    expect(host.takeTraffic()).toEqual({ requests: 1, bytes: 65_536 });
    await player.run(() => globalThis.game.preload());
    expect(host.takeTraffic().requests).toBe(1);
  });

  test.each([1, 32])("gets that come %i at a time, with no preload, share few requests", async (width) => {
    const host = await startHost(level.bytes);
    await start(host.url);
    await player.run(async (width) => {
      const names = globalThis.game
        .list()
        .map(({ name }) => name)
        .reverse();
      const work = async () => {
        while (names.length > 0) await globalThis.game.get("bytes", names.pop());
      };
      await Promise.all(Array.from({ length: width }, work));
    }, width);
    const { requests, bytes } = host.takeTraffic();
    expect(requests).toBeLessThan(12);
    expect(bytes).toBeLessThanOrEqual(level.bytes.length);
  });

  test("a login page in place of a block fails that get as the network's fault, and is not remembered", async () => {
    const host = await startHost(game.bytes);
    await start(host.url);
    const get = () =>
      globalThis.game.get("bytes", "video.bin").then(
        ({ data }) => data.length,
        ({ code }) => code,
      );
    host.quirk = (reply) =>
      Object.assign(reply, { status: 200, headers: {}, body: Buffer.from("<html>Log in") });
    expect(await player.run(get)).toBe("network");
    host.quirk = undefined;
    expect(await player.run(get)).toBe(1_500_000);
  });

  test("a preload leaves out what lies far between its files", async () => {
    const host = await startHost(game.bytes);
    const names = ["large/0.bin", "large/1.bin", "large/4.bin"];
    expect(Object.keys((await player.visit({ url: host.url, names })).sums)).toEqual(names);
    const { requests, bytes } = host.takeTraffic();
    expect(requests).toBe(3);
    expect(bytes).toBeLessThan(65_536 + 605_000);
  });

  test("a preload decodes while bytes arrive, and a get goes ahead of it", async () => {
    const host = await startHost(game.bytes);
    await start(host.url);
    let letThrough = () => {};
    const hold = new Promise((resolve) => (letThrough = resolve));
    host.quirk = (reply) => reply.number === 1 && Object.assign(reply, { stall: 30_000, hold });
    const early = await player.run(async () => {
      let latest = {};
      await new Promise((someLoaded) => {
        const onProgress = (progress) => (latest = progress).done > 0 && someLoaded();
        globalThis.preloading = globalThis.game.preload({}, { onProgress });
      });
      return { size: (await globalThis.game.get("bytes", "video.bin")).data.length, ...latest };
    });
    expect(early.size).toBe(1_500_000);
    expect(early.loaded).toBeLessThan(200_000);
    letThrough();
    await player.run(() => globalThis.preloading);
  });

  test.each(["large/2.bin", "video.bin"])(
    "the read of %s stops when its last waiter cancels",
    async (name) => {
      const host = await startHost(game.bytes);
      await start(host.url, { timeout: 0 });
      host.quirk = (reply) => (reply.stall = 10);
      await player.run((name) => {
        globalThis.waiters = [new AbortController(), new AbortController()];
        for (const it of waiters)
          it.result = globalThis.game.get("bytes", name, it).catch((error) => error.name);
      }, name);
      await vi.waitFor(() => expect(host.log.length).toBe(2));
      let open = true;
      const closed = host.log[1].closed.then(() => (open = false));
      const cancel = (i) => player.run((i) => waiters[i].abort() ?? waiters[i].result, i);
      expect(await cancel(0)).toBe("AbortError");
      // A round trip, which a closing connection would have beaten.
      await fetch(host.url, { method: "HEAD" });
      expect(open).toBe(true);
      expect(await cancel(1)).toBe("AbortError");
      await closed;
    },
  );

  test("cancelling a preload ends its request", async () => {
    const host = await startHost(game.bytes);
    await start(host.url, { timeout: 0 });
    host.quirk = (reply) => (reply.stall = 10);
    await player.run(() => {
      globalThis.stop = new AbortController();
      stop.result = globalThis.game.preload({}, { signal: stop.signal }).catch((error) => error.name);
    });
    await vi.waitFor(() => expect(host.log.length).toBeGreaterThan(1));
    expect(await player.run(() => stop.abort() ?? stop.result)).toBe("AbortError");
    await Promise.all(host.log.map(({ closed }) => closed));
  });

  test("requests that wait for a free connection do not time out", async () => {
    const many = await packed(
      Object.fromEntries(Array.from({ length: 16 }, (_, i) => [`${10 + i}.bin`, noise(`${i}`, 100_000)])),
    );
    // A slow line: each reply takes two time-outs, and never pauses for one.
    const host = await serve(async ({ headers }, response) => {
      const [start, last] = headers.range.match(/\d+/g).map(Number);
      response.writeHead(206, { "access-control-allow-origin": "*", "content-length": last + 1 - start });
      const step = start === 0 ? 65_536 : 5000;
      for (let at = start; at <= last; at += step) {
        response.write(many.bytes.subarray(at, Math.min(at + step, last + 1)));
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      response.end();
    });
    onTestFinished(host.close);
    await start(host.url, { timeout: 500, retries: 0 });
    const getAll = (names) =>
      Promise.all(names.map(async (it) => (await globalThis.game.get("bytes", it)).name));
    // Neighbours would share one request.
    const apart = Object.keys(many.sums).filter((_, i) => i % 2 === 1);
    expect(await player.run(getAll, apart)).toEqual(apart);
    expect(host.requests).toHaveLength(9);
  });

  test("a flipped bit fails only the resources of its block", async () => {
    const bytes = Buffer.from(game.bytes);
    bytes[offsetOf("large/2.bin")] ^= 4;
    const host = await startHost(bytes);
    const { sums, failed } = await player.visit({ url: host.url });
    const { "large/2.bin": _, ...others } = game.sums;
    expect(sums).toEqual(others);
    expect(failed["large/2.bin"]).toEqual({
      code: "bad-archive",
      message: expect.stringMatching(/game is damaged: the block that holds "large\/2.bin"/),
    });
  });

  test("a get that failed for the network succeeds once the host is back", async () => {
    const host = await startHost(game.bytes);
    await start(host.url, { retries: 0 });
    const get = () =>
      globalThis.game.get("bytes", "video.bin").then(
        ({ data }) => data.length,
        ({ code }) => code,
      );
    host.quirk = (reply) => (reply.status = 0);
    expect(await player.run(get)).toBe("network");
    host.quirk = undefined;
    expect(await player.run(get)).toBe(1_500_000);
  });

  test("every request carries the caller's headers", async () => {
    const host = await startHost(game.bytes);
    const options = { url: host.url, headers: { authorization: "Bearer k" }, cache: player.newCache() };
    await player.visit(options);
    expect((await player.visit(options)).sums).toEqual(game.sums);
    expect(new Set(host.log.map(({ asked }) => asked.authorization))).toEqual(new Set(["Bearer k"]));
  });
});

const SECRET = "s3cr3t";
const FAULTS = {
  "is refused": (reply) => (reply.status = 403),
  "is dropped": (reply) => (reply.status = 0),
  "is cut": (reply) => (reply.cut = 0),
  "is redirected to a malformed URL": (reply) =>
    Object.assign(reply, { status: 302, headers: { location: `http://[/?${SECRET}` } }),
  "gives a web page": (reply) => Object.assign(reply, { status: 200, body: Buffer.from("<html>") }),
};

test.each(Object.keys(FAULTS))(
  "a URL that %s keeps its secrets out of the error and its causes",
  async (fault) => {
    const host = await startHost(game.bytes, { quirk: FAULTS[fault] });
    const url = `${host.url}?token=${SECRET}#${SECRET}`;
    const error = await new Manager().register(url, { retries: 0 }).catch((thrown) => thrown);
    expect(error.message).toContain(host.url);
    expect(inspect(error, { depth: 10, showHidden: true })).not.toContain(SECRET);
  },
);

test("passwords, malformed headers, locations and skipped mods give no secret away", async () => {
  const host = await startHost(game.bytes);
  const manager = new Manager().on("warning", (warning) => seen.push(warning));
  onTestFinished(() => manager.close());
  const seen = [];
  const refused = (...request) => manager.register(...request).catch((error) => error);
  seen.push(await refused(host.url.replace("//", `//ada:${SECRET}@`)));
  seen.push(await refused(host.url, { headers: { authorization: `${SECRET}\n${SECRET}` } }));
  expect(seen.map(({ code }) => code)).toEqual(["bad-argument", "bad-argument"]);
  const { name, location } = await manager.register(`${host.url}?token=${SECRET}`);
  expect([name, location]).toEqual(["game", host.url]);
  host.quirk = FAULTS["is refused"];
  const { skipped } = await manager.registerMods([`${host.url}-a?${SECRET}`, `${host.url}-b#${SECRET}`]);
  expect(skipped.length).toBe(2);
  expect(inspect([seen, skipped], { depth: 10 })).not.toContain(SECRET);
});
