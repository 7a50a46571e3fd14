// Samples may be packed or share their data, so a small song can take much memory. This adds them up, and
// notices on the way if the file is cut: libopenmpt would leave the last instruments silent without a word.
import { tagAt } from "../../binary.ts";

/** Reads little-endian numbers, and notes whether anything lies past the end. */
class Layout {
  readonly bytes: Uint8Array;
  /** What the samples take once unpacked. */
  sampleBytes = 0;
  isCut = false;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
  }

  /** Returns the end of a part that must be in the file. */
  need(at: number, length: number): number {
    this.isCut ||= length > 0 && at + length > this.bytes.length;
    return at + length;
  }

  number(at: number, length: number): number {
    return this.bytes.subarray(at, this.need(at, length)).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  sample(at: number, length: number): number {
    this.sampleBytes += length;
    return this.need(at, length);
  }
}

/** The memory that a song's samples take while it plays, and whether the file is cut short. */
export function measureSong(bytes: Uint8Array): { sampleBytes: number; isCut: boolean } {
  const file = new Layout(bytes);
  if (tagAt(bytes, 0) === "IMPM") walkIt(file);
  else if (tagAt(bytes, 0) === "Exte") walkXm(file);
  else if (tagAt(bytes, 44) === "SCRM") walkS3m(file);
  else walkMod(file);
  return file;
}

// A header, the orders, then tables of 32-bit offsets to instruments, sample headers and patterns.
function walkIt(file: Layout): void {
  const samples = 192 + file.number(32, 2) + file.number(34, 2) * 4;
  const patterns = samples + file.number(36, 2) * 4;
  for (let i = 0; i < file.number(38, 2); i++) {
    const at = file.number(patterns + i * 4, 4);
    if (at) file.need(at + 8, file.number(at, 2));
  }
  let blocksLeft = file.bytes.length;
  for (let entry = samples; entry < patterns; entry += 4) {
    const header = file.number(entry, 4);
    const flags = header && file.number(header + 18, 1);
    if (!(flags & 1)) continue;
    const channels = flags & 4 ? 2 : 1;
    const length = file.number(header + 48, 4) * (flags & 2 ? 2 : 1);
    let at = file.number(header + 72, 4);
    file.sampleBytes += length * channels;
    if (flags & 8) {
      // Compressed: each 32 KiB of a channel is a block that starts with its length.
      for (let blocks = Math.ceil(length / 0x8000) * channels; blocks > 0 && blocksLeft-- > 0; blocks--) {
        at = file.need(at + 2, file.number(at, 2));
      }
    } else if (file.number(header + 46, 1) !== 0xff /* ModPlug's ADPCM */) {
      // Old versions set the stereo flag on mono samples.
      file.need(at, length);
    }
  }
}

// A header, the patterns, then each instrument with its sample headers and their data.
function walkXm(file: Layout): void {
  if (file.number(58, 2) < 0x104) return;
  let at = file.need(60, file.number(60, 4));
  for (let patterns = file.number(70, 2); patterns > 0; patterns--) {
    at = file.need(at, file.number(at, 4) + file.number(at + 7, 2));
  }
  for (let instruments = file.number(72, 2); instruments > 0 && !file.isCut; instruments--) {
    const headerLength = file.number(at, 4) || 263;
    const count = headerLength >= 29 ? file.number(at + 27, 2) : 0;
    const headers = file.need(at, headerLength);
    at = file.need(headers, count * 40);
    for (let i = 0; i < count; i++) {
      const length = file.number(headers + i * 40, 4);
      const isAdpcm = file.number(headers + i * 40 + 17, 1) === 0xad;
      at = file.sample(at, isAdpcm ? 16 + Math.ceil(length / 2) : length);
    }
  }
}

// A header, the orders, then tables of offsets, in units of 16 bytes, to sample headers and patterns.
function walkS3m(file: Layout): void {
  const samples = 96 + file.number(32, 2);
  const patterns = samples + file.number(34, 2) * 2;
  for (let i = 0; i < file.number(36, 2); i++) file.need(file.number(patterns + i * 2, 2) * 16, 2);
  for (let entry = samples; entry < patterns; entry += 2) {
    const header = file.number(entry, 2) * 16;
    if (!header || file.number(header, 1) !== 1 || file.number(header + 30, 1) !== 0) continue;
    const flags = file.number(header + 31, 1);
    const at = (file.number(header + 13, 1) * 0x10000 + file.number(header + 14, 2)) * 16;
    file.sample(at, file.number(header + 16, 4) * (flags & 2 ? 2 : 1) * (flags & 4 ? 2 : 1));
  }
}

// 31 sample headers, 128 orders, a tag that gives the channels, the patterns, then the samples.
function walkMod(file: Layout): void {
  const { bytes } = file;
  const tag = /^(?:M[.!]K[.!]|(\d)CHN|(\d\d)CH)$/.exec(tagAt(bytes, 1080));
  if (!tag) return;
  const lastPattern = Math.max(0, ...bytes.subarray(952, 952 + Math.min(bytes[950]!, 128)));
  let at = file.need(1084, (lastPattern + 1) * 256 * Number(tag[1] ?? tag[2] ?? 4));
  for (let i = 0; i < 31; i++) {
    const words = bytes[42 + i * 30]! * 256 + bytes[43 + i * 30]!;
    if (tagAt(bytes, at) === "ADPC") return;
    if (words > 1) at = file.sample(at, words * 2);
  }
}
