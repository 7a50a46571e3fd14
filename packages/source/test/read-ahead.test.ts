import { Source, SpanReader } from "@loadout/source";
import { expect, test, vi } from "vitest";

const KiB = 1024;

/** A remote source whose byte at each position is known, and that counts what it is asked for. */
class Host extends Source {
  requests = 0;
  bytes = 0;
  isDown = false;
  get remote() {
    return true;
  }
  async read(offset, length) {
    await new Promise(setImmediate);
    if (this.isDown) throw new Error("down");
    const bytes = new Uint8Array(length);
    for (let at = -offset & (KiB - 1); at < length; at += KiB) bytes[at] = ((offset + at) / KiB) % 251;
    return bytes;
  }
  stream(start, end, options) {
    this.requests++;
    this.bytes += end - start;
    return super.stream(start, end, options);
  }
}

function game(count, size) {
  const spans = Array.from({ length: count }, (_, i) => ({ offset: i * size, length: size }));
  const host = new Host("game");
  const reader = new SpanReader(host, () => [...spans]);
  const read = async (span, options = {}) => {
    const bytes = await reader.read(span, options);
    if (bytes.length !== size || bytes[0] !== (span.offset / KiB) % 251) throw new Error("wrong bytes");
  };
  /** Reads as an engine does that has `width` files on the way at a time. */
  async function load(wanted, width) {
    const queue = [...wanted].reverse();
    const work = async () => {
      while (queue.length > 0) await read(queue.pop());
    };
    await Promise.all(Array.from({ length: width }, work));
  }
  return { spans, host, reader, read, load };
}

function shuffled(items) {
  let seed = 7;
  const keyed = items.map((item) => ({ item, key: (seed = (seed * 48_271) % 2_147_483_647) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

test("one read fetches only itself, and reads of one tick share a request", async () => {
  const { spans, host, read, load } = game(1000, 64 * KiB);
  await read(spans[900]);
  expect(host).toMatchObject({ requests: 1, bytes: 64 * KiB });
  await load(shuffled(spans.slice(100, 140)), 40);
  expect(host).toMatchObject({ requests: 2, bytes: 41 * 64 * KiB });
});

test.each([1, 4, 32])("a level that is read in order, %i at a time, takes few requests", async (width) => {
  const { spans, host, load } = game(5000, 8 * KiB);
  await load(spans.slice(2000, 3000), width);
  expect(host.requests).toBeLessThan(15);
  expect(host.bytes).toBeLessThan(1000 * 8 * KiB + 4096 * KiB);
});

test.each([1, 4, 32])(
  "a level that is read in any order, %i at a time, saves most requests",
  async (width) => {
    const { spans, host, load } = game(5000, 8 * KiB);
    await load(shuffled(spans.slice(2000, 3000)), width);
    expect(host.requests).toBeLessThan(250);
    expect(host.bytes).toBeLessThan(2 * 1000 * 8 * KiB);
  },
);

test.each([8, 64, 500])(
  "a twentieth of a game of %i KiB files fetches little more than it needs",
  async (size) => {
    for (const pick of [
      (spans) => spans.filter((_, i) => i % 20 === 0),
      (spans) => shuffled(spans).slice(0, 100),
    ]) {
      const { spans, host, load } = game(2000, size * KiB);
      await load(pick(spans), 4);
      expect(host.bytes).toBeLessThan(1.25 * 100 * size * KiB);
    }
  },
);

test("what is read ahead and never asked for is let go", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const { spans, host, read, load } = game(100, 64 * KiB);
  await load(spans.slice(0, 4), 1);
  const { requests } = host;
  await read(spans[4]);
  expect(host.requests).toBe(requests);
  vi.runAllTimers();
  vi.useRealTimers();
  await read(spans[5]);
  expect(host.requests).toBe(requests + 1);
});

test("a failure while reading ahead is not given to a later read", async () => {
  const { spans, host, read, load } = game(100, 64 * KiB);
  await load(spans.slice(0, 3), 1);
  host.isDown = true;
  await expect(read(spans[3])).rejects.toThrow("down");
  host.isDown = false;
  await load(spans.slice(3, 10), 1);
});

test("a plan leaves out what has been read ahead", async () => {
  const { spans, host, reader, read, load } = game(30, 64 * KiB);
  await load(spans.slice(0, 4), 1);
  const plan = reader.plan(spans.slice(4));
  for (const span of spans.slice(4)) await read(span, { plan });
  expect(host.bytes).toBe(30 * 64 * KiB);
});
