import {
  type Bytes,
  inParallel,
  joined,
  lastAtOrBefore,
  onAbort,
  onDemand,
  uncleared,
  unlessAborted,
} from "@loadout/common";
import type { ReadPlan, Source } from "@loadout/source";
import type { Archive, ArchiveFile, Listing, OpenContext, ReadOptions } from "../archive.ts";
import type { BlockContent, BlockReader } from "./seekable-blocks.ts";
import type { Block, Index } from "./seekable-layout.ts";
import { padded, TAR_BLOCK } from "./tar-layout.ts";

const loadVerify = onDemand(() => import("./seekable-verify.ts"));

/** The read of a block that several files wait for. It stops when the last of them leaves. */
interface SharedRead {
  readonly bytes: Promise<Bytes>;
  readonly stop: AbortController | undefined;
  waiters: number;
}

const BLOCKS_AT_ONCE = 4;

/** Reads files from the blocks of a seekable bundle. */
export class SeekableArchive implements Archive {
  readonly listing: Listing;
  readonly source: Source;
  readonly index: Index;
  readonly #blocks: BlockReader;
  readonly #context: OpenContext;
  readonly #reading = new Map<Block, SharedRead>();
  readonly #spareBuffers: Bytes[] = [];
  #ownReads = 0;

  constructor(source: Source, index: Index, blocks: BlockReader, context: OpenContext) {
    this.#blocks = blocks;
    this.listing = index.listing;
    this.source = source;
    this.index = index;
    this.#context = context;
  }

  get files(): ArchiveFile[] {
    return this.index.listing.all();
  }

  blocksOf({ offset, size }: ArchiveFile): Block[] {
    const { blocks } = this.index;
    return size === 0
      ? []
      : blocks.slice(lastAtOrBefore(blocks, offset), lastAtOrBefore(blocks, offset + size - 1) + 1);
  }

  read(file: ArchiveFile, options: ReadOptions): Bytes | Promise<Bytes> {
    if (file.size === 0) return new Uint8Array();
    const block = this.index.blocks[lastAtOrBefore(this.index.blocks, file.offset)]!;
    const start = file.offset - block.offset;
    const shared = start + file.size <= block.size && block.size - padded(file.size) > TAR_BLOCK;
    if (!shared) return this.#readOwnBlocks(file, this.blocksOf(file), options);
    const copyFrom = (bytes: Bytes): Bytes => new Uint8Array(bytes.subarray(start, start + file.size));
    const inflated = this.#context.memory.block(block);
    return inflated ? copyFrom(inflated) : this.#readShared(block, file, options).then(copyFrom);
  }

  async #readOwnBlocks(file: ArchiveFile, blocks: readonly Block[], options: ReadOptions): Promise<Bytes> {
    const bytes = uncleared(file.size);
    const { remote } = this.source;
    const plan = options.plan ?? (remote && blocks.length > 1 ? await this.planBlocks(blocks) : undefined);
    const copyBlock = async (block: Block): Promise<void> => {
      // Fresh memory costs more than the read that fills it, so local reads take turns with a few buffers.
      const into = remote ? undefined : this.#takeBuffer(block.span.length);
      const signal = remote || blocks.length > 1 ? options.signal : undefined;
      signal?.throwIfAborted();
      let at = block.offset - file.offset;
      for (const part of await this.#blocks.read(block, file, { plan, signal, into })) {
        const wanted = part.subarray(Math.max(0, -at), Math.max(0, file.size - at));
        if (wanted.length > 0) bytes.set(wanted, Math.max(0, at));
        if (blocks.length > 1) options.onBytes?.(wanted.length);
        at += part.length;
      }
      if (into) this.#spareBuffers.push(into);
    };
    this.#ownReads++;
    try {
      await (blocks.length === 1 ? copyBlock(blocks[0]!) : inParallel(blocks, BLOCKS_AT_ONCE, copyBlock));
      return bytes;
    } finally {
      if (!options.plan) plan?.close();
      if (--this.#ownReads === 0) this.#spareBuffers.length = 0;
    }
  }

  #takeBuffer(length: number): Bytes {
    const found = this.#spareBuffers.findIndex((buffer) => buffer.length >= length);
    // One that is too small goes, so that the spares never outnumber the reads.
    const [spare] = this.#spareBuffers.splice(Math.max(0, found), 1);
    return found < 0 ? uncleared(length) : spare!;
  }

  #readShared(block: Block, file: ArchiveFile, options: ReadOptions): Promise<Bytes> {
    let shared = this.#reading.get(block);
    if (!shared || shared.stop?.signal.aborted) {
      const stop = this.source.remote ? new AbortController() : undefined;
      const bytes = this.readBlock(block, file, { plan: options.plan, signal: stop?.signal });
      const finish = (result?: Bytes): void => {
        if (this.#reading.get(block)?.bytes !== bytes) return;
        this.#reading.delete(block);
        if (result) this.#context.memory.keepBlock(block, result);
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

  async readBlock(block: Block, content: BlockContent, options: ReadOptions): Promise<Bytes> {
    return joined(await this.#blocks.read(block, content, options));
  }

  planReads(files: readonly ArchiveFile[]): Promise<ReadPlan | undefined> {
    return this.planBlocks(
      this.source.remote ? [...new Set(files.flatMap((file) => this.blocksOf(file)))] : [],
    );
  }

  async planBlocks(blocks: readonly Block[]): Promise<ReadPlan | undefined> {
    if (!this.source.remote) return undefined;
    return this.#blocks.plan(blocks.filter((block) => !this.#context.memory.block(block)));
  }

  async verify(): Promise<void> {
    await (await loadVerify()).verifySeekable(this, this.#context);
  }

  close(): Promise<void> {
    this.#reading.clear();
    for (const block of this.index.blocks) this.#context.memory.dropBlock(block);
    return this.source.close();
  }
}
