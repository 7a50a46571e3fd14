import { onDemand, viewOf } from "@loadout/common";
import { headerFailed, tagAt } from "../binary.ts";

/** What can be known of an image without decoding it. */
export interface ImageHeader {
  readonly type: "PNG" | "JPEG" | "WebP" | "GIF" | "BMP" | "AVIF" | "ICO";
  readonly width: number;
  readonly height: number;
  /** It ends earlier than its format says. A decoder may still find all of its pixels. */
  readonly looksCut?: boolean;
  /** It is a PNG with no colour profile, animation or Exif data. */
  readonly isPlain?: boolean;
}

const loadOtherHeaders = onDemand(() => import("./other-headers.ts"));

/** Reads an image's format and size. Whether the rest is sound is for the decoder to say. */
export async function readImageHeader(bytes: Uint8Array): Promise<ImageHeader> {
  const isPng = bytes[0] === 0x89 && tagAt(bytes, 1) === "PNG\r";
  const read = isPng ? pngHeader : bytes[0] === 0xff && bytes[1] === 0xd8 ? jpegHeader : undefined;
  try {
    return (read ?? (await loadOtherHeaders()).otherHeader)(bytes);
  } catch (error) {
    headerFailed(error);
  }
}

const NOT_PLAIN = ["cHRM", "iCCP", "cICP", "acTL", "eXIf"];

// After 8 bytes of signature, each chunk is: length (4), name (4), data, CRC (4). IHDR comes first.
function pngHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  let isPlain = true;
  let looksCut = true;
  for (let at = 8; looksCut && at + 8 <= bytes.length; at += 12 + view.getUint32(at)) {
    const name = tagAt(bytes, at + 4);
    isPlain &&= !NOT_PLAIN.includes(name);
    looksCut = name !== "IEND";
  }
  return { type: "PNG", width: view.getUint32(16), height: view.getUint32(20), looksCut, isPlain };
}

// Each segment is: 0xff, marker, length (2), data. A frame's has the size, and 0xd9 ends the picture.
function jpegHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  for (let at = 2; ; at++) {
    const marker = view.getUint16(at) - 0xff00;
    const hasLength = marker >= 0xc0 && marker !== 0xff && (marker < 0xd0 || marker > 0xd9);
    if (!hasLength) continue;
    const isFrame = marker < 0xd0 && marker !== 0xc4 && marker !== 0xcc;
    if (isFrame) {
      const looksCut = bytes.findLastIndex((byte, i) => byte === 0xd9 && bytes[i - 1] === 0xff) < at;
      return { type: "JPEG", width: view.getUint16(at + 7), height: view.getUint16(at + 5), looksCut };
    }
    at += 1 + view.getUint16(at + 2);
  }
}
