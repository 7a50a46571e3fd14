import { randomUUID } from "node:crypto";
import { closeSync, openSync, readSync, renameSync, rmSync, statSync, writeSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { PIECE } from "./writer.ts";

/** Whether a file name is that of an unfinished output. */
export const isPartial = (name: string): boolean => name.endsWith(".loadout-partial");

const partialPathFor = (path: string): string =>
  join(dirname(path), `.${basename(path).slice(0, 40)}.${randomUUID()}.loadout-partial`);

/** A file that takes its name only when it is whole, so that a failure leaves an earlier one intact. */
export class Output {
  readonly path: string;
  length = 0;
  readonly #partial: string;
  #fd: number | undefined;

  constructor(path: string) {
    this.path = path;
    this.#partial = partialPathFor(path);
    this.#fd = openSync(this.#partial, "wx+");
  }

  append(bytes: Uint8Array): void {
    this.writeAt(this.length, bytes);
    this.length += bytes.length;
  }

  writeAt(offset: number, bytes: Uint8Array): void {
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(this.#fd!, bytes, done, bytes.length - done, offset + done);
    }
  }

  /** What has been written. Each piece is overwritten by the next. */
  *pieces(): Generator<Uint8Array> {
    const buffer = new Uint8Array(Math.min(PIECE, this.length));
    for (let at = 0; at < this.length; ) {
      const count = readSync(this.#fd!, buffer, 0, buffer.length, at);
      if (count === 0) throw new Error("the output shrank while it was written");
      at += count;
      yield buffer.subarray(0, count);
    }
  }

  commit(): void {
    this.#close();
    try {
      renameSync(this.#partial, this.path);
    } catch (error) {
      if (process.platform !== "win32" || !statSync(this.path, { throwIfNoEntry: false })?.isFile())
        throw error;
      this.#replaceOpenFile();
    }
  }

  /** Windows does not rename over a file that a game has open, but lets that file be moved and deleted. */
  #replaceOpenFile(): void {
    const aside = partialPathFor(this.path);
    renameSync(this.path, aside);
    try {
      renameSync(this.#partial, this.path);
    } catch (error) {
      renameSync(aside, this.path);
      throw error;
    }
    rmSync(aside, { force: true });
  }

  /** Does nothing after `commit`. */
  discard(): void {
    this.#close();
    rmSync(this.#partial, { force: true });
  }

  #close(): void {
    const fd = this.#fd;
    this.#fd = undefined;
    if (fd !== undefined) closeSync(fd);
  }
}
