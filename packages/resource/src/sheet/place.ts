// Where mods' sprites go in a page. A sprite takes its frame's place if it can. It gets new room below the
// page if it has pixels where the old one was trimmed, or if another frame shares the place.
import { type Box, boxOf, type Frame, type Size } from "./frames.ts";
import {
  crop,
  extrude,
  growToVisible,
  inWholePixels,
  type Patch,
  type Pixels,
  type Repaint,
  turn,
} from "./pixels.ts";

/** The widest margin that is painted around a sprite. Packers repeat edges for one or two pixels. */
const MARGIN = 2;

export interface Replacement {
  /** Of the page's frames. */
  readonly index: number;
  /** Upright, at the frame's untrimmed size. */
  readonly sprite: Pixels;
}

export interface PageToFill extends Size {
  readonly frames: readonly Frame[];
  /** A grid's cells, and frames that a person drew over each other, are meant to be where they are. */
  readonly canMove: boolean;
  readonly counterclockwise?: boolean;
  /** A sprite gets new room rather than be stored turned. */
  readonly upright?: boolean;
}

export interface FilledPage extends Repaint {
  readonly frames: readonly Frame[];
}

/** Where replacements overlap, the last is on top. */
export function placeSprites(page: PageToFill, replacements: readonly Replacement[]): FilledPage {
  const frames = [...page.frames];
  const boxes = frames.map((frame) => boxOf(inWholePixels(frame)));
  const patches: Patch[] = [];
  const homeless: (Replacement & { readonly part: Box })[] = [];

  for (const { index, sprite } of replacements) {
    const { x, y, width, height, rotated, offsetX, offsetY } = inWholePixels(frames[index]!);
    const old = { x: offsetX, y: offsetY, width, height };
    const part = page.canMove ? growToVisible(sprite, old) : old;
    const gap = gapAround(boxes, index);
    const fits = gap >= 0 && part.width === width && part.height === height && !(rotated && page.upright);
    if (page.canMove && !fits) {
      homeless.push({ index, sprite, part });
      continue;
    }
    // The old sprite's edges may be repeated in the gap, of which half is the neighbour's.
    const margin = Math.max(0, Math.floor(gap / 2));
    const upright = withMargin(sprite, part, margin);
    patches.push({
      x: x - margin,
      y: y - margin,
      ...(rotated ? turn(upright, !page.counterclockwise) : upright),
    });
  }

  // Rows of sprites, the tallest first, under a transparent strip that keeps them from the page's last pixels.
  const width = homeless.reduce((most, { part }) => Math.max(most, part.width + 2 * MARGIN), page.width);
  let [x, y, height] = [0, page.height + MARGIN, page.height];
  for (const { index, sprite, part } of homeless.sort((a, b) => b.part.height - a.part.height)) {
    const pixels = withMargin(sprite, part, MARGIN);
    if (x + pixels.width > width) [x, y] = [0, height];
    patches.push({ x, y, ...pixels });
    frames[index] = {
      ...frames[index]!,
      ...{ x: x + MARGIN, y: y + MARGIN, width: part.width, height: part.height },
      ...{ offsetX: part.x, offsetY: part.y, rotated: false },
    };
    x += pixels.width;
    height = Math.max(height, y + pixels.height);
  }
  return { width, height, patches, frames };
}

/** The distance to the nearest other frame, up to two margins. It is negative if they overlap. */
function gapAround(boxes: readonly Box[], index: number): number {
  const { x, y, width, height } = boxes[index]!;
  let gap = 2 * MARGIN;
  for (let other = 0; other < boxes.length; other++) {
    const box = boxes[other]!;
    const across = Math.max(box.x - x - width, x - box.x - box.width);
    if (across >= gap || other === index) continue;
    gap = Math.min(gap, Math.max(across, box.y - y - height, y - box.y - box.height));
  }
  return gap;
}

/** A part of a sprite with a margin: transparent where it was trimmed, and its edge repeated elsewhere. */
function withMargin(sprite: Pixels, part: Box, margin: number): Pixels {
  // At a lower resolution, a packer's rounding can make the part reach past the sprite.
  const [left, top] = [Math.min(0, part.x), Math.min(0, part.y)];
  const width = Math.max(sprite.width, part.x + part.width) - left;
  const height = Math.max(sprite.height, part.y + part.height) - top;
  const whole =
    width === sprite.width && height === sprite.height
      ? sprite
      : crop(sprite, { x: left, y: top, width, height });
  return crop(extrude(whole, margin), {
    x: part.x - left,
    y: part.y - top,
    width: part.width + 2 * margin,
    height: part.height + 2 * margin,
  });
}
