import { tagAt, viewOf } from "../binary.ts";

/**
 * For decoders that would turn a flipped bit into wrong pixels. Like Chromium, it minds only the chunks
 * that the picture needs, whose names start with a capital. The header must have been read.
 */
export function checkPngCrcs(png: Uint8Array, crc32: (bytes: Uint8Array) => number): void {
  const view = viewOf(png);
  for (let at = 8; tagAt(png, at + 4) !== "IEND"; ) {
    const end = at + 8 + view.getUint32(at);
    const isNeeded = !(png[at + 4]! & 0x20);
    if (isNeeded && crc32(png.subarray(at + 4, end)) >>> 0 !== view.getUint32(end))
      throw new Error("wrong CRC");
    at = end + 4;
  }
}
