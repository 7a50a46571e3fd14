import { closeSync, openSync } from "node:fs";
import type { Bytes } from "@loadout/common";
import { readRange } from "./read-range.node.ts";

/** A quarter of the 256 that macOS allows a process by default. */
const MOST_OPEN = 64;

/** The files that are open, the one used longest ago first. */
const pool = new Set<PooledFile>();
let lastUsed: PooledFile | undefined;

/** Opens a file. When the process has no descriptor left, the pool gives up its own and it tries again. */
export function openDescriptor(path: string, flags: string | number, mode?: number): number {
  try {
    return openSync(path, flags, mode);
  } catch (error) {
    if (!/^E[MN]FILE$/.test((error as NodeJS.ErrnoException).code!)) throw error;
    for (const file of pool) file.release();
    return openSync(path, flags, mode);
  }
}

/** A file that stays open only while it is among the last used, so that any number can be registered. */
export class PooledFile {
  readonly path: string;
  #fd: number | undefined;
  readonly #reads = new Set<Promise<number>>();

  constructor(path: string) {
    this.path = path;
  }

  /** Opens it again if need be. The number is good until the caller next awaits. */
  get fd(): number {
    if (lastUsed === this) return this.#fd!;
    pool.delete(this);
    for (const file of pool) {
      if (pool.size < MOST_OPEN) break;
      file.release();
    }
    this.#fd ??= openDescriptor(this.path, "r");
    pool.add(this);
    lastUsed = this;
    return this.#fd;
  }

  /** As `readRange`. */
  read(offset: number, bytes: Bytes): number | Promise<number> {
    const count = readRange(this.fd, offset, bytes);
    if (typeof count === "number") return count;
    this.#reads.add(count);
    return count.finally(() => this.#reads.delete(count));
  }

  /** Closes it, unless a read is under way, which could then meet another file under the same number. */
  release(): void {
    if (this.#fd === undefined || this.#reads.size > 0) return;
    closeSync(this.#fd);
    this.#fd = undefined;
    pool.delete(this);
    if (lastUsed === this) lastUsed = undefined;
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#reads);
    this.release();
  }
}
