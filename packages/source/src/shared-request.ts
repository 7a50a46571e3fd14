import { type Bytes, type Deferred, deferred, unlessAborted } from "@loadout/common";
import type { Source } from "./source.ts";

export interface Span {
  readonly offset: number;
  readonly length: number;
}

/** Downloading a gap of this size costs less than another round trip. */
export const USUAL_GAP = 32 * 1024;

/** Sorts spans into groups of neighbours, each at most `longest` bytes from end to end. Repeats are left out. */
export function groupSpans(spans: Iterable<Span>, gap: number, longest: number): Span[][] {
  const groups: Span[][] = [];
  let group: Span[] = [];
  let end = 0;
  for (const span of [...spans].sort((a, b) => a.offset - b.offset)) {
    const { offset, length } = span;
    if (length === 0 || offset < end) continue;
    if (!group[0] || offset - end > gap || offset + length - group[0].offset > longest)
      groups.push((group = []));
    group.push(span);
    end = offset + length;
  }
  return groups;
}

/** One range request for several neighbouring spans. Each can be taken once, as soon as its bytes are there. */
export class SharedRequest {
  readonly spans: readonly Span[];
  /** Bytes from the first span's start to the last one's end. */
  readonly length: number;
  readonly #stop = new AbortController();
  /** The spans that nobody has taken, by offset. One gives no bytes if the request was stopped first. */
  readonly #untaken = new Map<number, { length: number; arrival: Deferred<Bytes | undefined> }>();
  #waiters = 0;

  constructor(spans: readonly Span[]) {
    this.spans = spans;
    this.length = spans.at(-1)!.offset + spans.at(-1)!.length - spans[0]!.offset;
    for (const { offset, length } of spans) this.#untaken.set(offset, { length, arrival: deferred() });
  }

  /** Makes the request. It never rejects, and gives whether every span arrived. Call it before `take`. */
  async send(source: Source, onBytes?: (count: number) => void): Promise<boolean> {
    const { signal } = this.#stop;
    // Reversed and popped, so that bytes that have arrived are kept alive by their reader alone.
    const due = this.spans.map(({ offset }) => ({ offset, ...this.#untaken.get(offset)! })).reverse();
    let at = this.spans[0]!.offset;
    let bytes: Bytes | undefined;
    try {
      for await (const chunk of source.stream(at, at + this.length, { signal })) {
        for (let span = due.at(-1); span && span.offset < at + chunk.length; span = due.at(-1)) {
          const start = span.offset - at;
          bytes ??= new Uint8Array(span.length);
          bytes.set(chunk.subarray(Math.max(0, start), start + span.length), Math.max(0, -start));
          if (start + span.length > chunk.length) break;
          due.pop()!.arrival.resolve(bytes);
          bytes = undefined;
        }
        at += chunk.length;
        onBytes?.(chunk.length);
      }
    } catch (error) {
      if (!signal.aborted) for (const { arrival } of due) arrival.reject(error);
    }
    for (const { arrival } of due) arrival.resolve(undefined);
    return due.length === 0;
  }

  has({ offset, length }: Span): boolean {
    return this.#untaken.get(offset)?.length === length;
  }

  /** Gives nothing if the request does not bring the span. When the last waiter cancels, the request stops. */
  async take(span: Span, signal: AbortSignal | undefined): Promise<Bytes | undefined> {
    if (!this.has(span)) return undefined;
    const { promise } = this.#untaken.get(span.offset)!.arrival;
    this.drop(span);
    this.#waiters++;
    try {
      return await unlessAborted(promise, signal);
    } finally {
      if (--this.#waiters === 0 && signal?.aborted) this.stop();
    }
  }

  drop({ offset }: Span): void {
    this.#untaken.delete(offset);
  }

  stop(): void {
    this.#stop.abort();
  }
}
