import type { ImageHeader } from "./header.ts";
import { checkPngCrcs } from "./png-crcs.ts";

/** What an image decodes to. */
export type DecodedImage = ImageBitmap;
/** How to decode it. */
export type DecodeOptions = ImageBitmapOptions;

// `ImageDecoder` is about twice as fast, but in Chromium it gives other pixels for JPEG and for a PNG with
// a colour profile, and a bitmap of its frame is always premultiplied.
// Animation and Exif rotation are left to the usual way too.
const NEEDS_BLOB = /cHRM|iCCP|cICP|acTL|eXIf/;

/** Gives the pixels of `createImageBitmap(blob, options)`, by a faster way where there is one. */
export const decodePixels = (
  bytes: Uint8Array<ArrayBuffer>,
  header: ImageHeader,
  options?: DecodeOptions,
): Promise<DecodedImage> =>
  decode(bytes, header, options).catch((cause) => {
    throw new Error(`the ${header.type} image is damaged, or too large for this browser`, { cause });
  });

async function decode(
  bytes: Uint8Array<ArrayBuffer>,
  { chunks }: ImageHeader,
  options?: DecodeOptions,
): Promise<DecodedImage> {
  // Chromium refuses a damaged PNG by itself. Firefox gives a picture all the same.
  if (chunks && !navigator.userAgent.includes("Chrome/"))
    checkPngCrcs(bytes, (await import("crc-32")).default.buf);
  if (
    !chunks ||
    NEEDS_BLOB.test(chunks) ||
    !globalThis.ImageDecoder ||
    options?.premultiplyAlpha === "none"
  ) {
    return createImageBitmap(new Blob([bytes]), options);
  }
  const decoder = new ImageDecoder({
    data: bytes,
    type: "image/png",
    colorSpaceConversion: options?.colorSpaceConversion,
  });
  let frame: VideoFrame | undefined;
  try {
    frame = (await decoder.decode()).image;
    return await createImageBitmap(frame, options);
  } finally {
    frame?.close();
    decoder.close();
  }
}
