/**
 * Memory for one struct. Values pass through it, because making a `DataView` for the caller's bytes costs
 * more than the copy, and so that a refused value leaves those bytes alone.
 */
export class Image {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly view: DataView;

  constructor(size: number) {
    this.bytes = new Uint8Array(size);
    this.view = new DataView(this.bytes.buffer);
  }

  clear(): void {
    this.bytes.fill(0);
  }

  copy(): Uint8Array<ArrayBuffer> {
    return this.bytes.slice();
  }

  copyTo(target: Uint8Array, offset: number): void {
    target.set(this.bytes, offset);
  }

  copyFrom(source: Uint8Array, offset: number): void {
    const { bytes } = this;
    bytes.set(source.length === bytes.length ? source : source.subarray(offset, offset + bytes.length));
  }
}
