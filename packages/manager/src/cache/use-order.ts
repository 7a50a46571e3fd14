import type { Slot } from "./slot.ts";

/** The slots that nothing holds, as a linked list from the least recently used. */
export class UseOrder {
  oldest: Slot | undefined = undefined;
  #newest: Slot | undefined = undefined;
  #clock = 0;

  /** Marks a slot as just used. It allocates nothing. */
  touch(slot: Slot): void {
    // Wraps to stay a small integer, which V8 stores without a box.
    slot.lastUse = this.#clock = (this.#clock + 1) & 0x3fffffff;
    if (slot.newer === undefined) return;
    this.remove(slot);
    this.addNewest(slot);
  }

  addNewest(slot: Slot): void {
    slot.older = this.#newest;
    if (this.#newest) this.#newest.newer = slot;
    else this.oldest = slot;
    this.#newest = slot;
  }

  addOldest(slot: Slot): void {
    slot.newer = this.oldest;
    if (this.oldest) this.oldest.older = slot;
    else this.#newest = slot;
    this.oldest = slot;
  }

  /** Does nothing for a slot that is not in the list. */
  remove(slot: Slot): void {
    const { older, newer } = slot;
    if (older) older.newer = newer;
    else if (this.oldest === slot) this.oldest = newer;
    if (newer) newer.older = older;
    else if (this.#newest === slot) this.#newest = older;
    slot.older = slot.newer = undefined;
  }
}
