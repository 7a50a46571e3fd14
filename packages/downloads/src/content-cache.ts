import type { Archive, JobOptions, OpenContext, SeekableArchive } from "@loadout/archive";
import { type Bytes, inParallel, LoadoutError, sha256, toBase64 } from "@loadout/common";
import type { HttpSource } from "@loadout/source";
import { BoundedStore } from "./bounded-store.ts";
import { CachedUrl, type OpenSource } from "./cached-url.ts";
import { StoreReader } from "./store-reader.ts";

const blockKey = (hash: string): string => `b${hash}`;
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
    return bytes instanceof Uint8Array && toBase64(await sha256(bytes)) === hash ? bytes : undefined;
  }

  putContent(hash: string, bytes: Bytes): Promise<void> {
    return this.store.put(contentKey(hash), bytes);
  }

  /** Blocks are kept deflated, under the hash of their inflated bytes. `unpack` must check that hash. */
  async getBlock(hash: string, unpack: (deflated: Bytes) => Promise<Bytes>): Promise<Bytes | undefined> {
    if (this.#missing.delete(hash)) return undefined;
    const deflated = await this.#reader.get(blockKey(hash));
    return deflated && unpack(deflated).catch(() => undefined);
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

  openUrl(
    source: HttpSource,
    integrity: string | undefined,
    context: OpenContext,
    open: OpenSource,
  ): Promise<Archive> {
    return new CachedUrl(this, source, integrity, context, open).open();
  }

  /** Reads every block, so that what is missing or damaged is fetched. */
  async downloadBlocks(archive: SeekableArchive, { signal, onProgress }: JobOptions): Promise<void> {
    const { blocks, hashOf } = archive.index;
    const total = blocks.reduce((sum, { span }) => sum + span.length, 0);
    this.checkRoom(archive.source.label, total);
    const plan = await archive.planBlocks(blocks);
    let loaded = 0;
    try {
      await inParallel(blocks, 8, async (block) => {
        signal?.throwIfAborted();
        await archive.readBlock(block, `tar bytes from ${block.offset}`, { plan, signal });
        loaded += block.span.length;
        onProgress?.({ loaded, total });
      });
    } finally {
      plan?.close();
      await this.store.flush();
    }
    await this.checkKept(
      archive.source.label,
      blocks.map((block) => blockKey(hashOf(block))),
    );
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
