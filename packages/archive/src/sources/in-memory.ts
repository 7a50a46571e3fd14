import { wrapError } from "@loadout/errors";
import type { Bytes } from "../bytes.ts";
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

export async function readBlobRange(blob: Blob, offset: number, length: number): Promise<Bytes> {
  return new Uint8Array(await blob.slice(offset, offset + length).arrayBuffer());
}

export class BlobSource extends Source {
  readonly #blob: Blob;

  constructor(blob: Blob) {
    super((blob as File).name || UNNAMED, blob.size);
    this.#blob = blob;
  }

  read(offset: number, length: number): Promise<Bytes> {
    return readBlobRange(this.#blob, offset, length).catch((error: unknown) => {
      throw wrapError(error, "io", `cannot read ${this.label}`);
    });
  }
}
