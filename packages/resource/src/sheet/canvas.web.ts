// Between a browser's bitmaps and plain pixels.
import type { DecodedImage } from "#image";
import { decodeImage } from "../image/image.ts";
import type { LoadContext } from "../loader.ts";
import type { Size } from "./frames.ts";
import { blank, type Pixels, type Repaint, upsideDown } from "./pixels.ts";

type ImageFile = Pick<LoadContext, "bytes" | "checkSize">;

const decodeBitmap = decodeImage as unknown as (
  file: ImageFile,
  options?: ImageBitmapOptions,
) => Promise<ImageBitmap>;

// A canvas on the GPU would be slow to read, and its bitmaps would not outlive a lost context.
const canvasOf = ({ width, height }: Size): OffscreenCanvasRenderingContext2D =>
  new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true })!;

const imageDataOf = ({ data, width, height }: Pixels): ImageData =>
  new ImageData(data as Uint8ClampedArray<ArrayBuffer>, width, height);

/** Making a canvas costs more than reading a small sprite, so those share one. */
const SCRATCH = { width: 256, height: 256 };
let scratch: OffscreenCanvasRenderingContext2D | undefined;

function readByCanvas(bitmap: ImageBitmap): Pixels {
  const isSmall = Math.max(bitmap.width, bitmap.height) <= SCRATCH.width;
  const canvas = isSmall ? (scratch ??= canvasOf(SCRATCH)) : canvasOf(bitmap);
  canvas.clearRect(0, 0, bitmap.width, bitmap.height);
  canvas.drawImage(bitmap, 0, 0);
  const { width, height, data } = canvas.getImageData(0, 0, bitmap.width, bitmap.height);
  return { width, height, data };
}

function readByWebGl(bitmap: ImageBitmap): Pixels | undefined {
  const gl = new OffscreenCanvas(1, 1).getContext("webgl");
  if (!gl) return undefined;
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, bitmap);
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  const pixels = blank(bitmap);
  gl.readPixels(
    0,
    0,
    pixels.width,
    pixels.height,
    gl.RGBA,
    gl.UNSIGNED_BYTE,
    new Uint8Array(pixels.data.buffer),
  );
  const failed = gl.getError() !== gl.NO_ERROR;
  // A page has few contexts, and the browser would take the game's to make room.
  gl.getExtension("WEBGL_lose_context")?.loseContext();
  return failed ? undefined : pixels;
}

/** A picture's pixels as they look. A canvas premultiplies, which rounds the colours of translucent ones. */
export async function readSprite(file: ImageFile): Promise<Pixels> {
  const bitmap = await decodeBitmap(file);
  const pixels = readByCanvas(bitmap);
  bitmap.close();
  return pixels;
}

/** A picture's pixels as its file has them, wherever there is WebGL. */
export async function readExactPixels(file: ImageFile): Promise<Pixels> {
  const bitmap = await decodeBitmap(file, { premultiplyAlpha: "none" });
  const pixels = readByWebGl(bitmap) ?? readByCanvas(bitmap);
  bitmap.close();
  return pixels;
}

export function imageOf(pixels: Pixels, flipY: boolean, premultiplied: boolean): Promise<DecodedImage> {
  return createImageBitmap(imageDataOf(flipY ? upsideDown(pixels) : pixels), {
    premultiplyAlpha: premultiplied ? "none" : "premultiply",
  }) as Promise<never>;
}

/** Paints a copy of a bitmap, without reading its pixels. With `flipY`, both are upside down. */
export function repaintImage(image: DecodedImage, repaint: Repaint, flipY: boolean): DecodedImage {
  const canvas = canvasOf(repaint);
  const topOf = (y: number, height: number): number => (flipY ? repaint.height - y - height : y);
  canvas.globalCompositeOperation = "copy";
  canvas.drawImage(image as unknown as ImageBitmap, 0, topOf(0, image.height));
  for (const patch of repaint.patches)
    canvas.putImageData(
      imageDataOf(flipY ? upsideDown(patch) : patch),
      patch.x,
      topOf(patch.y, patch.height),
    );
  return canvas.canvas.transferToImageBitmap() as never;
}
