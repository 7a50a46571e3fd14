// A Vorbis packet gives half a block of frames, and the mode at its start says whether that block is short or
// long. The modes come last in the third header, so this steps over all else (Vorbis I, section 4.2.4).
import { viewOf } from "@loadout/common";

const bitsFor = (value: number): number => 32 - Math.clz32(value);

/** Reads numbers from the lowest bit on. */
class Bits {
  readonly #view: DataView;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#view = viewOf(bytes);
  }

  skip(count: number): void {
    this.#at += count;
  }

  read(count: number): number {
    let value = 0;
    for (let i = 0; i < count; i++, this.#at++) {
      value |= ((this.#view.getUint8(this.#at / 8) >> (this.#at & 7)) & 1) << i;
    }
    return value;
  }

  /** Reads a number of items less one, and then the items. */
  list<Item>(countBits: number, item: (bits: Bits) => Item): Item[] {
    return Array.from({ length: this.read(countBits) + 1 }, () => item(this));
  }
}

/** From the first and the third header, a function that gives the frames of the packet at an offset. */
export function vorbisFrames(
  first: Uint8Array,
  third: Uint8Array,
): (bytes: Uint8Array, at: number) => number {
  const [short, long] = [2 ** (first[28]! & 15) / 2, 2 ** (first[28]! >> 4) / 2];
  const bits = new Bits(third.subarray(7));
  bits.list(8, skipCodebook);
  bits.list(6, () => bits.skip(16));
  bits.list(6, skipFloor);
  bits.list(6, skipResidue);
  bits.list(6, () => skipMapping(bits, first[11]!));
  const frames = bits.list(6, () => {
    const isLong = bits.read(1);
    bits.skip(40);
    return isLong ? long : short;
  });
  const mask = (1 << bitsFor(frames.length - 1)) - 1;
  return (bytes, at) => frames[(bytes[at]! >> 1) & mask] ?? long;
}

function skipCodebook(bits: Bits): void {
  bits.skip(24);
  const [dimensions, entries, isOrdered] = [bits.read(16), bits.read(24), bits.read(1)];
  if (isOrdered) {
    bits.skip(5);
    for (let left = entries; left > 0; ) left -= bits.read(bitsFor(left));
  } else {
    const isSparse = bits.read(1);
    for (let i = 0; i < entries; i++) if (!isSparse || bits.read(1)) bits.read(5);
  }
  const lookup = bits.read(4);
  if (!lookup) return;
  bits.skip(64);
  const root = Math.round(entries ** (1 / dimensions));
  const values = lookup === 2 ? entries * dimensions : root ** dimensions > entries ? root - 1 : root;
  bits.skip((bits.read(4) + 1) * values + 1);
}

function skipFloor(bits: Bits): void {
  if (bits.read(16) === 0) {
    bits.skip(54);
    bits.list(4, () => bits.skip(8));
    return;
  }
  const classes = Array.from({ length: bits.read(5) }, () => bits.read(4));
  const dimensions = Array.from({ length: Math.max(-1, ...classes) + 1 }, () => {
    const [count, subclassBits] = [bits.read(3) + 1, bits.read(2)];
    bits.skip((subclassBits ? 8 : 0) + (8 << subclassBits));
    return count;
  });
  bits.skip(2);
  const rangeBits = bits.read(4);
  for (const index of classes) bits.skip(dimensions[index]! * rangeBits);
}

function skipResidue(bits: Bits): void {
  bits.skip(88);
  const classes = bits.read(6) + 1;
  bits.skip(8);
  // Each class has 3 or 8 flags, and each flag that is set adds a codebook's number.
  const countFlags = (count: number): number => (count ? bits.read(1) + countFlags(count - 1) : 0);
  let books = 0;
  for (let i = 0; i < classes; i++) books += countFlags(3) + (bits.read(1) ? countFlags(5) : 0);
  bits.skip(8 * books);
}

function skipMapping(bits: Bits, channels: number): void {
  bits.skip(16);
  const submaps = bits.read(1) ? bits.read(4) + 1 : 1;
  if (bits.read(1)) bits.list(8, () => bits.skip(2 * bitsFor(channels - 1)));
  bits.skip(2 + (submaps > 1 ? 4 * channels : 0) + 24 * submaps);
}
