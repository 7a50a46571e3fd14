/** Names in a bundle differ mostly at their ends, so a hash of these last characters tells them apart. */
const HASHED_CHARACTERS = 12;
const LOWER_CASE_BIT = 0x20;

/**
 * Items, such as files or manifest lines, that are read only when their name is asked for. An item is a
 * number, filed under a hash of its name, and has no string or object until then. Asking for a name reads
 * all the items that share its hash, so the worst that names can do is to have everything read once.
 */
export class Backlog {
  readonly #read: (item: number) => void;
  /** For each hash, the place of the newest item that is filed under it. Places count from 1. */
  readonly #newest: Uint32Array;
  readonly #items: number[] = [0];
  /** For each place, that of the item before it under the same hash. */
  readonly #earlier: number[] = [0];
  #failure: unknown;

  constructor(expectedCount: number, read: (item: number) => void) {
    this.#read = read;
    this.#newest = new Uint32Array(2 * expectedCount + 1);
  }

  get isEmpty(): boolean {
    return this.#items.length === 1;
  }

  /** The item's name is this stretch of the text. It must be ASCII, which folds letter by letter. */
  add(item: number, text: string, start: number, end: number): void {
    const hash = this.#hashOf(text, start, end);
    this.#earlier.push(this.#newest[hash]!);
    this.#newest[hash] = this.#items.push(item) - 1;
  }

  /** Reads the items that may have this folded name, in the order in which they were added. */
  readNamed(name: string): void {
    this.#readFiled(this.#hashOf(name, 0, name.length));
  }

  readAll(): void {
    for (let hash = 0; hash < this.#newest.length; hash++) this.#readFiled(hash);
  }

  #readFiled(hash: number): void {
    // Items were lost when one failed, so no later answer could be trusted.
    if (this.#failure) throw this.#failure;
    if (this.#newest[hash] === 0) return;
    const items: number[] = [];
    for (let place = this.#newest[hash]!; place > 0; place = this.#earlier[place]!)
      items.push(this.#items[place]!);
    this.#newest[hash] = 0;
    try {
      while (items.length > 0) this.#read(items.pop()!);
    } catch (error) {
      this.#failure = error;
      throw error;
    }
  }

  #hashOf(text: string, start: number, end: number): number {
    let hash = end - start;
    for (let at = Math.max(start, end - HASHED_CHARACTERS); at < end; at++)
      hash = Math.imul(hash ^ (text.charCodeAt(at) | LOWER_CASE_BIT), 0x01000193);
    return (hash >>> 1) % this.#newest.length;
  }
}
