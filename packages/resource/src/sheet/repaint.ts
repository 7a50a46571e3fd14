// The pages whose pixels cannot be used as they are decoded. Most games never load this.
import { pace } from "@loadout/common";
import type { DecodedImage } from "#image";
import { imageOf, readExactPixels, repaintImage } from "#sheet-canvas";
import type { LoadContext } from "../loader.ts";
import type { CutPage } from "./formats/format.ts";
import type { SheetOptions } from "./load.ts";
import type { FramePicture } from "./lookups.ts";
import { type Pixels, repainted, turnFramesClockwise } from "./pixels.ts";
import { replaceFrames } from "./replace.ts";
import type { PageSource } from "./source.ts";

export { readExactPixels };

/** A decoded image, or plain pixels where a canvas would spoil them or frames must be turned. */
export type PagePicture = { readonly image: DecodedImage } | { readonly pixels: Pixels };

/** Makes a new image of a page, with the mods' sprites in it. */
export async function repaintPage(
  source: PageSource,
  cut: CutPage,
  picture: PagePicture,
  sprites: readonly FramePicture[],
  { flipY = false, upright, checkSize }: SheetOptions & Pick<LoadContext, "checkSize">,
): Promise<CutPage & { readonly image: DecodedImage }> {
  const { premultiplied = false } = source;
  const filled = await replaceFrames(
    { ...cut, premultiplied, upright, canMove: !!source.data.rewrite },
    sprites,
    checkSize,
  );
  const page = { width: filled.width, height: filled.height, frames: filled.frames, zoom: cut.zoom };
  // Pages whose sprites arrive together would otherwise be painted in one long task.
  for (let pause = pace(); pause; pause = pace()) await pause;
  if ("image" in picture) return { ...page, image: repaintImage(picture.image, filled, flipY) };
  if (source.counterclockwise) turnFramesClockwise(picture.pixels, cut.frames);
  return { ...page, image: await imageOf(repainted(picture.pixels, filled), flipY, premultiplied) };
}
