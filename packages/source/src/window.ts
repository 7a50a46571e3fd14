import type { Bytes } from "@loadout/common";
import { pace } from "@loadout/common";
import type { Source } from "./source.ts";

/**
 * Reads headers that lie scattered through a source, front to back. The window widens
 * while they are close together, and narrows again after a large file.
 */
export class Window {
  readonly #source: Source;
  readonly #least: number;
  readonly #most: number;
  #bytes: Bytes;
  #start = 0;
  #width: number;

  constructor(source: Source, head: Bytes) {
    this.#source = source;
    this.#bytes = head;
    [this.#least, this.#most] = source.remote ? [2 ** 15, 2 ** 22] : [2 ** 12, 2 ** 16];
    this.#width = this.#least;
  }

  /** Gives a view: fewer than `length` bytes only at the end of the source. */
  async read(offset: number, length: number): Promise<Bytes> {
    const end = this.#start + this.#bytes.length;
    if (offset < this.#start || offset + length > end) {
      await pace();
      const near = offset - end < Math.max(this.#least, this.#width / 4);
      this.#width = near ? Math.min(this.#width * 2, this.#most) : this.#least;
      this.#bytes = await this.#source.read(offset, Math.max(length, this.#width));
      this.#start = offset;
    }
    return this.#bytes.subarray(offset - this.#start, offset - this.#start + length);
  }
}
