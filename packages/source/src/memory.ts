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
  /** Where everything is counted: here, until `moveTo`. */
  #pool: ArchiveMemory = this;

  constructor(budget: number = 256 * 2 ** 20, onGrow?: () => void) {
    this.#unpackedShare = budget / 4;
    this.blockShare = Math.min(budget / 16, MOST_BLOCKS);
    this.#onGrow = onGrow;
  }

  /** Hands a lone bundle's memory to the manager that registers it. */
  moveTo(pool: ArchiveMemory): void {
    this.trimBlocks(0);
    this.#pool = pool;
    pool.unpacked += this.unpacked;
    pool.#onGrow?.();
  }

  /** Takes room for unpacked bytes, if there is any. */
  reserve(bytes: number): boolean {
    if (this.#pool.unpacked + bytes > this.#pool.#unpackedShare) return false;
    this.#pool.unpacked += bytes;
    this.#pool.#onGrow?.();
    return true;
  }

  release(bytes: number): void {
    this.#pool.unpacked -= bytes;
  }

  block(key: object): Bytes | undefined {
    return this.#pool.#blocks.get(key);
  }

  keepBlock(key: object, bytes: Bytes): void {
    this.dropBlock(key);
    this.#pool.#blocks.set(key, bytes);
    this.#pool.blockBytes += bytes.length;
    this.#pool.trimBlocks(Math.max(this.#pool.blockShare, WORKING_BLOCKS));
    this.#pool.#onGrow?.();
  }

  dropBlock(key: object): void {
    this.#pool.blockBytes -= this.#pool.#blocks.get(key)?.length ?? 0;
    this.#pool.#blocks.delete(key);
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
