import { fstatSync, type Stats, statSync } from "node:fs";
import { resolve } from "node:path";
import { type Bytes, closed, uncleared, wrapError } from "@loadout/common";
import { PooledFile } from "./pooled-file.node.ts";
import { replaced, Source, type SourceReadOptions } from "./source.ts";

/** A file on disk. */
export class FileSource extends Source {
  readonly #file: PooledFile;
  #stats: Stats;
  #closing: Promise<void> | undefined;

  constructor(path: string) {
    // Resolved now, because it may be opened again after the working folder has changed.
    const file = new PooledFile(resolve(path));
    const stats = fstatSync(file.fd);
    super(path, stats.size);
    this.#file = file;
    this.#stats = stats;
  }

  async read(offset: number, length: number, options?: SourceReadOptions): Promise<Bytes> {
    if (this.#closing) throw closed(this.label);
    try {
      const there = Math.max(0, Math.min(length, this.knownSize! - offset));
      const bytes = options?.into?.subarray(0, there) ?? uncleared(there);
      const reading = this.#file.read(offset, bytes);
      const count = typeof reading === "number" ? reading : await reading;
      if (!this.checksummed && this.changed) this.noteChange();
      return count < there ? bytes.slice(0, count) : bytes;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") throw replaced(this.label);
      throw wrapError(error, "io", `cannot read ${this.label}`);
    } finally {
      if (this.#closing) this.#file.release();
    }
  }

  override get changed(): boolean {
    try {
      return super.changed || this.#differs(fstatSync(this.#file.fd));
    } catch (error) {
      return (error as NodeJS.ErrnoException).code === "ENOENT";
    } finally {
      if (this.#closing) this.#file.release();
    }
  }

  #differs(now: Stats): boolean {
    const before = this.#stats;
    if (now.ino !== before.ino || now.size !== before.size || now.mtimeMs !== before.mtimeMs) return true;
    // A copy can keep the modification time, but no program can set the change time.
    if (now.ctimeMs === before.ctimeMs) return false;
    // That also moves when the file is only linked, renamed, deleted or given other permissions.
    const isMoved = statSync(this.#file.path, { throwIfNoEntry: false })?.ino !== now.ino;
    if (!isMoved && now.mode === before.mode && now.nlink === before.nlink) return true;
    this.#stats = now;
    return false;
  }

  override close(): Promise<void> {
    this.#closing ??= this.#file.close();
    return this.#closing;
  }
}
