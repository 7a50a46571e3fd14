/** A part of one of a sheet's pages. All lengths are in pixels. */
export interface Frame {
  readonly name: string;
  /** Its index in the sheet's `pages`. */
  readonly page: number;
  /** The left edge in the image. */
  readonly x: number;
  /** The top edge in the image. */
  readonly y: number;
  /** The width when upright. */
  readonly width: number;
  /** The height when upright. */
  readonly height: number;
  /** Whether it is stored turned 90° clockwise, and so covers `height` by `width` of the image. */
  readonly rotated: boolean;
  /** How much was trimmed from the left of the original picture. */
  readonly offsetX: number;
  /** How much was trimmed from the top of the original picture. */
  readonly offsetY: number;
  /** The width before trimming. */
  readonly sourceWidth: number;
  /** The height before trimming. */
  readonly sourceHeight: number;
  /** The point to draw it about, from 0 to 1 across the untrimmed picture. */
  readonly pivot?: { readonly x: number; readonly y: number };
  /** How long it shows in an animation, in milliseconds. */
  readonly duration?: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Box extends Size {
  readonly x: number;
  readonly y: number;
}

/** A frame that is upright and untrimmed, unless `given` says otherwise. */
export function makeFrame(given: Box & Pick<Frame, "name"> & Partial<Frame>): Frame {
  const { width: sourceWidth, height: sourceHeight } = given;
  return { page: 0, rotated: false, offsetX: 0, offsetY: 0, sourceWidth, sourceHeight, ...given };
}

/** The part of its page that a frame covers. */
export function boxOf({ x, y, width, height, rotated }: Frame): Box {
  return rotated ? { x, y, width: height, height: width } : { x, y, width, height };
}

export function isTrimmed(frame: Frame): boolean {
  const { width, height, sourceWidth, sourceHeight, offsetX, offsetY } = frame;
  return width !== sourceWidth || height !== sourceHeight || offsetX !== 0 || offsetY !== 0;
}
