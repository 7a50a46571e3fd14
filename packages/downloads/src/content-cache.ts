import { type Bytes, hashOf, LoadoutError } from "@loadout/common";
import { BoundedStore } from "./bounded-store.ts";
import { StoreReader } from "./store-reader.ts";

export const blockKey = (hash: string): string => `b${hash}`;
export const contentKey = (hash: string): string => `c${hash}`;

/**
 * What was downloaded, keyed by the SHA-256 of its content. Callers put only what they have
 * hashed, and everything is hashed again on its way out.
 */
export class ContentCache {
  readonly store: BoundedStore;
  readonly #reader: StoreReader;
  /** Blocks that a plan found missing. Asking for them again would wait behind the store's writes. */
  readonly #missing = new Set<string>();

  constructor(location: string | true, limit: number, warn: (warning: LoadoutError) => void) {
    this.store = new BoundedStore(location, limit, warn);
    this.#reader = new StoreReader(this.store);
  }

  async getContent(hash: string): Promise<Bytes | undefined> {
    const bytes = await this.store.get(contentKey(hash));
    return bytes instanceof Uint8Array && (await hashOf(bytes)) === hash ? bytes : undefined;
  }

  putContent(hash: string, bytes: Bytes): Promise<void> {
    return this.store.put(contentKey(hash), bytes);
  }

  /** Blocks are kept deflated, under the hash of their inflated bytes. The caller must check that hash. */
  async getBlock(hash: string): Promise<Bytes | undefined> {
    return this.#missing.delete(hash) ? undefined : this.#reader.get(blockKey(hash));
  }

  putBlock(hash: string, deflated: Bytes): Promise<void> {
    this.#missing.delete(hash);
    return this.store.put(blockKey(hash), deflated);
  }

  async hasBlocks(hashes: readonly string[]): Promise<boolean[]> {
    const found = await this.store.has(hashes.map(blockKey));
    for (const [i, hash] of hashes.entries()) {
      if (found[i]) this.#missing.delete(hash);
      else this.#missing.add(hash);
    }
    this.#reader.expect(hashes.filter((_, i) => found[i]).map(blockKey));
    return found;
  }

  checkRoom(label: string, size: number): void {
    if (size <= this.store.limit) return;
    const message = `${label} has ${size} bytes, and the cache holds ${this.store.limit}. Raise cache.limit.`;
    throw new LoadoutError("limit", message);
  }

  /** A full store is only a warning while playing, but a download for offline play must not seem to work. */
  async checkKept(label: string, keys: readonly string[]): Promise<void> {
    await this.store.flush();
    if ((await this.store.has(keys)).every(Boolean)) return;
    throw new LoadoutError(
      "io",
      `the cache could not keep all of ${label}. Free some space, or raise cache.limit.`,
    );
  }
}
