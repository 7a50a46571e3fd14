import {
  type Bytes,
  checkLimit,
  closed,
  concat,
  type Deferred,
  deferred,
  isMachineFailure,
  lastAtOrBefore,
  pace,
  unlessAborted,
  wrapError,
} from "@loadout/common";
import { createSpill } from "#spill";
import type { SourceContext } from "./context.ts";
import { type Cancellable, Source } from "./source.ts";

/** Storage outside the budget. */
export interface Spill {
  /** Adds all of them or, if it rejects, none. */
  append(chunks: readonly Bytes[]): Promise<void>;
  read(offset: number, length: number): Promise<Bytes>;
  close(): Promise<void>;
}

type Produce = (signal: AbortSignal) => AsyncIterable<Bytes>;

const SPILL_BATCH = 4 * 2 ** 20;

/**
 * Makes a stream readable by range, while it still arrives. The bytes stay in memory as long as
 * the archives' share of the budget lasts; after that all of them spill.
 */
export class Spool extends Source {
  readonly #produce: Produce;
  readonly #context: SourceContext;
  readonly #resumes: boolean;
  readonly #closing = new AbortController();
  #spill: Spill | undefined;
  /** The bytes from `#spilled` to `#length`. */
  #chunks: { readonly offset: number; readonly bytes: Bytes }[] = [];
  #spilled = 0;
  #length = 0;
  #reserved = 0;
  #complete = false;
  #failure: unknown;
  #filling: Promise<void> | undefined;
  #grown: Deferred<void> = deferred();

  /** With `resumes`, calling `produce` again after a failure of the network or the machine goes on where it stopped. */
  constructor(label: string, produce: Produce, context: SourceContext, { resumes = false } = {}) {
    super(label);
    this.#produce = produce;
    this.#context = context;
    this.#resumes = resumes;
    this.#filling = this.#fill();
  }

  async read(offset: number, length: number, options?: Cancellable): Promise<Bytes> {
    if (offset + length > this.#length) await this.#waitFor(offset + length, options?.signal);
    this.#closing.signal.throwIfAborted();
    const end = Math.min(offset + length, this.#length);
    const spilled = Math.min(end, this.#spilled) - offset;
    const parts: Bytes[] = [];
    const chunks = this.#chunks;
    for (let i = lastAtOrBefore(chunks, offset); i < chunks.length && chunks[i]!.offset < end; i++) {
      const chunk = chunks[i]!;
      parts.push(chunk.bytes.subarray(Math.max(0, offset - chunk.offset), end - chunk.offset));
    }
    if (spilled <= 0) return concat(parts);
    const first = await this.#spill!.read(offset, spilled);
    return parts.length === 0 ? first : concat([first, ...parts]);
  }

  override async size(): Promise<number> {
    await this.#waitFor(Number.POSITIVE_INFINITY);
    return this.#length;
  }

  async #waitFor(length: number, signal?: AbortSignal): Promise<void> {
    if (this.#resumes && !this.#filling && isMachineFailure(this.#failure)) {
      this.#failure = undefined;
      this.#filling = this.#fill();
    }
    while (this.#length < length && !this.#complete) {
      if (this.#failure) throw this.#failure;
      await unlessAborted(this.#grown.promise, signal);
    }
  }

  async #fill(): Promise<void> {
    const { signal } = this.#closing;
    try {
      for await (const bytes of this.#produce(signal)) {
        signal.throwIfAborted();
        checkLimit(this.#context.limits, "unpackedBytes", this.#length + bytes.length, this.label);
        await this.#append(bytes);
        this.#wake();
        await pace();
      }
      if (this.#spill) await this.#flush();
      this.#complete = true;
      this.knownSize = this.#length;
    } catch (error) {
      this.#failure ??= wrapError(error, "io", `cannot unpack ${this.label} to temporary storage`);
    }
    this.#filling = undefined;
    this.#wake();
  }

  async #append(chunk: Bytes): Promise<void> {
    const fits = !this.#spill && this.#context.memory.reserve(chunk.length);
    // A chunk may be a sliver of a buffer that the budget knows nothing of.
    const bytes = fits && chunk.length * 2 < chunk.buffer.byteLength ? new Uint8Array(chunk) : chunk;
    if (bytes.length > 0) this.#chunks.push({ offset: this.#length, bytes });
    this.#length += bytes.length;
    if (fits) this.#reserved += bytes.length;
    else if (!this.#spill || this.#length - this.#spilled >= SPILL_BATCH) await this.#flush();
  }

  async #flush(): Promise<void> {
    this.#spill ??= await createSpill();
    await this.#spill.append(this.#chunks.map(({ bytes }) => bytes));
    this.#spilled = this.#length;
    this.#dropChunks();
  }

  #dropChunks(): void {
    this.#chunks = [];
    this.#context.memory.release(this.#reserved);
    this.#reserved = 0;
  }

  #wake(): void {
    this.#grown.resolve();
    this.#grown = deferred();
  }

  override async close(): Promise<void> {
    this.#failure = closed(this.label);
    this.#closing.abort(this.#failure);
    this.#wake();
    await this.#filling;
    this.#dropChunks();
    await this.#spill?.close();
  }
}

/** Streams a source from its start, and reports the progress. */
export async function* readAll(
  source: Source,
  context: SourceContext,
  signal: AbortSignal,
): AsyncGenerator<Bytes> {
  let loaded = 0;
  for await (const chunk of source.stream(0, Number.POSITIVE_INFINITY, { signal })) {
    loaded += chunk.length;
    context.progress(loaded, source.knownSize);
    yield chunk;
  }
}
