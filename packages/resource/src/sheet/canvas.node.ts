// Between decoded images and plain pixels, which in Node are the same.
import type { DecodedImage } from "#image";
import { decodeImage } from "../image/image.ts";
import type { LoadContext } from "../loader.ts";
import { type Pixels, type Repaint, repainted } from "./pixels.ts";

type ImageFile = Pick<LoadContext, "bytes" | "checkSize">;

export const readSprite = (file: ImageFile): Promise<Pixels> => decodeImage(file);

export const readExactPixels = readSprite;

export const imageOf = async (
  pixels: Pixels,
  _flipY: boolean,
  _premultiplied: boolean,
): Promise<DecodedImage> => pixels;

export const repaintImage = (image: DecodedImage, repaint: Repaint, _flipY: boolean): DecodedImage =>
  repainted(image, repaint);
