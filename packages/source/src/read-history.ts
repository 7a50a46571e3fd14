import type { Span } from "./shared-request.ts";

const REMEMBERED_READS = 512;
const LEAST_REACH = 32 * 1024;
const MOST_REACH = 4 * 2 ** 20;
/** Fewer reads than this may lie together by chance. */
const LEAST_READS = 3;
/** A tiny read still costs a request, and one huge file says little about its neighbours. */
const weightOf = ({ length }: Span): number => Math.min(Math.max(length, 4096), 256 * 1024);

/** The latest reads of a source, which tell where the next ones are likely to be. */
export class ReadHistory {
  readonly #reads = new Map<number, Span>();

  add(span: Span): void {
    this.#reads.set(span.offset, span);
    if (this.#reads.size > REMEMBERED_READS) this.#reads.delete(this.#reads.keys().next().value!);
  }

  /**
   * The widest stretch around an offset of which a quarter has been read, in whatever order. It grows with the
   * reads that land in it, and scattered reads have none. It starts no earlier than the first of those reads.
   */
  busyStretchAround(offset: number): { start: number; end: number } | undefined {
    let near = [...this.#reads.values()];
    for (let reach = MOST_REACH; reach >= LEAST_REACH; reach /= 2) {
      near = near.filter((read) => Math.abs(read.offset - offset) <= reach);
      if (near.length < LEAST_READS) break;
      if (near.reduce((sum, read) => sum + weightOf(read), 0) < (2 * reach) / 4) continue;
      return { start: Math.min(offset, ...near.map((read) => read.offset)), end: offset + reach };
    }
    return undefined;
  }
}
