import type { Bytes } from "@loadout/common";
import { LoadoutError } from "@loadout/common";

/** Holds the signal, so that one can be made only when a slow source asks for it. */
export interface Cancellable {
  readonly signal?: AbortSignal | undefined;
}

export interface SourceReadOptions extends Cancellable {
  /** A buffer of at least the length asked for. A source may give a view of it in place of new bytes. */
  readonly into?: Bytes | undefined;
}

const CHUNK = 2 ** 20;

/** Bytes that can be read by range. */
export abstract class Source {
  /** Names it in messages, without secrets. */
  readonly label: string;
  /** The size, if it is known without waiting. */
  knownSize: number | undefined;
  /** Set by a format whose checksums would catch a file that changed while it was open. */
  checksummed = false;
  /** Bytes of the caller's that it keeps alive. */
  borrowedBytes = 0;
  #sawChange = false;

  constructor(label: string, size?: number) {
    this.label = label;
    this.knownSize = size;
  }

  /** Whether each read is a request. */
  get remote(): boolean {
    return false;
  }

  /** Whether the file has changed while it was open, as far as can be told. */
  get changed(): boolean {
    return this.#sawChange;
  }

  /** Gives bytes that own their buffer: fewer than `length` only at the end of the source. */
  abstract read(offset: number, length: number, options?: SourceReadOptions): Promise<Bytes>;

  /** The true size, which may take a whole download to learn. */
  async size(): Promise<number> {
    return this.knownSize!;
  }

  async *stream(start: number, end: number, options?: Cancellable): AsyncGenerator<Bytes> {
    for (let at = start; at < end; at += CHUNK) {
      const length = Math.min(CHUNK, end - at);
      const chunk = await this.read(at, length, options);
      if (chunk.length > 0) yield chunk;
      if (chunk.length < length) return;
    }
  }

  /** A hint that the first `length` bytes are about to be read in several steps. */
  async keepHead(_length: number): Promise<void> {}

  async close(): Promise<void> {}

  /** A file that is uploaded again gets a new date, so checksums have the last word where there are any. */
  protected noteChange(): void {
    this.#sawChange = true;
    if (!this.checksummed) throw replaced(this.label);
  }
}

export function replaced(label: string): LoadoutError {
  return new LoadoutError("changed", `${label} changed while it was open. Register it again, with replace.`);
}

export function notASource(): LoadoutError {
  return new LoadoutError(
    "bad-argument",
    "a bundle must be a URL, a path, a folder, bytes, a Blob or a Response.",
  );
}
