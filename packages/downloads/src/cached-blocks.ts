import type { Block, BlockContent, BlockReader, Index, JobOptions, SourceBlocks } from "@loadout/archive";
import { type Bytes, inParallel } from "@loadout/common";
import type { ReadPlan, SpanReadOptions } from "@loadout/source";
import { blockKey, type ContentCache } from "./content-cache.ts";

const spanOf = ({ span }: Block): Block["span"] => span;

/** Gives a seekable bundle's blocks from the cache, and keeps those that it has to fetch. */
export class CachedBlocks implements BlockReader {
  readonly #cache: ContentCache;
  readonly #index: Index;
  readonly #origin: SourceBlocks;
  #cachedAreSkipped: Promise<void> | undefined;

  /** `origin` must check hashes, or one bundle could plant bytes for another. */
  constructor(cache: ContentCache, index: Index, origin: SourceBlocks) {
    this.#cache = cache;
    this.#index = index;
    this.#origin = origin;
  }

  async read(block: Block, content: BlockContent, options: SpanReadOptions): Promise<Bytes[]> {
    const hash = this.#index.hashOf(block);
    const kept = await this.#cache.getBlock(hash);
    const cached = kept && (await this.#origin.unpack(block, content, kept).catch(() => undefined));
    if (cached) return cached;
    if (!options.plan) await (this.#cachedAreSkipped ??= this.#skipCached());
    const deflated = await this.#origin.spans.read(block.span, {
      plan: options.plan,
      signal: options.signal,
    });
    const parts = await this.#origin.unpack(block, content, deflated);
    await this.#cache.putBlock(hash, deflated);
    return parts;
  }

  /** Keeps what the cache has already from being read ahead. */
  async #skipCached(): Promise<void> {
    const { blocks } = this.#index;
    const cached = await this.#cache.store.has(this.#keys());
    this.#origin.spans.skip(blocks.filter((_, i) => cached[i]).map(spanOf));
  }

  #keys(): string[] {
    return this.#index.blocks.map((block) => blockKey(this.#index.hashOf(block)));
  }

  async plan(blocks: readonly Block[]): Promise<ReadPlan | undefined> {
    const cached = await this.#cache.hasBlocks(blocks.map((block) => this.#index.hashOf(block)));
    const missing = blocks.filter((_, i) => !cached[i]);
    // What lies between the changed blocks of an update is in the cache already.
    return this.#origin.spans.plan(missing.map(spanOf), cached.includes(true) ? 0 : undefined);
  }

  /** Reads every block, so that what is missing or damaged is fetched. */
  async download(label: string, { signal, onProgress }: JobOptions): Promise<void> {
    const { blocks } = this.#index;
    const total = blocks.reduce((sum, { span }) => sum + span.length, 0);
    this.#cache.checkRoom(label, total);
    const plan = await this.plan(blocks);
    let loaded = 0;
    try {
      await inParallel(blocks, 8, async (block) => {
        signal?.throwIfAborted();
        await this.read(block, `tar bytes from ${block.offset}`, { plan, signal });
        loaded += block.span.length;
        onProgress?.({ loaded, total });
      });
    } finally {
      plan?.close();
      await this.#cache.store.flush();
    }
    await this.#cache.checkKept(label, this.#keys());
  }
}
