import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import type { ZlibOptions } from "node:zlib";
import type { Bytes } from "@loadout/common";
import { type Deferred, deferred } from "@loadout/common";

export interface Compressed {
  /** Ends with a full flush, so it inflates alone and can be followed by more. */
  readonly deflated: Uint8Array;
  readonly size: number;
  readonly crc: number;
  readonly sha256: Uint8Array;
}

/** Workers run this function's text, so it may use nothing from outside itself. */
export function compress(bytes: Uint8Array): Compressed {
  const { deflateRawSync, crc32, constants } = process.getBuiltinModule("node:zlib");
  const { createHash } = process.getBuiltinModule("node:crypto");
  const RECORD = 512;
  const deflate = (start: number, end: number, options: ZlibOptions): Uint8Array =>
    deflateRawSync(bytes.subarray(start, end), {
      finishFlush: constants.Z_FULL_FLUSH,
      chunkSize: end - start + 1024,
      ...options,
    });
  // Inflating is many times slower than copying, so it has to earn its keep.
  const muchSmaller = (size: number, than: number): boolean => size < than * 0.96;

  /** Compressed data uses nearly as many byte values as random data, which has some 220 in a record. */
  const looksCompressed = (at: number): boolean => {
    const seen = new Uint8Array(256);
    let values = 0;
    for (let i = at; i < at + RECORD && i < bytes.length; i++) {
      values += 1 - seen[bytes[i]!]!;
      seen[bytes[i]!] = 1;
    }
    return values > 170;
  };

  /** Stores the runs that look compressed, such as small PNGs, and deflates the tar headers between them. */
  const deflateBetween = (): Uint8Array | undefined => {
    const runs: Uint8Array[] = [];
    for (let start = 0, end = RECORD; start < bytes.length; start = end, end += RECORD) {
      const stored = looksCompressed(start);
      while (end < bytes.length && looksCompressed(end) === stored) end += RECORD;
      if (start === 0 && end >= bytes.length) return undefined;
      const dictionary = start === 0 ? undefined : bytes.subarray(Math.max(0, start - 16_384), start);
      // Building a Huffman table would take longer than inflating a header.
      const strategy = end - start <= 4 * RECORD ? constants.Z_FIXED : constants.Z_DEFAULT_STRATEGY;
      runs.push(deflate(start, end, stored ? { level: 0, memLevel: 1 } : { dictionary, strategy }));
    }
    return Buffer.concat(runs);
  };

  const choose = (): Uint8Array => {
    const sampleShrinks = (share: number): boolean => {
      const start = Math.floor(bytes.length * share);
      return muchSmaller(deflate(start, start + 8192, { level: 1 }).length, 8192);
    };
    const worthTrying = bytes.length < 65_536 || [0.02, 0.3, 0.6, 0.85].some(sampleShrinks);
    const deflated = worthTrying ? deflate(0, bytes.length, {}) : bytes;
    if (!muchSmaller(deflated.length, bytes.length)) return deflate(0, bytes.length, { level: 0 });
    const mixed = deflated.length > bytes.length / 3 && deflateBetween();
    return mixed && mixed.length < deflated.length * 1.06 ? mixed : deflated;
  };

  return {
    deflated: choose(),
    size: bytes.length,
    crc: crc32(bytes),
    sha256: createHash("sha256").update(bytes).digest(),
  };
}

const WORKER_SOURCE = `
  const port = process.getBuiltinModule("node:worker_threads").parentPort;
  const compress = ${compress};
  port.on("message", (bytes) => {
    const result = compress(bytes);
    port.postMessage(result, result.deflated.buffer.byteLength > 8192 ? [result.deflated.buffer] : []);
  });`;

/** Threads of our own, because Node's pool has four whatever the machine. */
class Compressor {
  backlog = 0;
  readonly #worker = new Worker(WORKER_SOURCE, {
    eval: true,
    execArgv: [],
    resourceLimits: { maxYoungGenerationSizeMb: 2 },
  });
  readonly #waiting: Deferred<Compressed>[] = [];
  #failure: unknown;

  constructor() {
    this.#worker.on("message", (result: Compressed) => {
      this.backlog -= result.size;
      this.#waiting.shift()?.resolve(result);
    });
    this.#worker.on("error", (error) => {
      this.#failure = error;
      for (const job of this.#waiting.splice(0)) job.reject(error);
    });
  }

  run(bytes: Bytes): Promise<Compressed> {
    if (this.#failure) throw this.#failure;
    this.backlog += bytes.length;
    this.#waiting.push(deferred());
    this.#worker.postMessage(bytes, [bytes.buffer]);
    return this.#waiting.at(-1)!.promise;
  }

  stop(): Promise<unknown> {
    return this.#worker.terminate();
  }
}

/** Starting a thread takes about as long as compressing this much. */
const BYTES_PER_THREAD = 2 * 2 ** 20;
const AHEAD_PER_THREAD = 3 * 2 ** 20;

/** Compresses on all cores, in order and with bounded memory. It takes over the buffers of `inputs`. */
export async function* compressAll(
  inputs: AsyncIterable<Bytes> | Iterable<Bytes>,
  totalSize: number,
): AsyncGenerator<Compressed> {
  const count = Math.min(availableParallelism(), Math.floor(totalSize / BYTES_PER_THREAD));
  const threads = Array.from({ length: count > 1 ? count : 0 }, () => new Compressor());
  const results: (Compressed | Promise<Compressed>)[] = [];
  let ahead = 0;
  try {
    for await (const bytes of inputs) {
      ahead += bytes.length;
      const idlest = threads.sort((a, b) => a.backlog - b.backlog)[0];
      results.push(idlest ? idlest.run(bytes) : compress(bytes));
      while (ahead > threads.length * AHEAD_PER_THREAD || results.length > 1024) {
        const result = await results.shift()!;
        ahead -= result.size;
        yield result;
      }
    }
    for (const result of results) yield await result;
  } finally {
    await Promise.all(threads.map((thread) => thread.stop()));
  }
}
