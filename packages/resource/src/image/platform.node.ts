import { type Bytes, LoadoutError, onDemand } from "@loadout/common";
import { cutShort } from "../binary.ts";
import type { ImageHeader } from "./header.ts";
import { decodePng } from "./png.node.ts";

/** What an image decodes to: the fields of a browser's `ImageData`. */
export interface DecodedImage {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and straight alpha, row by row from the top. */
  readonly data: Uint8ClampedArray;
}
/** Node has one way to decode, and ignores these. */
export type DecodeOptions = object;

/** Whether Node decodes the images that have this extension. */
export const decodesImages = (extension: string): boolean => /^(png|jpe?g|webp)$/.test(extension);

const loadJpeg = onDemand(() => import("./jpeg.node.ts"));
const loadWebp = onDemand(() => import("./webp.node.ts"));

/** Decodes a PNG with Node's zlib, and a JPEG or WebP with a library that is loaded on first use. */
export async function decodePixels(
  bytes: Bytes,
  header: ImageHeader,
  _options?: DecodeOptions,
): Promise<DecodedImage> {
  if (header.looksCut) throw cutShort();
  if (header.type === "PNG") return decodePng(bytes);
  const load = header.type === "JPEG" ? loadJpeg : header.type === "WebP" ? loadWebp : undefined;
  if (!load) {
    throw new LoadoutError(
      "unsupported",
      `only browsers decode ${header.type} images; Node takes PNG, JPEG and WebP`,
    );
  }
  const { width, height, data } = await (await load()).decode(bytes, header.width * header.height * 4);
  return { width, height, data };
}
