import { randomUUID } from "node:crypto";
import { closeSync, ftruncateSync, unlinkSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Bytes, uncleared } from "@loadout/common";
import { openDescriptor } from "../pooled-file.node.ts";
import { readRange } from "../read-range.node.ts";
import type { Spill } from "../spool.ts";

const PAGE = 64 * 1024;

/** One temporary file, whose pages all spills share. It has no name, so that not even a crash leaves it behind. */
class PageFile {
  #fd: number | undefined;
  #pageCount = 0;
  /** The lowest last, so that a spill's pages tend to follow each other. */
  #free: number[] = [];

  get fd(): number {
    if (this.#fd !== undefined) return this.#fd;
    const path = join(tmpdir(), `loadout-${randomUUID()}`);
    this.#fd = openDescriptor(path, "wx+", 0o600);
    unlinkSync(path);
    return this.#fd;
  }

  take(): number {
    return this.#free.pop() ?? this.#pageCount++;
  }

  /** The free pages at its end go back to the disk, and the file goes with its last page. */
  giveBack(pages: readonly number[]): void {
    const free = this.#free.concat(pages).sort((a, b) => b - a);
    let atEnd = 0;
    while (free[atEnd] === this.#pageCount - atEnd - 1) atEnd++;
    this.#free = free.slice(atEnd);
    this.#pageCount -= atEnd;
    if (this.#fd === undefined || atEnd === 0) return;
    ftruncateSync(this.#fd, this.#pageCount * PAGE);
    if (this.#pageCount > 0) return;
    closeSync(this.#fd);
    this.#fd = undefined;
  }
}

const file = new PageFile();
/** Frees the pages of a bundle that its owner forgot to close. */
const forgotten = new FinalizationRegistry((pages: number[]) => file.giveBack(pages));

class PagedSpill implements Spill {
  readonly #pages: number[] = [];
  readonly #reads = new Set<Promise<unknown>>();
  #length = 0;

  constructor() {
    forgotten.register(this, this.#pages);
  }

  /** Cuts bytes that lie at `offset` of the spill into parts that each lie in one stretch of the file. */
  *#partsOf(bytes: Bytes, offset: number): Generator<[part: Bytes, position: number]> {
    const pages = this.#pages;
    for (let done = 0; done < bytes.length; ) {
      const first = Math.floor((offset + done) / PAGE);
      let next = first + 1;
      while (next * PAGE < offset + bytes.length && pages[next] === pages[next - 1]! + 1) next++;
      const part = bytes.subarray(done, next * PAGE - offset);
      yield [part, pages[first]! * PAGE + ((offset + done) % PAGE)];
      done += part.length;
    }
  }

  async append(chunks: readonly Bytes[]): Promise<void> {
    let length = this.#length;
    for (const chunk of chunks) {
      while (this.#pages.length * PAGE < length + chunk.length) this.#pages.push(file.take());
      for (const [part, position] of this.#partsOf(chunk, length)) {
        for (let at = 0; at < part.length; )
          at += writeSync(file.fd, part, at, part.length - at, position + at);
      }
      length += chunk.length;
    }
    this.#length = length;
  }

  async read(offset: number, length: number): Promise<Bytes> {
    const bytes = uncleared(length);
    for (const [part, position] of this.#partsOf(bytes, offset)) {
      const reading = readRange(file.fd, position, part);
      if (typeof reading === "number") continue;
      this.#reads.add(reading);
      await reading.finally(() => this.#reads.delete(reading));
    }
    return bytes;
  }

  async close(): Promise<void> {
    // A read under way must not meet another spill's bytes in its pages.
    while (this.#reads.size > 0) {
      await Promise.allSettled(this.#reads);
      await new Promise(setImmediate);
    }
    file.giveBack(this.#pages.splice(0));
  }
}

export async function createSpill(): Promise<Spill> {
  return new PagedSpill();
}
