import { fstatSync, readSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { wrapError } from "@loadout/errors";
import type { Bytes } from "../bytes.ts";
import { closed, Source } from "./source.ts";

/** Below this, a trip to the thread pool costs more than the read. */
export const POOL_FROM = 256 * 1024;

export async function readFileRange(file: FileHandle, offset: number, length: number): Promise<Bytes> {
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  let filled = 0;
  while (filled < length) {
    const range = { offset: filled, length: Math.min(length - filled, 2 ** 30), position: offset + filled };
    const count =
      length < POOL_FROM ? readSync(file.fd, bytes, range) : (await file.read(bytes, range)).bytesRead;
    if (count === 0) return bytes.slice(0, filled);
    filled += count;
  }
  return bytes;
}

class FileSource extends Source {
  readonly #file: FileHandle;
  readonly #modified: number;

  constructor(path: string, file: FileHandle) {
    const { size, mtimeMs } = fstatSync(file.fd);
    super(path, size);
    this.#file = file;
    this.#modified = mtimeMs;
  }

  async read(offset: number, length: number): Promise<Bytes> {
    if (this.#file.fd === -1) throw closed(this.label);
    try {
      const bytes = await readFileRange(
        this.#file,
        offset,
        Math.max(0, Math.min(length, this.knownSize! - offset)),
      );
      if (!this.checksummed) this.#checkUnchanged();
      return bytes;
    } catch (error) {
      throw wrapError(error, "io", `cannot read ${this.label}`);
    }
  }

  #checkUnchanged(): void {
    const { size, mtimeMs } = fstatSync(this.#file.fd);
    if (size !== this.knownSize || mtimeMs !== this.#modified) this.noteChange();
  }

  override close(): Promise<void> {
    return this.#file.close();
  }
}

export async function openFile(path: string): Promise<Source> {
  return new FileSource(path, await open(path));
}
