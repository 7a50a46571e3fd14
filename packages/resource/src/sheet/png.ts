// A PNG is 8 bytes of signature, then chunks of: length (4), name (4), data, CRC of name and data (4).
import { type Bytes, concat, crc32, viewOf } from "@loadout/common";
import type { Pixels } from "./pixels.ts";

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** 8 bits for each of red, green, blue and alpha, not interlaced. */
const RGBA = [8, 6, 0, 0, 0];

function chunk(name: string, data: Uint8Array): Uint8Array[] {
  const [head, tail] = [new TextEncoder().encode(`....${name}`), new Uint8Array(4)];
  viewOf(head).setUint32(0, data.length);
  viewOf(tail).setUint32(0, crc32(data, crc32(head.subarray(4))));
  return [head, data, tail];
}

const MOST_BLOCK_BYTES = 0xffff;
const ADLER_MODULUS = 65_521;
/** So many bytes can be summed before the sums leave 31 bits. */
const ADLER_RUN = 3800;

function adler32(bytes: Bytes): number {
  let [low, high] = [1, 0];
  for (let at = 0; at < bytes.length; ) {
    for (const end = Math.min(at + ADLER_RUN, bytes.length); at < end; at++) {
      low = (low + bytes[at]!) | 0;
      high = (high + low) | 0;
    }
    low %= ADLER_MODULUS;
    high %= ADLER_MODULUS;
  }
  return (high << 16) | low;
}

/** zlib without compression: a header (2), blocks of "is last" (1), length (2), its inverse (2) and data, a checksum (4). */
function store(bytes: Bytes): Bytes {
  const parts = [Uint8Array.of(0x78, 0x01)];
  for (let at = 0; at < bytes.length; at += MOST_BLOCK_BYTES) {
    const block = bytes.subarray(at, at + MOST_BLOCK_BYTES);
    const { length } = block;
    const isLast = at + length === bytes.length;
    parts.push(Uint8Array.of(Number(isLast), length, length >> 8, ~length, ~length >> 8), block);
  }
  const checksum = new Uint8Array(4);
  viewOf(checksum).setUint32(0, adler32(bytes));
  return concat([...parts, checksum]);
}

/** Without `compress` it is many times as quick to write and to read, which suits a file that stays in memory. */
export function encodePng(
  { width, height, data }: Pixels,
  compress: (rows: Bytes) => Uint8Array = store,
): Bytes {
  const header = Uint8Array.of(0, 0, 0, 0, 0, 0, 0, 0, ...RGBA);
  viewOf(header).setUint32(0, width);
  viewOf(header).setUint32(4, height);
  // Each row begins with the number of its filter, and 0 is none.
  const stride = width * 4;
  const rows = new Uint8Array((stride + 1) * height);
  for (let y = 0; y < height; y++)
    rows.set(data.subarray(y * stride, (y + 1) * stride), y * (stride + 1) + 1);
  return concat([
    Uint8Array.from(SIGNATURE),
    ...chunk("IHDR", header),
    ...chunk("IDAT", compress(rows)),
    ...chunk("IEND", new Uint8Array()),
  ]);
}
