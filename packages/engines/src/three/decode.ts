import { fromBase64 } from "@loadout/common";
import { decodeBitmap, type ImageFile } from "../pictures.ts";

/** Past this, the copying would hold up the page, and a Blob's fixed cost no longer matters. */
const MOST_PIXELS = 2 ** 19;
/** One pixel of 200, 100, 50 with an alpha of 1. */
const PROBE =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR4nGM4kWLECAAEtgFg+P6R2QAAAABJRU5ErkJggg==";

const latin1 = new TextDecoder("latin1");
let keepsColors: Promise<boolean> | undefined;

/** The pixel count of a whole PNG that has no animation or rotation. */
function plainPngPixels(bytes: Uint8Array): number | undefined {
  const text = bytes.length < 4 * MOST_PIXELS ? latin1.decode(bytes) : "";
  if (!text.startsWith("PNG", 1) || !text.startsWith("IEND", text.length - 8) || /acTL|eXIf/.test(text))
    return undefined;
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  return bytes.length > 24 ? header.getUint32(16) * header.getUint32(20) : undefined;
}

/** A decoded frame has straight alpha, but making a bitmap of it, or asking for RGBA, premultiplies. */
async function copyPixels(data: Uint8Array): Promise<ImageData> {
  const decoder = new ImageDecoder({ data, type: "image/png", colorSpaceConversion: "none" });
  let frame: VideoFrame | undefined;
  try {
    frame = (await decoder.decode()).image;
    if (!/^BGR[AX]$/.test(`${frame.format}`)) throw new Error(`cannot read ${frame.format}`);
    const pixels = new ImageData(frame.displayWidth, frame.displayHeight);
    await frame.copyTo(pixels.data);
    const words = new Int32Array(pixels.data.buffer);
    const opaque = frame.format === "BGRX" ? 0xff << 24 : 0;
    for (let i = 0; i < words.length; i++) {
      const word = words[i]!;
      words[i] = (word & 0xff00ff00) | ((word >> 16) & 0xff) | ((word & 0xff) << 16) | opaque;
    }
    return pixels;
  } finally {
    frame?.close();
    decoder.close();
  }
}

/**
 * Decodes as three.js uploads: with straight alpha and no colour profile. WebGL ignores a texture's own
 * settings for a bitmap, so they have to be decoded in. Small PNGs take a way that is twice as fast.
 */
export async function decodeStraight(file: ImageFile, flipY = false): Promise<ImageBitmap> {
  const options: ImageBitmapOptions = { premultiplyAlpha: "none", colorSpaceConversion: "none" };
  if (flipY) options.imageOrientation = "flipY";
  // The standard leaves a frame's alpha and layout to the browser.
  keepsColors ??= copyPixels(fromBase64(PROBE)).then(
    ({ data }) => data.join() === "200,100,50,1",
    () => false,
  );
  const count = plainPngPixels(file.bytes);
  const pixels =
    count &&
    count <= MOST_PIXELS &&
    (await keepsColors) &&
    (await copyPixels(file.bytes).catch(() => undefined));
  if (!pixels) return decodeBitmap(file, options);
  file.checkSize(pixels.data.length);
  return createImageBitmap(pixels, options);
}
