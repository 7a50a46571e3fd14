import { type Bytes, breathe, lastAtOrBefore } from "@loadout/common";
import { ReadHistory } from "./read-history.ts";
import { ReadPlan } from "./read-plan.ts";
import { groupSpans, SharedRequest, type Span, USUAL_GAP } from "./shared-request.ts";
import type { Source, SourceReadOptions } from "./source.ts";

export interface SpanReadOptions extends SourceReadOptions {
  /** From `plan`: lets this read use the requests that were planned for it. */
  readonly plan?: ReadPlan | undefined;
}

/** A read waits for all that lies before it in its request. */
const LONGEST_REQUEST = 4 * 2 ** 20;
/** What is read ahead lies outside the budget, so it is bounded, and goes when reading has stopped for a while. */
const MOST_READ_AHEAD = 16 * 2 ** 20;
const KEEP_MS = 5000;

/**
 * Reads the spans of a source that hold an archive's files or blocks. Where each read would be a request,
 * reads that arrive together share requests, and those also bring the neighbours that are likely to be next.
 */
export class SpanReader {
  readonly #source: Source;
  readonly #listSpans: () => Span[];
  #spans: Span[] | undefined;
  readonly #history = new ReadHistory();
  /** Offsets of the spans that are not worth reading ahead: they have been read, or are to come another way. */
  readonly #skipped = new Set<number>();
  /** What has been requested before any read asked for it, by offset, the oldest first. */
  readonly #ahead = new Map<number, { span: Span; request: SharedRequest }>();
  #aheadBytes = 0;
  /** The reads of this turn of the event loop, and the request that each of their offsets is then given. */
  #batch: { spans: Span[]; requests: Promise<Map<number, SharedRequest>> } | undefined;
  #reading = 0;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** `listSpans` gives all that may be read. It is called once, and only if there is reason to read ahead. */
  constructor(source: Source, listSpans: () => Span[]) {
    this.#source = source;
    this.#listSpans = listSpans;
  }

  read(span: Span, options: SpanReadOptions): Promise<Bytes> {
    const source = this.#source;
    const shares = span.length > 0 && (source.remote || options.plan);
    return shares ? this.#readShared(span, options) : source.read(span.offset, span.length, options);
  }

  /** Joins reads that are about to come into few requests. Spans that are `gap` apart or less share one. */
  plan(spans: readonly Span[], gap: number = USUAL_GAP): ReadPlan | undefined {
    if (!this.#source.remote) return undefined;
    this.skip(spans);
    return new ReadPlan(
      this.#source,
      spans.filter(({ offset }) => !this.#ahead.has(offset)),
      gap,
    );
  }

  /** Never reads these ahead. */
  skip(spans: readonly Span[]): void {
    for (const { offset } of spans) this.#skipped.add(offset);
  }

  async #readShared(span: Span, options: SpanReadOptions): Promise<Bytes> {
    const { plan, signal } = options;
    clearTimeout(this.#idleTimer);
    this.#reading++;
    this.#skipped.add(span.offset);
    try {
      const requested = this.#takeAhead(span, signal) ?? plan?.take(span, signal);
      const bytes = (requested && (await requested)) ?? (await this.#joinBatch(span, signal));
      if (!plan) this.#history.add(span);
      return bytes ?? (await this.#source.read(span.offset, span.length, options));
    } finally {
      if (--this.#reading === 0 && this.#ahead.size > 0) {
        this.#idleTimer = setTimeout(() => this.#trimAhead(0), KEEP_MS);
        // In Node, the timer must not keep the program running.
        this.#idleTimer.unref?.();
      }
    }
  }

  #takeAhead(span: Span, signal: AbortSignal | undefined): Promise<Bytes | undefined> | undefined {
    const bytes = this.#ahead.get(span.offset)?.request.take(span, signal);
    this.#dropAhead(span);
    return bytes;
  }

  #dropAhead({ offset }: Span): void {
    const found = this.#ahead.get(offset);
    if (!found) return;
    found.request.drop(found.span);
    this.#ahead.delete(offset);
    this.#aheadBytes -= found.span.length;
  }

  #trimAhead(room: number): void {
    for (const { span } of this.#ahead.values()) {
      if (this.#aheadBytes <= room) return;
      this.#dropAhead(span);
    }
  }

  async #joinBatch(span: Span, signal: AbortSignal | undefined): Promise<Bytes | undefined> {
    this.#batch ??= { spans: [], requests: breathe().then(() => this.#sendBatch()) };
    this.#batch.spans.push(span);
    return (await this.#batch.requests).get(span.offset)?.take(span, signal);
  }

  #sendBatch(): Map<number, SharedRequest> {
    const wanted = this.#batch!.spans;
    this.#batch = undefined;
    const guessed = this.#guessNext(wanted);
    const requests = new Map<number, SharedRequest>();
    const groups = groupSpans([...wanted, ...guessed], USUAL_GAP, LONGEST_REQUEST);
    const isOnlyGuessed = (group: Span[]): number => Number(group.every((span) => guessed.has(span)));
    // A browser has few connections, so the requests that a read waits for go first.
    for (const group of groups.sort((a, b) => isOnlyGuessed(a) - isOnlyGuessed(b))) {
      const request = new SharedRequest(group);
      for (const span of group) {
        requests.set(span.offset, request);
        if (!guessed.has(span)) continue;
        this.#ahead.set(span.offset, { span, request });
        this.#aheadBytes += span.length;
      }
      void request.send(this.#source).then((complete) => {
        // A later read must not be given this failure.
        if (!complete) for (const span of group) this.#dropAhead(span);
      });
    }
    this.#trimAhead(MOST_READ_AHEAD);
    return requests;
  }

  /** The unread spans around these, as far as earlier reads have been dense there. */
  #guessNext(wanted: Span[]): Set<Span> {
    const guessed = new Set<Span>();
    let room = MOST_READ_AHEAD / 2;
    let end = 0;
    for (const { offset } of wanted.sort((a, b) => a.offset - b.offset)) {
      const stretch = offset >= end && this.#history.busyStretchAround(offset);
      if (!stretch) continue;
      const spans = (this.#spans ??= this.#listSpans().sort((a, b) => a.offset - b.offset));
      end = stretch.end;
      for (let i = lastAtOrBefore(spans, stretch.start); i < spans.length; i++) {
        const span = spans[i]!;
        if (span.offset + span.length > end || span.length > room) break;
        if (this.#skipped.has(span.offset) || this.#ahead.has(span.offset) || guessed.has(span)) continue;
        guessed.add(span);
        room -= span.length;
      }
    }
    return guessed;
  }
}
