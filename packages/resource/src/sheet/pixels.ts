// Work on plain RGBA pixels, the same on every platform.
import { pace } from "@loadout/common";
import { type Box, boxOf, type Frame, type Size } from "./frames.ts";

/** Red, green, blue and straight alpha, row by row from the top. */
export interface Pixels extends Size {
  readonly data: Uint8ClampedArray;
}

/** Pixels that replace a part of a page, transparent ones too. */
export interface Patch extends Pixels, Box {}

/** What turns a page into the one that the mods make: its new size, and patches in the order of painting. */
export interface Repaint extends Size {
  readonly patches: readonly Patch[];
}

export function blank({ width, height }: Size): Pixels {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/** One number for each pixel, to move them with. */
const wordsOf = ({ data }: Pixels): Uint32Array =>
  new Uint32Array(data.buffer, data.byteOffset, data.length / 4);

/** A part of a picture. What lies outside the picture is transparent. */
export function crop(pixels: Pixels, box: Box): Pixels {
  const part = blank(box);
  paste(part, { ...pixels, x: -box.x, y: -box.y });
  return part;
}

export function paste(target: Pixels, patch: Patch): void {
  const [from, to] = [wordsOf(patch), wordsOf(target)];
  const left = Math.max(0, -patch.x);
  const right = Math.min(patch.width, target.width - patch.x);
  const bottom = left < right ? Math.min(patch.height, target.height - patch.y) : 0;
  for (let y = Math.max(0, -patch.y); y < bottom; y++) {
    const row = from.subarray(y * patch.width + left, y * patch.width + right);
    to.set(row, (patch.y + y) * target.width + patch.x + left);
  }
}

export function repainted(page: Pixels, repaint: Repaint): Pixels {
  const result = crop(page, { ...repaint, x: 0, y: 0 });
  for (const patch of repaint.patches) paste(result, patch);
  return result;
}

/** A picture whose pixel at x, y is the one at the index that `source` gives. */
function remap(pixels: Pixels, size: Size, source: (x: number, y: number) => number): Pixels {
  const result = blank(size);
  const [from, to] = [wordsOf(pixels), wordsOf(result)];
  for (let y = 0, at = 0; y < size.height; y++) {
    for (let x = 0; x < size.width; x++) to[at++] = from[source(x, y)]!;
  }
  return result;
}

/** Turns a picture by 90°. */
export function turn(pixels: Pixels, clockwise: boolean): Pixels {
  const { width, height } = pixels;
  const size = { width: height, height: width };
  return clockwise
    ? remap(pixels, size, (x, y) => (height - 1 - x) * width + y)
    : remap(pixels, size, (x, y) => x * width + width - 1 - y);
}

export function upsideDown(pixels: Pixels): Pixels {
  const { width, height, data } = pixels;
  const result = blank(pixels);
  for (let y = 0; y < height; y++)
    result.data.set(data.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
  return result;
}

/** Adds a margin that repeats the edges, so that smooth filtering takes in no other colours. */
export function extrude(pixels: Pixels, margin: number): Pixels {
  const { width, height } = pixels;
  const size = { width: width + 2 * margin, height: height + 2 * margin };
  const result = crop(pixels, { x: -margin, y: -margin, ...size });
  const words = wordsOf(result);
  for (let y = margin; y < margin + height; y++) {
    const [left, right] = [y * size.width + margin, y * size.width + margin + width];
    words.fill(words[left]!, left - margin, left).fill(words[right - 1]!, right, right + margin);
  }
  const copyRow = (from: number, to: number): unknown =>
    words.copyWithin(to * size.width, from * size.width, (from + 1) * size.width);
  for (let step = 1; step <= margin; step++) {
    copyRow(margin, margin - step);
    copyRow(margin + height - 1, margin + height - 1 + step);
  }
  return result;
}

/** The smallest box around `box` that leaves out no visible pixel. */
export function growToVisible({ width, height, data }: Pixels, box: Box): Box {
  let [left, top, right, bottom] = [box.x, box.y, box.x + box.width, box.y + box.height];
  for (let y = 0; y < height; y++) {
    const alphaAt = y * width * 4 + 3;
    let first = 0;
    while (first < width && data[alphaAt + first * 4] === 0) first++;
    if (first === width) continue;
    let end = width;
    while (data[alphaAt + (end - 1) * 4] === 0) end--;
    left = Math.min(left, first);
    right = Math.max(right, end);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y + 1);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Multiplies the colours by their alpha, or with `undo` divides them again. */
export function premultiply({ data }: Pixels, undo = false): void {
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3]! / 255;
    for (let channel = at; channel < at + 3; channel++) data[channel]! *= undo ? 1 / alpha : alpha;
  }
}

/**
 * Gives each new pixel the mean of the area that it covers, weighted by alpha. That smooths what shrinks,
 * keeps pixel art sharp at whole multiples, and lets no colour out of transparent pixels.
 */
export async function resize(pixels: Pixels, size: Size): Promise<Pixels> {
  if (pixels.width === size.width && pixels.height === size.height) return pixels;
  const result = blank(size);
  for (let y = 0; y < size.height; y++) {
    resizeRow(pixels, result, y);
    const pause = pace();
    if (pause) await pause;
  }
  return result;
}

function resizeRow({ width, height, data }: Pixels, result: Pixels, row: number): void {
  const [top, bottom] = [(row * height) / result.height, ((row + 1) * height) / result.height];
  for (let column = 0, out = row * result.width * 4; column < result.width; column++, out += 4) {
    const left = (column * width) / result.width;
    const right = ((column + 1) * width) / result.width;
    let red = 0;
    let green = 0;
    let blue = 0;
    let alpha = 0;
    for (let y = Math.floor(top); y < bottom; y++) {
      const rowShare = Math.min(y + 1, bottom) - Math.max(y, top);
      for (let x = Math.floor(left); x < right; x++) {
        const at = (y * width + x) * 4;
        const weight = rowShare * (Math.min(x + 1, right) - Math.max(x, left)) * data[at + 3]!;
        red += weight * data[at]!;
        green += weight * data[at + 1]!;
        blue += weight * data[at + 2]!;
        alpha += weight;
      }
    }
    if (alpha === 0) continue;
    result.data[out] = red / alpha;
    result.data[out + 1] = green / alpha;
    result.data[out + 2] = blue / alpha;
    result.data[out + 3] = alpha / ((right - left) * (bottom - top));
  }
}

/** A frame with its lengths in whole pixels, which data files do not always have. */
export function inWholePixels(frame: Frame): Frame {
  const lengths = ["x", "y", "width", "height", "offsetX", "offsetY", "sourceWidth", "sourceHeight"] as const;
  if (lengths.every((key) => Number.isInteger(frame[key]))) return frame;
  return { ...frame, ...Object.fromEntries(lengths.map((key) => [key, Math.floor(frame[key])])) };
}

/** A frame's sprite as it was before packing: upright and untrimmed. */
export function spriteOf(page: Pixels, given: Frame): Pixels {
  const frame = inWholePixels(given);
  const stored = crop(page, boxOf(frame));
  const { offsetX, offsetY, sourceWidth: width, sourceHeight: height } = frame;
  return crop(frame.rotated ? turn(stored, false) : stored, { x: -offsetX, y: -offsetY, width, height });
}

/** Turns the frames that a packer stored counterclockwise the way that `Frame` says. */
export function turnFramesClockwise(page: Pixels, frames: readonly Frame[]): void {
  // Identical sprites share one place, which must be turned once.
  const places = new Map(frames.filter(({ rotated }) => rotated).map((it) => [`${it.x} ${it.y}`, boxOf(it)]));
  for (const box of places.values()) {
    const part = crop(page, box);
    wordsOf(part).reverse();
    paste(page, { ...box, ...part });
  }
}
