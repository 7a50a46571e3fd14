import { decodeImage, type LoadContext, type Loader, Resource } from "@loadout/resource";

/** The pixels of a texture. */
export type Picture = Resource<{ readonly bitmap: ImageBitmap }>;

/** What decoding needs of a load. */
export type ImageFile = Pick<LoadContext, "bytes" | "checkSize">;
type Decode = (file: ImageFile) => Promise<ImageBitmap>;

/** Engines keep the bitmap beside the GPU's copy, to upload it again after a lost context. */
export const textureBytes = ({ width, height }: ImageBitmap, mipmaps = false): number =>
  Math.ceil(width * height * (4 + (mipmaps ? 16 / 3 : 4)));

/** Decodes an image for an engine, which runs only where there are bitmaps. */
export const decodeBitmap = decodeImage as unknown as (
  file: ImageFile,
  options?: ImageBitmapOptions,
) => Promise<ImageBitmap>;

/** Loads `image` entries for textures. */
export function textureLoader(decode: Decode = decodeBitmap, mipmaps = false): Loader<Picture> {
  return {
    extensions: [],
    entriesOf: "image",
    async load(file) {
      const bitmap = await decode(file);
      return new Resource(file, { bitmap }, textureBytes(bitmap, mipmaps));
    },
    dispose: ({ data }) => data.bitmap.close(),
  };
}

/** One transparent pixel, to show in place of what was evicted. */
export function blankImage(): OffscreenCanvas {
  if (!blank) {
    blank = new OffscreenCanvas(1, 1);
    blank.getContext("2d");
  }
  return blank;
}

let blank: OffscreenCanvas | undefined;
