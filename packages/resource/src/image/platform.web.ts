import { type Bytes, onDemand } from "@loadout/common";
import { cutShort } from "../binary.ts";
import type { ImageHeader } from "./header.ts";

/** What an image decodes to. */
export type DecodedImage = ImageBitmap;
/** How to decode it. */
export type DecodeOptions = ImageBitmapOptions;

/** Every browser that runs Loadout decodes every format. */
export const decodesImages = (_extension: string): boolean => true;

const loadPngChunks = onDemand(() => import("./png-chunks.ts"));
/** A `VideoFrame` cannot be much larger. */
const LONGEST_FRAME_SIDE = 16384;
/** Past this, the frame's extra copy of the pixels costs more than a Blob does. */
const MOST_FRAME_PIXELS = 2048 * 2048;

/** Gives the pixels of `createImageBitmap(blob, options)`, by a faster way where there is one. */
export async function decodePixels(
  bytes: Bytes,
  header: ImageHeader,
  options?: DecodeOptions,
): Promise<DecodedImage> {
  // Chromium refuses a cut or damaged file by itself. Firefox gives a part of the picture, or a wrong one.
  if (!navigator.userAgent.includes("Chrome/")) {
    if (header.looksCut) throw cutShort();
    if (header.type === "PNG") (await loadPngChunks()).readPngChunks(bytes);
  }
  // `ImageDecoder` is about twice as fast, but in Chromium it gives other pixels for JPEG and for a PNG
  // that is not plain, and a bitmap of its frame is always premultiplied.
  if (
    !header.isPlain ||
    !globalThis.ImageDecoder ||
    options?.premultiplyAlpha === "none" ||
    Math.max(header.width, header.height) > LONGEST_FRAME_SIDE ||
    header.width * header.height > MOST_FRAME_PIXELS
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
