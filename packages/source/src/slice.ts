import type { Bytes } from "@loadout/common";
import type { Span } from "./shared-request.ts";
import { type Cancellable, Source, type SourceReadOptions } from "./source.ts";

/** A part of another source, which it does not close: it calls `release`. */
export class SliceSource extends Source {
  readonly #whole: Source;
  readonly #span: Span;
  readonly #release: () => Promise<void>;
  #closing: Promise<void> | undefined;

  constructor(whole: Source, span: Span, label: string, release: () => Promise<void>) {
    super(label, span.length);
    this.#whole = whole;
    this.#span = span;
    this.#release = release;
  }

  override get remote(): boolean {
    return this.#whole.remote;
  }

  override get changed(): boolean {
    return this.#whole.changed;
  }

  /** Where a position of the slice lies in the whole. */
  #inWhole(position: number): number {
    return this.#span.offset + Math.min(position, this.#span.length);
  }

  async read(offset: number, length: number, options?: SourceReadOptions): Promise<Bytes> {
    const start = this.#inWhole(offset);
    const bytes = await this.#whole.read(start, this.#inWhole(offset + length) - start, options);
    if (!this.checksummed && this.changed) this.noteChange();
    return bytes;
  }

  override async *stream(start: number, end: number, options?: Cancellable): AsyncGenerator<Bytes> {
    for await (const chunk of this.#whole.stream(this.#inWhole(start), this.#inWhole(end), options)) {
      if (!this.checksummed && this.changed) this.noteChange();
      yield chunk;
    }
  }

  override close(): Promise<void> {
    this.#closing ??= this.#release();
    return this.#closing;
  }
}
