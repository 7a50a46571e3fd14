import { LoadoutError, quote } from "@loadout/errors";
import { sha256 } from "#hash";
import { inflate } from "#inflate";
import {
  type Archive,
  type ArchiveFile,
  cutShort,
  damaged,
  type JobOptions,
  type OpenContext,
  type ReadOptions,
  untrusted,
} from "../archive.ts";
import { inParallel, onAbort, unlessAborted } from "../async.ts";
import { type Bytes, toBase64 } from "../bytes.ts";
import { lastAtOrBefore } from "../search.ts";
import { ReadAhead } from "../sources/read-ahead.ts";
import { replaced, type Source } from "../sources/source.ts";
import type { Block, Index } from "./seekable-layout.ts";

/** The read of a block that several files wait for. It stops when the last of them leaves. */
interface SharedRead {
  readonly bytes: Promise<Bytes>;
  readonly stop: AbortController | undefined;
  waiters: number;
}

const BLOCKS_AT_ONCE = 4;

/** Reads files from the blocks of a seekable bundle, and checks each block before it is used. */
export class SeekableArchive implements Archive {
  readonly files: readonly ArchiveFile[];
  readonly source: Source;
  readonly index: Index;
  readonly #context: OpenContext;
  readonly #reading = new Map<Block, SharedRead>();

  constructor(source: Source, index: Index, context: OpenContext) {
    this.files = index.files;
    this.source = source;
    this.index = index;
    this.#context = context;
  }

  blocksOf({ offset, size }: ArchiveFile): Block[] {
    const { blocks } = this.index;
    return size === 0
      ? []
      : blocks.slice(lastAtOrBefore(blocks, offset), lastAtOrBefore(blocks, offset + size - 1) + 1);
  }

  async read(file: ArchiveFile, options: ReadOptions): Promise<Bytes> {
    const blocks = this.blocksOf(file);
    if (blocks.length === 1) {
      const block = blocks[0]!;
      const bytes = this.#context.memory.block(block) ?? (await this.#readShared(block, file, options));
      return bytes.slice(file.offset - block.offset, file.offset - block.offset + file.size);
    }
    const whole = new Uint8Array(file.size);
    const plan = options.plan ?? (await this.planBlocks(blocks));
    try {
      await inParallel(blocks, BLOCKS_AT_ONCE, async (block) => {
        const bytes = await this.readBlock(block, quote(file.path), { plan, signal: options.signal });
        const start = file.offset - block.offset;
        const part = bytes.subarray(Math.max(0, start), start + file.size);
        whole.set(part, Math.max(0, -start));
        options.onBytes?.(part.length);
      });
    } finally {
      if (!options.plan) plan?.close();
    }
    return whole;
  }

  #readShared(block: Block, file: ArchiveFile, options: ReadOptions): Promise<Bytes> {
    let shared = this.#reading.get(block);
    if (!shared || shared.stop?.signal.aborted) {
      const stop = this.source.remote ? new AbortController() : undefined;
      const bytes = this.readBlock(block, quote(file.path), { plan: options.plan, signal: stop?.signal });
      const finish = (result?: Bytes): void => {
        if (this.#reading.get(block)?.bytes !== bytes) return;
        this.#reading.delete(block);
        const holdsOtherFiles = block.size - file.size > 1024;
        if (result && holdsOtherFiles) this.#context.memory.keepBlock(block, result);
      };
      bytes.then(finish, () => finish());
      shared = { bytes, stop, waiters: 0 };
      this.#reading.set(block, shared);
    }
    const read = shared;
    if (!read.stop) return read.bytes;
    read.waiters++;
    const stopListening = onAbort(options.signal, () => --read.waiters === 0 && read.stop!.abort());
    return unlessAborted(read.bytes, options.signal).finally(stopListening);
  }

  /** Gives a block's inflated bytes, from the cache if it has them. `holds` names its content in errors. */
  async readBlock(block: Block, holds: string, options: ReadOptions): Promise<Bytes> {
    const { source } = this;
    const { cache } = this.#context;
    const cached =
      cache && (await cache.getBlock(this.index.hashOf(block), (found) => this.#unpack(block, found)));
    if (cached) return cached;
    const deflated = await (options.plan ?? source).read(block.span.offset, block.span.length, options);
    try {
      const bytes = await this.#unpack(block, deflated);
      if (cache) await cache.putBlock(this.index.hashOf(block), deflated);
      return bytes;
    } catch (error) {
      if (source.changed) throw replaced(source.label);
      if (deflated.length < block.span.length) throw cutShort(source.label, `it ends before ${holds}`);
      const what = `the block that holds ${holds} fails its check`;
      if (error instanceof LoadoutError || this.#context.indexHash !== undefined)
        throw untrusted(source.label, what);
      throw damaged(source.label, `${what}, or the file was replaced while it was open`, error);
    }
  }

  async #unpack(block: Block, deflated: Bytes): Promise<Bytes> {
    const bytes = await inflate(deflated, block);
    const hashed = this.#context.cache || this.#context.indexHash !== undefined;
    if (hashed && toBase64(await sha256(bytes)) !== this.index.hashOf(block)) {
      throw untrusted(this.source.label, "wrong SHA-256");
    }
    return bytes;
  }

  planReads(files: readonly ArchiveFile[]): Promise<ReadAhead | undefined> {
    return this.planBlocks(
      this.source.remote ? [...new Set(files.flatMap((file) => this.blocksOf(file)))] : [],
    );
  }

  async planBlocks(blocks: readonly Block[]): Promise<ReadAhead | undefined> {
    if (!this.source.remote) return undefined;
    const { cache, memory } = this.#context;
    const cached = await cache?.hasBlocks(blocks.map(this.index.hashOf));
    const needed = blocks.filter((block, i) => !cached?.[i] && !memory.block(block));
    // What lies between the changed blocks of an update is in the cache already.
    return new ReadAhead(
      this.source,
      needed.map(({ span }) => span),
      cached?.includes(true) ? 0 : undefined,
    );
  }

  async verify(): Promise<void> {
    await (await import("./seekable-verify.ts")).verifySeekable(this, this.#context);
  }

  async download(options: JobOptions): Promise<void> {
    await this.#context.cache?.downloadBlocks(this, options);
  }

  close(): Promise<void> {
    this.#reading.clear();
    for (const block of this.index.blocks) this.#context.memory.dropBlock(block);
    return this.source.close();
  }
}
