// A mod's picture may have another size than the one that the sheet's data was made for.
import { readImageHeader } from "../image/header.ts";
import type { CutPage } from "./formats/format.ts";
import { boxOf, type Frame, isTrimmed, type Size } from "./frames.ts";
import type { SheetLookups } from "./lookups.ts";
import type { PageSource } from "./source.ts";

/** A picture of the same shape as the `original`, and `factor` times as large. */
export interface Zoom {
  readonly original: Size;
  readonly factor: number;
}

/** Gives nothing for a picture that is taken as it is, and throws for a shape that would scramble the frames. */
export async function findZoom(
  page: PageSource,
  picture: Size,
  lookups: SheetLookups | undefined,
): Promise<Zoom | undefined> {
  const replaced = lookups?.findReplaced(page.imagePath, page.dataPath);
  // A mod may be there to mend a picture that cannot be read.
  const original = replaced && (await readImageHeader(await replaced.read()).catch(() => undefined));
  if (!original || (picture.width === original.width && picture.height >= original.height)) return undefined;
  const [long, short] =
    original.width >= original.height ? (["width", "height"] as const) : (["height", "width"] as const);
  const factor = picture[long] / original[long];
  // An editor rounds the other side to whole pixels.
  if (picture[short] !== original[short] && Math.abs(picture[short] - original[short] * factor) < 1)
    return { original, factor };
  throw replaced.blame(
    `it is ${picture.width} x ${picture.height}, but the sheet's frames are for a picture of ` +
      `${original.width} x ${original.height}. Keep that shape, or put the sheet's data in the mod too`,
  );
}

export function cutPage(page: PageSource, picture: Size, zoom: Zoom | undefined): CutPage {
  const { width, height } = picture;
  if (!zoom) return { width, height, zoom: 1, frames: page.cut(picture) };
  const { original, factor } = zoom;
  const [across, down] = [width / original.width, height / original.height];
  return {
    width,
    height,
    zoom: factor,
    frames: page.cut(original).map((it) => zoomFrame(it, across, down, picture)),
  };
}

function zoomFrame(frame: Frame, across: number, down: number, picture: Size): Frame {
  // Edges are rounded, and not lengths, so that frames that touched still do.
  const span = (start: number, length: number, zoom: number, limit: number): [number, number] => {
    const from = Math.min(Math.round(start * zoom), limit - 1);
    return [from, Math.max(1, Math.round((start + length) * zoom) - from)];
  };
  const box = boxOf(frame);
  const [x, boxWidth] = span(box.x, box.width, across, picture.width);
  const [y, boxHeight] = span(box.y, box.height, down, picture.height);
  const [width, height] = frame.rotated ? [boxHeight, boxWidth] : [boxWidth, boxHeight];
  if (!isTrimmed(frame)) return { ...frame, x, y, width, height, sourceWidth: width, sourceHeight: height };
  return {
    ...{ ...frame, x, y, width, height },
    offsetX: Math.round(frame.offsetX * across),
    offsetY: Math.round(frame.offsetY * down),
    sourceWidth: Math.max(1, Math.round(frame.sourceWidth * across)),
    sourceHeight: Math.max(1, Math.round(frame.sourceHeight * down)),
  };
}
