import { cutShort, tagAt, viewOf } from "../binary.ts";

/** What can be known of an image without decoding it. */
export interface ImageHeader {
  readonly type: string;
  readonly width: number;
  readonly height: number;
  /** For a PNG, the names of its chunks, joined by spaces. */
  readonly chunks?: string;
}

/** Reads an image's size. It refuses a cut file, which some decoders would fill with grey. */
export async function readImageHeader(bytes: Uint8Array): Promise<ImageHeader> {
  if (tagAt(bytes, 0) === "\x89PNG") return pngHeader(bytes);
  if (bytes[0] === 0xff && bytes[1] === 0xd8) return jpegHeader(bytes);
  return (await import("./other-headers.ts")).otherHeader(bytes);
}

// After 8 bytes of signature, each chunk is: length (4), name (4), data, CRC (4). IHDR comes first.
function pngHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  let chunks = "";
  for (let at = 8; at + 12 <= bytes.length; at += 12 + view.getUint32(at)) {
    const name = tagAt(bytes, at + 4);
    if (name === "IEND")
      return { type: "png", width: view.getUint32(16), height: view.getUint32(20), chunks };
    chunks += `${name} `;
  }
  throw cutShort();
}

// Each segment is: 0xff, marker, length (2), data. The scan (0xda) runs on to the end marker (0xd9).
function jpegHeader(bytes: Uint8Array): ImageHeader {
  const view = viewOf(bytes);
  let header: ImageHeader | undefined;
  for (let at = 2; at + 9 <= bytes.length; at++) {
    const marker = bytes[at + 1]!;
    if (bytes[at] !== 0xff || marker === 0xff) continue;
    if (marker >= 0xc0 && marker <= 0xc3) {
      header ??= { type: "jpeg", width: view.getUint16(at + 7), height: view.getUint16(at + 5) };
    }
    if (marker === 0xda) {
      for (let end = bytes.length; end > at; end--) {
        if (header && bytes[end] === 0xd9 && bytes[end - 1] === 0xff) return header;
      }
      break;
    }
    at += 1 + view.getUint16(at + 2);
  }
  throw cutShort();
}
