import { closeSync, fstatSync, openSync, read, readSync } from "node:fs";
import { promisify } from "node:util";
import type { Bytes } from "@loadout/common";
import { closed, wrapError } from "@loadout/common";
import { Source, type SourceReadOptions } from "./source.ts";

/** Below this, a trip to the thread pool costs more than the read. */
export const POOL_FROM = 256 * 1024;

const readInPool = promisify(read);

export async function readFileRange(
  { fd }: { readonly fd: number },
  offset: number,
  length: number,
  into?: Bytes,
): Promise<Bytes> {
  const bytes = into?.subarray(0, length) ?? new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  for (let filled = 0; filled < length; ) {
    const range = [bytes, filled, Math.min(length - filled, 2 ** 30), offset + filled] as const;
    const count = length < POOL_FROM ? readSync(fd, ...range) : (await readInPool(fd, ...range)).bytesRead;
    if (count === 0) return bytes.slice(0, filled);
    filled += count;
  }
  return bytes;
}

/** Closes the file of a bundle that its owner forgot. */
const forgotten = new FinalizationRegistry(closeSync);

class FileSource extends Source {
  readonly fd: number;
  readonly #modified: number;
  #reads = 0;
  #closing: Promise<void> | undefined;
  #onIdle: (() => void) | undefined;

  constructor(path: string, fd: number) {
    const { size, mtimeMs } = fstatSync(fd);
    super(path, size);
    this.fd = fd;
    this.#modified = mtimeMs;
    forgotten.register(this, fd, this);
  }

  async read(offset: number, length: number, options?: SourceReadOptions): Promise<Bytes> {
    if (this.#closing) throw closed(this.label);
    this.#reads++;
    try {
      const there = Math.max(0, Math.min(length, this.knownSize! - offset));
      const bytes = await readFileRange(this, offset, there, options?.into);
      if (!this.checksummed) this.#checkUnchanged();
      return bytes;
    } catch (error) {
      throw wrapError(error, "io", `cannot read ${this.label}`);
    } finally {
      if (--this.#reads === 0) this.#onIdle?.();
    }
  }

  #checkUnchanged(): void {
    const { size, mtimeMs } = fstatSync(this.fd);
    if (size !== this.knownSize || mtimeMs !== this.#modified) this.noteChange();
  }

  /** Waits for reads under way, which could otherwise meet another file under the same number. */
  override close(): Promise<void> {
    this.#closing ??= new Promise<void>((resolve) => {
      this.#onIdle = resolve;
      if (this.#reads === 0) resolve();
    }).then(() => {
      forgotten.unregister(this);
      closeSync(this.fd);
    });
    return this.#closing;
  }
}

export async function openFile(path: string): Promise<Source> {
  return new FileSource(path, openSync(path, "r"));
}
