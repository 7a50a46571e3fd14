import { type DecodedImage, type DecodeOptions, decodePixels } from "#image";
import type { LoadContext, Loader } from "../loader.ts";
import { Resource } from "../resource.ts";
import { readImageHeader } from "./header.ts";

/** A decoded image: an `ImageBitmap` in a browser, and RGBA pixels in Node. */
export class ImageResource extends Resource<DecodedImage> {
  /** In pixels. */
  readonly width: number = this.data.width;
  /** In pixels. */
  readonly height: number = this.data.height;
}

/** Decodes an image within the size limit. In a browser, `options` are `ImageBitmapOptions`. */
export async function decodeImage(
  file: Pick<LoadContext, "bytes" | "checkSize">,
  options?: DecodeOptions,
): Promise<DecodedImage> {
  const header = await readImageHeader(file.bytes);
  file.checkSize(header.width * header.height * 4);
  return decodePixels(file.bytes, header, options);
}

export const imageLoader: Loader<ImageResource> = {
  extensions: ["png", "jpg", "jpeg", "webp", "gif", "bmp", "avif"],
  async load(file) {
    const image = await decodeImage(file);
    return new ImageResource(file, image, image.width * image.height * 4);
  },
  dispose: ({ data }) => (data as { close?(): void }).close?.(),
};
