import { type DecodedImage, type DecodeOptions, decodePixels, decodesImages } from "#image";
import { cutShort } from "../binary.ts";
import { whenAdmitted } from "../decoding/admission.ts";
import { decodingError } from "../decoding/error.ts";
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

type ImageFile = Pick<LoadContext, "bytes" | "checkSize"> & { readonly signal?: AbortSignal };

/** Decodes an image within the size limit. In a browser, `options` are `ImageBitmapOptions`. */
export async function decodeImage(file: ImageFile, options?: DecodeOptions): Promise<DecodedImage> {
  const header = await readImageHeader(file.bytes);
  const size = header.width * header.height * 4;
  file.checkSize(size);
  return whenAdmitted(file, size, () =>
    decodePixels(file.bytes, header, options).catch((cause) => {
      const isHuge = Math.max(header.width, header.height) > 16384;
      const fault = isHuge ? "too large to decode, or damaged" : "damaged";
      throw decodingError(
        cause,
        header.looksCut ? cutShort() : new Error(`the ${header.type} image is ${fault}`),
      );
    }),
  );
}

/** Throws for a file that is no image, is past the size limit or is cut. It decodes only one that looks cut. */
export async function checkImage(file: ImageFile): Promise<void> {
  const { width, height, looksCut } = await readImageHeader(file.bytes);
  file.checkSize(width * height * 4);
  if (looksCut) close(await decodeImage(file));
}

const close = (image: DecodedImage): void => (image as { close?(): void }).close?.();

export const imageLoader: Loader<ImageResource> = {
  extensions: ["avif", "webp", "png", "jpg", "jpeg", "gif", "bmp"],
  decodes: decodesImages,
  async load(file) {
    const image = await decodeImage(file);
    return new ImageResource(file, image, image.width * image.height * 4);
  },
  dispose: ({ data }) => close(data),
};
