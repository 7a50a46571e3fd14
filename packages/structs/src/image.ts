// Up to this many 32-bit words, a loop takes less than a call into the engine.
const FEW_WORDS = 16;

/**
 * Memory for one struct. Values pass through it, because making a `DataView` for the caller's bytes costs
 * more than the copy, and so that a refused value leaves those bytes alone.
 */
export class Image {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly view: DataView;
  readonly #words: Int32Array<ArrayBuffer>;

  constructor(size: number) {
    this.#words = new Int32Array(Math.ceil(size / 4));
    this.bytes = new Uint8Array(this.#words.buffer, 0, size);
    this.view = new DataView(this.#words.buffer);
  }

  clear(): void {
    const words = this.#words;
    if (words.length > FEW_WORDS) words.fill(0);
    else for (let i = 0; i < words.length; i++) words[i] = 0;
  }

  copy(): Uint8Array<ArrayBuffer> {
    const copy = new Uint8Array(this.bytes.length);
    copy.set(this.bytes);
    return copy;
  }

  copyTo(target: Uint8Array, offset: number): void {
    target.set(this.bytes, offset);
  }

  copyFrom(source: Uint8Array, offset: number): void {
    const { bytes } = this;
    const words = this.#words;
    if (source.length === bytes.length) bytes.set(source);
    else if (words.length > FEW_WORDS) {
      // Unlike `subarray`, this does not go through a Buffer's slow constructor.
      bytes.set(new Uint8Array(source.buffer, source.byteOffset + offset, bytes.length));
    } else {
      const whole = bytes.length >> 2;
      for (let i = 0, at = offset; i < whole; i++, at += 4) {
        words[i] = source[at]! | (source[at + 1]! << 8) | (source[at + 2]! << 16) | (source[at + 3]! << 24);
      }
      for (let i = whole * 4; i < bytes.length; i++) bytes[i] = source[offset + i]!;
    }
  }
}
