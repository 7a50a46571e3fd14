import assert from "node:assert/strict";
import { median, report } from "./measure.js";
import { runCold, startNginx, startRelay } from "./web.js";

export const ROUNDS = Number(process.env.LOADOUT_BENCH_ROUNDS ?? 5);

export const LINES = { loopback: undefined, slow: { megabits: 50, roundTripMs: 40 } };

// Each folder and server that a suite makes waits for its exit.
process.setMaxListeners(50);

/** Every run must draw the picture that the engine's own loader gave, but for rounding. */
export function check(name, result, expected) {
  const [pixels, wanted] = [result, expected].map((it) => Buffer.from(it.pixels, "base64"));
  const lit = wanted.filter((value, i) => i % 4 < 3 && value > 0).length / wanted.length;
  assert.ok(lit > 0.25, "the frame is nearly empty");
  const wrong = pixels.filter((value, i) => Math.abs(value - wanted[i]) > 2);
  assert.equal(wrong.length, 0, `${name} drew other pixels`);
  assert.ok(Math.abs(result.seconds - expected.seconds) < 0.01, `${name} decoded other sounds`);
}

/**
 * Times a page's `own` with each of `settings`, and its `loadout`, from cold to the first frame, each over
 * HTTP/1.1 and HTTP/2. Gives how many times faster Loadout's best is than the engine's best.
 */
export async function raceLoaders(browser, site, line, title, settings, argument) {
  const gzip = "gzip on; gzip_types application/json text/javascript;";
  const nginx = await startNginx(site, gzip, { http2: true });
  const relays = [];
  const reach = async (scheme, port) => {
    if (!LINES[line]) return `${scheme}://127.0.0.1:${port}`;
    relays.push(await startRelay(port, LINES[line]));
    return relays.at(-1).url.replace("http", scheme);
  };
  const urls = {
    "HTTP/1.1": await reach("http", nginx.port),
    "HTTP/2": await reach("https", nginx.http2Port),
  };
  const contenders = Object.entries({ ...settings, Loadout: undefined }).flatMap(([name, own]) =>
    Object.entries(urls).map(([protocol, url]) => ({ name: `${name}, ${protocol}`, url, own, times: [] })),
  );
  let expected;
  for (let round = 0; round < ROUNDS; round++) {
    for (const { name, url, own, times } of contenders) {
      const result = await runCold(browser, url, own ? "own" : "loadout", { ...argument, ...own });
      check(name, result, (expected ??= result));
      times.push(result.ms);
    }
  }
  for (const relay of relays) relay.close();
  await nginx.close();
  const figures = Object.fromEntries(contenders.map(({ name, times }) => [name, median(times)]));
  report(`${title}, to the first frame (${line})`, figures);
  const best = (isOwn) =>
    Math.min(...contenders.filter(({ own }) => !!own === isOwn).map(({ name }) => figures[name]));
  return best(true) / best(false);
}
