import { imageMeta } from "image-meta";
import { cutShort, tagAt, viewOf } from "../binary.ts";
import type { ImageHeader } from "./header.ts";

/** The header of a WebP, GIF, BMP or AVIF file. */
export function otherHeader(bytes: Uint8Array): ImageHeader {
  const type = typeOf(bytes);
  if (!type) throw new Error("it is not a PNG, JPEG, WebP, GIF, BMP or AVIF image");
  if (bytes.length < 26 || isCut(type, bytes)) throw cutShort();
  try {
    const { width, height } = imageMeta(bytes);
    if (width && height) return { type, width, height };
  } catch {
    // The library's own message would only say that it does not know the format.
  }
  throw new Error("the image's header is damaged");
}

function typeOf(bytes: Uint8Array): string | undefined {
  if (tagAt(bytes, 8) === "WEBP") return "webp";
  if (tagAt(bytes, 8).startsWith("avi") && tagAt(bytes, 4) === "ftyp") return "avif";
  if (tagAt(bytes, 0) === "GIF8") return "gif";
  return tagAt(bytes, 0).startsWith("BM") ? "bmp" : undefined;
}

function isCut(type: string, bytes: Uint8Array): boolean {
  if (type === "webp") return 8 + viewOf(bytes).getUint32(4, true) > bytes.length;
  if (type === "bmp") return viewOf(bytes).getUint32(2, true) > bytes.length;
  // A GIF ends with ";", which some tools pad with zeros.
  return type === "gif" && bytes.findLast((byte) => byte !== 0) !== 0x3b;
}
