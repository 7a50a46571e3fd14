import type { Bytes } from "@loadout/common";

/** Enough that neighbouring loads share a block, however small the budget is. */
const WORKING_BLOCKS = 2 * 2 ** 20;
const MOST_BLOCKS = 16 * 2 ** 20;

/** The part of a manager's budget that its archives use: unpacked archives, and recently inflated blocks. */
export class ArchiveMemory {
  /** Bytes of archives that cannot be read by range. They stay until their bundle closes. */
  unpacked = 0;
  /** Bytes of blocks, which can be dropped at any time. */
  blockBytes = 0;
  /** What blocks may keep while nothing loads. */
  readonly blockShare: number;
  readonly #unpackedShare: number;
  readonly #onGrow: (() => void) | undefined;
  readonly #blocks = new Map<object, Bytes>();

  constructor(budget: number = 256 * 2 ** 20, onGrow?: () => void) {
    this.#unpackedShare = budget / 4;
    this.blockShare = Math.min(budget / 16, MOST_BLOCKS);
    this.#onGrow = onGrow;
  }

  /** Takes room for unpacked bytes, if there is any. */
  reserve(bytes: number): boolean {
    if (this.unpacked + bytes > this.#unpackedShare) return false;
    this.unpacked += bytes;
    this.#onGrow?.();
    return true;
  }

  release(bytes: number): void {
    this.unpacked -= bytes;
  }

  block(key: object): Bytes | undefined {
    return this.#blocks.get(key);
  }

  keepBlock(key: object, bytes: Bytes): void {
    this.dropBlock(key);
    this.#blocks.set(key, bytes);
    this.blockBytes += bytes.length;
    this.trimBlocks(Math.max(this.blockShare, WORKING_BLOCKS));
    this.#onGrow?.();
  }

  dropBlock(key: object): void {
    this.blockBytes -= this.#blocks.get(key)?.length ?? 0;
    this.#blocks.delete(key);
  }

  /** Drops the oldest blocks until the rest fit. */
  trimBlocks(room: number): void {
    if (this.blockBytes <= room) return;
    for (const key of this.#blocks.keys()) {
      this.dropBlock(key);
      if (this.blockBytes <= room) return;
    }
  }
}
