import type { Cached } from "./cached.ts";

/** The resources that nothing holds, as a linked list from the least recently used. */
export class UseOrder {
  oldest: Cached | undefined = undefined;
  #newest: Cached | undefined = undefined;
  #clock = 0;

  /** Marks a resource as just used. It allocates nothing. */
  touch(cached: Cached): void {
    // Wraps to stay a small integer, which V8 stores without a box.
    cached.lastUse = this.#clock = (this.#clock + 1) & 0x3fffffff;
    if (cached.newer === undefined) return;
    this.remove(cached);
    this.addNewest(cached);
  }

  addNewest(cached: Cached): void {
    cached.older = this.#newest;
    if (this.#newest) this.#newest.newer = cached;
    else this.oldest = cached;
    this.#newest = cached;
  }

  addOldest(cached: Cached): void {
    cached.newer = this.oldest;
    if (this.oldest) this.oldest.older = cached;
    else this.#newest = cached;
    this.oldest = cached;
  }

  /** Does nothing for a resource that is not in the list. */
  remove(cached: Cached): void {
    const { older, newer } = cached;
    if (older) older.newer = newer;
    else if (this.oldest === cached) this.oldest = newer;
    if (newer) newer.older = older;
    else if (this.#newest === cached) this.#newest = older;
    cached.older = cached.newer = undefined;
  }
}
