// A mod's picture may have another size than the one that the sheet's data was made for.
import { quote } from "@loadout/common";
import type { CutPage } from "./formats/format.ts";
import { boxOf, type Frame, isTrimmed, type Size } from "./frames.ts";
import type { PageSource } from "./source.ts";

/** Cuts a page out of a picture of the given size. `original` is the size that the data was made for. */
export function cutPage(page: PageSource, picture: Size, original: Size = picture): CutPage {
  const { width, height } = picture;
  const zoom = zoomOf(page.imagePath, picture, original);
  if (zoom === 1) return { width, height, zoom, frames: page.cut(picture) };
  const [across, down] = [width / original.width, height / original.height];
  return {
    width,
    height,
    zoom,
    frames: page.cut(original).map((it) => zoomFrame(it, across, down, picture)),
  };
}

/** How many times larger a mod's picture is. It throws for another shape, which would scramble the frames. */
export function zoomOf(path: string, picture: Size, original: Size): number {
  if (picture.width === original.width && picture.height >= original.height) return 1;
  const [long, short] =
    original.width >= original.height ? (["width", "height"] as const) : (["height", "width"] as const);
  const zoom = picture[long] / original[long];
  // An editor rounds the other side to whole pixels.
  if (picture[short] !== original[short] && Math.abs(picture[short] - original[short] * zoom) < 1)
    return zoom;
  throw new Error(
    `${quote(path)} is ${picture.width} x ${picture.height}, but the sheet's frames are for a picture of ` +
      `${original.width} x ${original.height}. Keep that shape, or put the sheet's data in the mod too`,
  );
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
