import type { ImageHeader } from "./header.ts";

/** What an image decodes to. */
export type DecodedImage = ImageBitmap;
/** How to decode it. */
export type DecodeOptions = ImageBitmapOptions;

/** Gives the pixels of `createImageBitmap(blob, options)`, by a faster way where there is one. */
export async function decodePixels(
  bytes: Uint8Array<ArrayBuffer>,
  { chunks }: ImageHeader,
  options?: DecodeOptions,
): Promise<DecodedImage> {
  if (!chunks || !globalThis.ImageDecoder || options?.premultiplyAlpha === "none") {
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
