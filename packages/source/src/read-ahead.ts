import type { Bytes } from "@loadout/common";
import { type Deferred, deferred, unlessAborted } from "@loadout/common";
import type { Cancellable, Source } from "./source.ts";

export interface Span {
  readonly offset: number;
  readonly length: number;
}

interface Piece extends Span {
  /** Its neighbours, which one request brings. */
  readonly run: Piece[];
  /** Gives nothing when the plan ended first. */
  readonly arrived: Deferred<Bytes | undefined>;
}

/** Downloading a gap of this size costs less than another round trip. */
const USUAL_GAP = 32 * 1024;
/** Bounds memory without pausing a request, which would tie up one of a browser's six connections. */
const LONGEST_RUN = 16 * 2 ** 20;
/** Enough to keep a fast line busy during the round trip of the next request. */
const ON_THE_WAY = 2 ** 20;
/** Leaves a connection free for a `get`. */
const MOST_REQUESTS = 5;

/** Serves a known set of reads from a few large requests, each read as soon as its bytes are there. */
export class ReadAhead {
  readonly #source: Source;
  readonly #untaken = new Map<number, Piece>();
  readonly #unstarted = new Set<Piece[]>();
  readonly #closing = new AbortController();
  /** Requested bytes that no read has asked for yet. */
  #ahead = 0;
  /** Requested bytes that have not arrived. */
  #due = 0;
  #requests = 0;

  constructor(source: Source, spans: Iterable<Span>, gap: number = USUAL_GAP) {
    this.#source = source;
    let run: Piece[] = [];
    let end = 0;
    for (const { offset, length } of [...spans].sort((a, b) => a.offset - b.offset)) {
      if (length === 0 || offset < end) continue;
      if (!run[0] || offset - end > gap || offset + length - run[0].offset > LONGEST_RUN) {
        this.#unstarted.add((run = []));
      }
      const piece = { offset, length, run, arrived: deferred<Bytes | undefined>() };
      run.push(piece);
      this.#untaken.set(offset, piece);
      end = offset + length;
    }
  }

  async read(offset: number, length: number, options?: Cancellable): Promise<Bytes> {
    const piece = this.#untaken.get(offset);
    // Reads that jump about must not pull in a whole run each.
    const planned =
      piece?.length === length && (this.#ahead < 3 * LONGEST_RUN || !this.#unstarted.has(piece.run));
    if (planned) {
      void this.#request(piece.run);
      this.#untaken.delete(offset);
      this.#ahead -= length;
      this.#requestMore();
    }
    const bytes = planned && (await unlessAborted(piece.arrived.promise, options?.signal));
    return bytes || this.#source.read(offset, length, options);
  }

  #requestMore(): void {
    for (const run of this.#unstarted) {
      if (this.#requests >= MOST_REQUESTS || this.#due > ON_THE_WAY || this.#ahead > LONGEST_RUN) return;
      if (run[0]!.length > LONGEST_RUN) return;
      void this.#request(run);
    }
  }

  async #request(run: Piece[]): Promise<void> {
    if (!this.#unstarted.delete(run)) return;
    const { signal } = this.#closing;
    let at = run[0]!.offset;
    // Reversed and popped, so that a piece that has arrived is held by its reader alone.
    const stop = run.reverse()[0]!.offset + run[0]!.length;
    for (const { length } of run) this.#ahead += length;
    this.#due += stop - at;
    this.#requests++;
    let bytes: Bytes | undefined;
    try {
      for await (const chunk of this.#source.stream(at, stop, { signal })) {
        const end = at + chunk.length;
        for (let piece = run.at(-1); piece && piece.offset < end; piece = run.at(-1)) {
          const start = piece.offset - at;
          bytes ??= new Uint8Array(piece.length);
          bytes.set(chunk.subarray(Math.max(0, start), start + piece.length), Math.max(0, -start));
          if (start + piece.length > chunk.length) break;
          run.pop()!.arrived.resolve(bytes);
          bytes = undefined;
        }
        at = end;
        this.#due -= chunk.length;
        this.#requestMore();
      }
    } catch (error) {
      if (!signal.aborted) for (const piece of run) piece.arrived.reject(error);
    }
    for (const piece of run) piece.arrived.resolve(undefined);
    this.#due -= stop - at;
    this.#requests--;
    this.#requestMore();
  }

  /** Stops the requests. A read that still waits makes its own. */
  close(): void {
    this.#untaken.clear();
    this.#unstarted.clear();
    this.#closing.abort();
  }
}
