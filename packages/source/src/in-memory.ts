import type { Bytes } from "@loadout/common";
import { wrapError } from "@loadout/common";
import { Source } from "./source.ts";

/** The label of a source that has no name. */
export const UNNAMED = "the bundle";

export class BytesSource extends Source {
  readonly #bytes: Uint8Array;

  constructor(bytes: ArrayBuffer | ArrayBufferView) {
    super(UNNAMED, bytes.byteLength);
    // A plain view, because the slice method of a Node Buffer does not copy.
    this.#bytes = ArrayBuffer.isView(bytes)
      ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
      : new Uint8Array(bytes);
    this.borrowedBytes = bytes.byteLength;
  }

  async read(offset: number, length: number): Promise<Bytes> {
    if (this.#bytes.length !== this.knownSize) this.noteChange();
    return this.#bytes.slice(offset, offset + length);
  }
}

/** The `Blob` of jsdom, in which many games run their tests, can be read only through a `FileReader`. */
function bufferOf(blob: Blob): Promise<ArrayBuffer> {
  if (blob.arrayBuffer) return blob.arrayBuffer();
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = () => reject(reader.error);
    reader.readAsArrayBuffer(blob);
  });
}

const PAGE = 256 * 1024;
const READS_BEFORE_PAGING = 5;
const MOST_PAGES = 4;
const KEEP_PAGES_MS = 100;

/** Reads ranges of a Blob that only grows. Each read is a trip to another process, so a run of small ones shares a page. */
export function blobReader(): (blob: Blob, offset: number, length: number) => Promise<Bytes> {
  const pages = new Map<number, Promise<ArrayBuffer>>();
  let [lastStart, streak] = [0, 0];
  return async (blob, offset, length) => {
    const start = offset - (offset % PAGE);
    streak = start === lastStart ? streak + 1 : 1;
    lastStart = start;
    const fits = length <= PAGE / 4 && offset + length <= start + PAGE && start + PAGE <= blob.size;
    if (!fits || (streak < READS_BEFORE_PAGING && !pages.has(start))) {
      return new Uint8Array(await bufferOf(blob.slice(offset, offset + length)));
    }
    if (!pages.has(start)) {
      // They are outside the budget, so they last only as long as a burst of reads.
      if (pages.size === 0) setTimeout(() => pages.clear(), KEEP_PAGES_MS);
      if (pages.size === MOST_PAGES) pages.delete(pages.keys().next().value!);
      pages.set(start, bufferOf(blob.slice(start, start + PAGE)));
    }
    return new Uint8Array(await pages.get(start)!, offset - start, length).slice();
  };
}

export class BlobSource extends Source {
  readonly #blob: Blob;
  readonly #readRange = blobReader();

  constructor(blob: Blob) {
    super((blob as File).name || UNNAMED, blob.size);
    this.#blob = blob;
  }

  read(offset: number, length: number): Promise<Bytes> {
    return this.#readRange(this.#blob, offset, length).catch((error: unknown) => {
      throw wrapError(error, "io", `cannot read ${this.label}`);
    });
  }
}
