import type { Bytes } from "@loadout/common";
import { zlibSync } from "fflate";
import { readExactPixels } from "#sheet-canvas";
import type { LoadContext } from "../loader.ts";
import { premultiply, spriteOf, turnFramesClockwise } from "./pixels.ts";
import { encodePng } from "./png.ts";
import type { PageSource } from "./source.ts";

/** Each frame of a page as a mod would bring it: a PNG, upright and untrimmed, with straight alpha. */
export async function* extractSprites(
  page: PageSource,
  picture: Pick<LoadContext, "bytes" | "checkSize">,
): AsyncGenerator<[frame: string, png: Bytes]> {
  const pixels = await readExactPixels(picture);
  const frames = page.cut(pixels);
  if (page.counterclockwise) turnFramesClockwise(pixels, frames);
  if (page.premultiplied) premultiply(pixels, true);
  let total = 0;
  for (const frame of frames) {
    if (frame.sourceWidth < 1 || frame.sourceHeight < 1) continue;
    picture.checkSize((total += frame.sourceWidth * frame.sourceHeight * 4));
    yield [frame.name, encodePng(spriteOf(pixels, frame), zlibSync)];
  }
}
