import { viewOf } from "@loadout/common";
import { cutShort, tagAt } from "../binary.ts";
import type { ImageHeader } from "./header.ts";

/** The header of a WebP, GIF, BMP, AVIF or ICO file. */
export function otherHeader(bytes: Uint8Array): ImageHeader {
  const tag = tagAt(bytes, 0);
  if (tagAt(bytes, 8) === "WEBP") return webpHeader(bytes);
  if (tag === "GIF8") return gifHeader(bytes);
  if (tag.startsWith("BM")) return bmpHeader(bytes);
  if (tagAt(bytes, 4) === "ftyp") return avifHeader(bytes);
  // No picture in an icon is larger than this.
  if (tag === "\0\0\x01\0") return { type: "ICO", width: 256, height: 256 };
  throw new Error(bytes.length ? "it is not a PNG, JPEG, WebP, GIF, BMP or AVIF image" : "the file is empty");
}

// The first chunk, at 12, is a lossy picture, a lossless one, or the header of a file with more parts.
function webpHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  const bits = (at: number, skip: number, count: number): number =>
    (view.getUint32(at, true) >>> skip) & ((1 << count) - 1);
  const chunk = tagAt(bytes, 12);
  const [width, height] =
    chunk === "VP8 "
      ? [bits(26, 0, 14), bits(26, 16, 14)]
      : chunk === "VP8L"
        ? [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1]
        : [bits(24, 0, 24) + 1, bits(26, 8, 24) + 1];
  return { type: "WebP", width, height, looksCut: 8 + view.getUint32(4, true) > bytes.length };
}

// A screen with its size and palette, extensions (0x21), then the first frame (0x2c) with its place, size,
// palette and data. Data is blocks that start with their length. Browsers grow the screen to fit the frame.
function gifHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  const u16 = (at: number): number => view.getUint16(at, true);
  const paletteLength = (flags: number): number => (flags & 0x80 ? 6 << (flags & 7) : 0);
  const afterBlocks = (start: number): number => {
    let at = start;
    while (bytes[at]) at += 1 + bytes[at]!;
    return at + 1;
  };
  let at = 13 + paletteLength(view.getUint8(10));
  while (view.getUint8(at) !== 0x2c) at = bytes[at] === 0x21 ? afterBlocks(at + 2) : at + 1;
  return {
    type: "GIF",
    width: Math.max(u16(6), u16(at + 1) + u16(at + 5)),
    height: Math.max(u16(8), u16(at + 3) + u16(at + 7)),
    looksCut: afterBlocks(at + 11 + paletteLength(view.getUint8(at + 9))) > bytes.length,
  };
}

// 10 has the offset of the pixels, and 14 the length of a header that goes on: width, height, planes, bits
// a pixel, compression. The oldest header, of 12 bytes, has a 16-bit size. Rows are padded to 4 bytes.
function bmpHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  const i32 = (at: number): number => view.getInt32(at, true);
  if (i32(14) === 12)
    return { type: "BMP", width: view.getUint16(18, true), height: view.getUint16(20, true) };
  const [width, height] = [Math.abs(i32(18)), Math.abs(i32(22))];
  const rowBytes = Math.ceil((width * view.getUint16(28, true)) / 32) * 4;
  const looksCut = i32(30) === 0 && i32(10) + rowBytes * height > bytes.length;
  return { type: "BMP", width, height, looksCut };
}

/** The boxes on the way to a size, each with the bytes that come before the boxes inside it. */
const AVIF_PARENTS = new Map(Object.entries({ meta: 12, iprp: 8, ipco: 8, moov: 8, trak: 8 }));

// Each box is: length (4), name (4), data. A picture's size is in `ispe`, and an animation's ends `tkhd`.
function avifHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  let [width, height, at] = [0, 0, 0];
  while (at + 8 <= bytes.length) {
    const [length, name] = [view.getUint32(at), tagAt(bytes, at + 4)];
    if (length < 8) break;
    if (name === "ispe" || name === "tkhd") {
      const unit = name === "tkhd" ? 0x10000 : 1;
      width = Math.max(width, view.getUint32(at + length - 8) / unit);
      height = Math.max(height, view.getUint32(at + length - 4) / unit);
    }
    at += AVIF_PARENTS.get(name) ?? length;
  }
  const looksCut = at > bytes.length;
  const brands = bytes.subarray(8, Math.min(view.getUint32(0), 64));
  if (!/avi[fs]/.test(String.fromCharCode(...brands)))
    throw new Error("it is a video or HEIC file, not AVIF");
  if (!width) throw cutShort();
  return { type: "AVIF", width, height, looksCut };
}
