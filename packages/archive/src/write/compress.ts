import { availableParallelism } from "node:os";
import { Worker } from "node:worker_threads";
import { type Deferred, deferred } from "../async.ts";
import type { Bytes } from "../bytes.ts";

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
  const deflate = (input: Uint8Array, level: number): Uint8Array =>
    deflateRawSync(input, { level, finishFlush: constants.Z_FULL_FLUSH, chunkSize: input.length + 1024 });
  // Inflating is many times slower than copying, so it has to earn its keep.
  const shrinks = (input: Uint8Array, output: Uint8Array): boolean => output.length < input.length * 0.96;
  const sampleShrinks = (fraction: number): boolean => {
    const sample = bytes.subarray(bytes.length * fraction, bytes.length * fraction + 8192);
    return shrinks(sample, deflate(sample, 1));
  };
  const worthTrying = bytes.length < 65_536 || [0.02, 0.3, 0.6, 0.85].some(sampleShrinks);
  const tried = worthTrying ? deflate(bytes, 6) : bytes;
  return {
    deflated: shrinks(bytes, tried) ? tried : deflate(bytes, 0),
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
