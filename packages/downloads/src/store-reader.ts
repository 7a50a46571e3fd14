import type { Bytes } from "@loadout/common";
import type { BoundedStore } from "./bounded-store.ts";

const READ_AHEAD = 16;
/** What a cancelled preload left unread is let go after this long. */
const KEEP_MS = 1000;

/** Reads keys in a known order ahead of time, because each read is a trip to another thread or process. */
export class StoreReader {
  readonly #store: BoundedStore;
  /** The key that is expected after each. */
  readonly #next = new Map<string, string>();
  readonly #early = new Map<string, Promise<Bytes | undefined>>();
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(store: BoundedStore) {
    this.#store = store;
  }

  expect(keys: readonly string[]): void {
    for (let i = 1; i < keys.length; i++) this.#next.set(keys[i - 1]!, keys[i]!);
  }

  get(key: string): Promise<Bytes | undefined> {
    const bytes = this.#early.get(key) ?? this.#store.get(key);
    this.#early.delete(key);
    // Each link is followed once, by the read that finds it within reach.
    let at: string | undefined = this.#next.has(key) ? key : [...this.#early.keys()].at(-1);
    while (at !== undefined && this.#early.size < READ_AHEAD) {
      const next = this.#next.get(at);
      this.#next.delete(at);
      if (next !== undefined && !this.#early.has(next)) this.#early.set(next, this.#store.get(next));
      at = next;
    }
    clearTimeout(this.#timer);
    if (this.#early.size > 0) this.#timer = setTimeout(() => this.#early.clear(), KEEP_MS);
    return bytes;
  }
}
