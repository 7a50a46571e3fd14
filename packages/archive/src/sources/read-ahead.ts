import { type Deferred, deferred, unlessAborted } from "../async.ts";
import type { Bytes } from "../bytes.ts";
import type { Cancellable, Source } from "./source.ts";

export interface Span {
  readonly offset: number;
  readonly length: number;
}

interface Piece extends Span {
  readonly run: Run;
  /** Gives nothing when the plan ended first. */
  readonly arrived: Deferred<Bytes | undefined>;
}

/** Neighbouring pieces, which one request brings. */
interface Run {
  readonly pieces: Piece[];
  /** The end of the last piece that has been asked for; 0 until the request is made. */
  wantedEnd: number;
  resume?: () => void;
}

/** Downloading a gap of this size costs less than another round trip. */
const USUAL_GAP = 32 * 1024;
const MOST_AHEAD = 16 * 2 ** 20;

/** Serves a known set of reads from a few large requests, each read as soon as its bytes are there. */
export class ReadAhead {
  readonly #source: Source;
  readonly #untaken = new Map<number, Piece>();
  readonly #runs: Run[] = [];
  readonly #closing = new AbortController();
  /** Bytes that have arrived and have not been asked for. */
  #ahead = 0;
  readonly #waiting = new Set<Piece>();

  constructor(source: Source, spans: Iterable<Span>, gap: number = USUAL_GAP) {
    this.#source = source;
    let end = Number.NEGATIVE_INFINITY;
    for (const { offset, length } of [...spans].sort((a, b) => a.offset - b.offset)) {
      if (length === 0 || offset < end) continue;
      if (offset - end > gap) this.#runs.push({ pieces: [], wantedEnd: 0 });
      const piece = { offset, length, run: this.#runs.at(-1)!, arrived: deferred<Bytes | undefined>() };
      piece.run.pieces.push(piece);
      this.#untaken.set(offset, piece);
      end = offset + length;
    }
  }

  async read(offset: number, length: number, options?: Cancellable): Promise<Bytes> {
    const piece = this.#untaken.get(offset);
    if (piece?.length !== length) return this.#source.read(offset, length, options);
    this.#untaken.delete(offset);
    if (this.#waiting.delete(piece)) this.#ahead -= length;
    const { run } = piece;
    const started = run.wantedEnd > 0;
    run.wantedEnd = Math.max(run.wantedEnd, offset + length);
    if (started) run.resume?.();
    else void this.#pump(run);
    const bytes = await unlessAborted(piece.arrived.promise, options?.signal);
    return bytes ?? this.#source.read(offset, length, options);
  }

  async #pump(run: Run): Promise<void> {
    // Reversed and popped, so that a piece that has arrived is held by its reader alone.
    const pieces = run.pieces.reverse();
    const { signal } = this.#closing;
    let at = pieces.at(-1)!.offset;
    let bytes: Bytes | undefined;
    try {
      for await (const chunk of this.#source.stream(at, pieces[0]!.offset + pieces[0]!.length, { signal })) {
        const end = at + chunk.length;
        for (let piece = pieces.at(-1); piece && piece.offset < end; piece = pieces.at(-1)) {
          const pieceEnd = piece.offset + piece.length;
          bytes ??= new Uint8Array(piece.length);
          bytes.set(
            chunk.subarray(Math.max(0, piece.offset - at), pieceEnd - at),
            Math.max(0, at - piece.offset),
          );
          if (pieceEnd > end) break;
          this.#deliver(pieces.pop()!, bytes);
          bytes = undefined;
        }
        at = end;
        while (this.#ahead > MOST_AHEAD && at >= run.wantedEnd && !signal.aborted) {
          await new Promise<void>((resume) => {
            run.resume = resume;
          });
        }
      }
    } catch (error) {
      if (!signal.aborted) for (const piece of pieces) piece.arrived.reject(error);
    }
    for (const piece of pieces) piece.arrived.resolve(undefined);
  }

  #deliver(piece: Piece, bytes: Bytes): void {
    piece.arrived.resolve(bytes);
    if (!this.#untaken.has(piece.offset)) return;
    this.#waiting.add(piece);
    this.#ahead += piece.length;
  }

  /** Stops the requests. A read that still waits makes its own. */
  close(): void {
    this.#closing.abort();
    this.#untaken.clear();
    this.#waiting.clear();
    for (const run of this.#runs) run.resume?.();
  }
}
