import { Admission } from "@loadout/common";
import { readSprite } from "#sheet-canvas";
import { readImageHeader } from "../image/header.ts";
import type { FramePicture } from "./lookups.ts";
import { inWholePixels, type Pixels, premultiply, resize } from "./pixels.ts";
import { type FilledPage, type PageToFill, placeSprites, type Replacement } from "./place.ts";

/** A mod's pictures are at their own size until they are scaled, and that may be far more than the page. */
const decoding = new Admission(64, 64 * 2 ** 20);

/** Decodes the mods' pictures for a page's frames, and finds each its place. The best picture comes first. */
export async function replaceFrames(
  page: PageToFill & { readonly premultiplied?: boolean },
  pictures: readonly FramePicture[],
  checkSize: (bytes: number) => void,
): Promise<FilledPage> {
  const offers = new Map<string, FramePicture[]>();
  for (const picture of pictures) {
    if (!offers.get(picture.frame)?.push(picture)) offers.set(picture.frame, [picture]);
  }
  const indexOf = new Map(page.frames.map(({ name }, index) => [name, index]));
  let total = 0;

  const replace = async (frame: string, offered: FramePicture[]): Promise<Replacement[]> => {
    const index = indexOf.get(frame)!;
    const { sourceWidth: width, sourceHeight: height } = inWholePixels(page.frames[index]!);
    if (width <= 0 || height <= 0) return [];
    checkSize((total += width * height * 4));
    for (const picture of offered) {
      try {
        const sprite = await decodeAtSize(picture, width, height);
        if (page.premultiplied) premultiply(sprite);
        picture.accept();
        return [{ index, sprite }];
      } catch (error) {
        picture.refuse(error);
      }
    }
    return [];
  };
  const replacements = await Promise.all(Array.from(offers, ([frame, offered]) => replace(frame, offered)));
  const filled = placeSprites(page, replacements.flat().reverse());
  checkSize(filled.width * filled.height * 4);
  return filled;
}

async function decodeAtSize(picture: FramePicture, width: number, height: number): Promise<Pixels> {
  const bytes = await picture.read();
  const header = await readImageHeader(bytes);
  const size = header.width * header.height * 4;
  picture.checkSize(size);
  await decoding.enter(size);
  try {
    return await resize(await readSprite({ bytes, checkSize: picture.checkSize }), { width, height });
  } finally {
    decoding.leave(size);
  }
}
