/** What a PNG's chunks say of its pixels. */
export interface PngFormat {
  readonly width: number;
  readonly height: number;
  /** Bits of one sample. */
  readonly depth: number;
  readonly colorType: number;
  readonly isInterlaced: boolean;
  readonly palette: Uint8Array | undefined;
  /** The alpha of each colour of the palette, or the one colour that is transparent. */
  readonly alpha: Uint8Array | undefined;
}

type Pass = readonly [x: number, y: number, stepX: number, stepY: number];

/** An interlaced picture is seven smaller ones, each of every so many pixels. */
// biome-ignore format: a table
const ADAM7: readonly Pass[] = [
  [0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2],
];
/** By colour type. */
const SAMPLES_A_PIXEL = [1, 0, 3, 1, 2, 0, 4];

/** Turns a PNG's inflated data into RGBA pixels, as it arrives. Each row is a filter byte and then samples. */
export class PngRows {
  readonly pixels: Uint8Array<ArrayBuffer>;
  readonly #format: PngFormat;
  readonly #bitsAPixel: number;
  readonly #passes: Pass[];
  /** RGBA for each value, if a pixel is one sample of up to 8 bits. */
  readonly #colors: Int32Array | undefined;
  readonly #words: Int32Array;
  #row!: Uint8Array;
  #above!: Uint8Array;
  #filled = 0;
  #y = 0;

  constructor(format: PngFormat) {
    const { width, height } = format;
    this.#format = format;
    this.pixels = new Uint8Array(width * height * 4);
    this.#words = new Int32Array(this.pixels.buffer);
    this.#bitsAPixel = SAMPLES_A_PIXEL[format.colorType]! * format.depth;
    this.#colors = this.#bitsAPixel <= 8 ? colorTable(format) : undefined;
    this.#passes = format.isInterlaced ? ADAM7.filter(([x, y]) => x < width && y < height) : [[0, 0, 1, 1]];
    this.#startPass();
  }

  get isComplete(): boolean {
    return this.#passes.length === 0;
  }

  add(data: Uint8Array): void {
    for (let at = 0; at < data.length && !this.isComplete; ) {
      const count = Math.min(this.#row.length - this.#filled, data.length - at);
      this.#row.set(new Uint8Array(data.buffer, data.byteOffset + at, count), this.#filled);
      at += count;
      this.#filled += count;
      if (this.#filled === this.#row.length) this.#finishRow();
    }
  }

  #startPass(): void {
    const [x, y, stepX] = this.#passes[0]!;
    const length = 1 + Math.ceil((Math.ceil((this.#format.width - x) / stepX) * this.#bitsAPixel) / 8);
    const both = new Uint8Array(2 * length);
    this.#row = both.subarray(0, length);
    this.#above = both.subarray(length);
    this.#y = y;
  }

  #finishRow(): void {
    const { width, height } = this.#format;
    const [x, , stepX, stepY] = this.#passes[0]!;
    const row = this.#row;
    unfilter(row, this.#above, Math.ceil(this.#bitsAPixel / 8));
    this.#write(row, this.#y * width + x, (this.#y + 1) * width, stepX);
    this.#row = this.#above;
    this.#above = row;
    this.#filled = 0;
    this.#y += stepY;
    if (this.#y < height) return;
    this.#passes.shift();
    if (!this.isComplete) this.#startPass();
  }

  /** Writes a row to every `step`th pixel from `first` until `end`. */
  #write(row: Uint8Array, first: number, end: number, step: number): void {
    const { depth, colorType, alpha } = this.#format;
    const { pixels } = this;
    const colors = this.#colors;
    if (colors) {
      const words = this.#words;
      for (let to = first, bit = 8; to < end; to += step, bit += depth) {
        words[to] = colors[(row[bit >> 3]! >> (8 - depth - (bit & 7))) & (colors.length - 1)]!;
      }
    } else if (colorType === 6 && depth === 8 && step === 1) {
      pixels.set(row.subarray(1), first * 4);
    } else {
      // Of a 16-bit sample, this keeps the high byte.
      const sampleBytes = depth / 8;
      const pixelBytes = this.#bitsAPixel / 8;
      const nextColor = colorType & 2 ? sampleBytes : 0;
      const alphaAt = colorType & 4 ? pixelBytes - sampleBytes : 0;
      const key = alpha?.filter((_, i) => depth === 16 || i & 1);
      for (let to = first * 4, at = 1; to < end * 4; to += step * 4, at += pixelBytes) {
        pixels[to] = row[at]!;
        pixels[to + 1] = row[at + nextColor]!;
        pixels[to + 2] = row[at + 2 * nextColor]!;
        pixels[to + 3] = alphaAt ? row[at + alphaAt]! : key && isKey(key, row, at, pixelBytes) ? 0 : 255;
      }
    }
  }
}

function isKey(key: Uint8Array, row: Uint8Array, at: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (key[i] !== row[at + i]) return false;
  return true;
}

function colorTable({ depth, colorType, palette, alpha }: PngFormat): Int32Array {
  const count = 1 << depth;
  const rgba = new Uint8Array(count * 4);
  const isGrey = colorType === 0;
  for (let value = 0; value < count; value++) {
    // As in Chromium, a value past the end of the palette has its last colour.
    const at = Math.min(value * 3, (palette?.length ?? 0) - 3);
    for (let i = 0; i < 3; i++) {
      rgba[value * 4 + i] = isGrey ? (value * 255) / (count - 1) : palette![at + i]!;
    }
    rgba[value * 4 + 3] = isGrey ? (alpha?.[1] === value ? 0 : 255) : (alpha?.[value] ?? 255);
  }
  return new Int32Array(rgba.buffer);
}

/** A filter stores each byte less a guess from the bytes to its left, above it, or both. */
function unfilter(row: Uint8Array, above: Uint8Array, pixelBytes: number): void {
  const filter = row[0]!;
  const { length } = row;
  if (filter > 4) throw new Error(`unknown filter ${filter}`);
  if (filter === 2) for (let i = 1; i < length; i++) row[i]! += above[i]!;
  else if (filter !== 0) {
    for (let start = 1; start <= pixelBytes; start++) {
      let left = 0;
      if (filter === 1)
        for (let i = start; i < length; i += pixelBytes) row[i] = left = (row[i]! + left) & 255;
      else if (filter === 3) {
        for (let i = start; i < length; i += pixelBytes)
          row[i] = left = (row[i]! + ((left + above[i]!) >> 1)) & 255;
      } else {
        for (let i = start, corner = 0; i < length; i += pixelBytes) {
          const up = above[i]!;
          row[i] = left = (row[i]! + paeth(left, up, corner)) & 255;
          corner = up;
        }
      }
    }
  }
}

/** Whichever of the three is nearest to `left + up - corner`. */
function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}
