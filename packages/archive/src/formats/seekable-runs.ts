import type { ArchiveMemory } from "@loadout/source";
import { joinCrc } from "./crc-join.ts";
import type { Block } from "./seekable-layout.ts";

const RUN_BYTES = 512 * 1024;
/** How far ahead of the reader the runs go. All of it has to fit the least room that blocks have in memory. */
const LEAD_BYTES = 1024 * 1024;
/** A larger block is worth a job of its own, and goes straight into its file. */
const LARGEST_BLOCK = 256 * 1024;

/** Blocks that follow each other are one deflate stream, with one CRC. */
function asOneBlock(run: readonly Block[]): Block {
  const [first, last] = [run[0]!, run.at(-1)!];
  return {
    offset: first.offset,
    size: last.offset + last.size - first.offset,
    crc: run.reduce((crc, block) => joinCrc(crc, block.crc, block.size), 0),
    unfinished: true,
    span: { offset: first.span.offset, length: last.span.offset + last.span.length - first.span.offset },
    number: first.number,
  };
}

/**
 * For a reader that goes through a bundle in order, inflates the next small blocks in runs. A run is one
 * read and one job for another thread, where its blocks would be dozens of each on this one.
 */
export class BlockRuns {
  readonly #blocks: readonly Block[];
  readonly #memory: ArchiveMemory;
  readonly #read: (block: Block) => Promise<Uint8Array<ArrayBuffer>>;
  readonly #underWay = new Map<Block, Promise<void>>();
  /** The number of the first block that no run has covered. */
  #next = 0;

  constructor(
    blocks: readonly Block[],
    memory: ArchiveMemory,
    read: (block: Block) => Promise<Uint8Array<ArrayBuffer>>,
  ) {
    this.#blocks = blocks;
    this.#memory = memory;
    this.#read = read;
  }

  /** Resolves when the run that has this block has ended. The block is in memory then, unless the run failed. */
  runOf(block: Block): Promise<void> | undefined {
    return this.#underWay.get(block);
  }

  keepAheadOf(current: Block): void {
    const blocks = this.#blocks;
    const hasGoneBack = (blocks[this.#next - 1]?.offset ?? 0) > current.offset + 2 * LEAD_BYTES;
    if (hasGoneBack || this.#next <= current.number) this.#next = current.number + 1;
    while (this.#next < blocks.length && blocks[this.#next]!.offset < current.offset + LEAD_BYTES) {
      const run: Block[] = [];
      const end = blocks[this.#next]!.offset + RUN_BYTES;
      for (let block = blocks[this.#next]; block && block.offset < end; block = blocks[this.#next]) {
        this.#next++;
        if (block.size > LARGEST_BLOCK || this.#memory.block(block) || this.#underWay.has(block)) break;
        run.push(block);
      }
      if (run.length > 1) this.#start(run);
    }
  }

  #start(run: readonly Block[]): void {
    const whole = asOneBlock(run);
    // After a failure each block is read by itself, so that damage costs only the files of its own block.
    const reading = this.#read(whole).catch(() => undefined);
    const ended = reading.then((bytes) => {
      for (const block of run) {
        const start = block.offset - whole.offset;
        if (this.#underWay.delete(block) && bytes)
          this.#memory.keepBlock(block, bytes.subarray(start, start + block.size));
      }
    });
    for (const block of run) this.#underWay.set(block, ended);
  }

  close(): void {
    this.#underWay.clear();
  }
}
