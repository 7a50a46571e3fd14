import type { Bytes } from "@loadout/common";
import { groupSpans, SharedRequest, type Span } from "./shared-request.ts";
import type { Source } from "./source.ts";

/** Bounds memory without pausing a request, which would tie up one of a browser's six connections. */
const LONGEST_REQUEST = 16 * 2 ** 20;
/** Enough to keep a fast line busy during the round trip of the next request. */
const ON_THE_WAY = 2 ** 20;
/** Leaves a connection free for a `get`. */
const MOST_REQUESTS = 5;

/** Serves reads that are known beforehand from a few large requests, which it sends as the reads come near. */
export class ReadPlan {
  readonly #source: Source;
  readonly #requestFor = new Map<number, SharedRequest>();
  readonly #unsent = new Set<SharedRequest>();
  readonly #open = new Set<SharedRequest>();
  /** Requested bytes that no read has asked for yet. */
  #ahead = 0;
  /** Requested bytes that have not arrived. */
  #due = 0;

  constructor(source: Source, spans: Iterable<Span>, gap: number) {
    this.#source = source;
    for (const group of groupSpans(spans, gap, LONGEST_REQUEST)) {
      const request = new SharedRequest(group);
      this.#unsent.add(request);
      for (const { offset } of group) this.#requestFor.set(offset, request);
    }
  }

  /** Gives nothing if the plan does not bring the span. */
  take(span: Span, signal: AbortSignal | undefined): Promise<Bytes | undefined> | undefined {
    const request = this.#requestFor.get(span.offset);
    if (!request?.has(span)) return undefined;
    // Reads that jump about must not pull in a whole request each.
    if (this.#ahead >= 3 * LONGEST_REQUEST && this.#unsent.has(request)) return undefined;
    void this.#send(request);
    this.#ahead -= span.length;
    this.#sendMore();
    return request.take(span, signal);
  }

  #sendMore(): void {
    for (const request of this.#unsent) {
      if (this.#open.size >= MOST_REQUESTS || this.#due > ON_THE_WAY || this.#ahead > LONGEST_REQUEST) return;
      if (request.length > LONGEST_REQUEST) return;
      void this.#send(request);
    }
  }

  async #send(request: SharedRequest): Promise<void> {
    if (!this.#unsent.delete(request)) return;
    let missing = request.length;
    for (const { length } of request.spans) this.#ahead += length;
    this.#due += missing;
    this.#open.add(request);
    await request.send(this.#source, (count) => {
      missing -= count;
      this.#due -= count;
      this.#sendMore();
    });
    this.#due -= missing;
    this.#open.delete(request);
    this.#sendMore();
  }

  /** Stops the requests. A read that still waits makes its own. */
  close(): void {
    this.#requestFor.clear();
    this.#unsent.clear();
    for (const request of this.#open) request.stop();
  }
}
