import { quote } from "@loadout/common";

/** A part of a sheet's image. All lengths are in pixels. */
export interface Frame {
  readonly name: string;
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

/** The frames of a sheet, and its animations as frames in playing order. */
export interface SheetLayout {
  readonly frames: ReadonlyMap<string, Frame>;
  readonly animations: ReadonlyMap<string, readonly Frame[]>;
  /** The scale that the sheet was exported at: 2 for double resolution. */
  readonly scale: number;
}

/** A parsed data file. A grid has no frames until the image's size is known, so `cut` makes them. */
export interface SheetData {
  /** The image as the file names it. */
  readonly image?: string;
  readonly scale?: number;
  cut(sheet: SheetBuilder): void;
}

const BYTES_PER_FRAME = 200;

/** Collects frames and animations, and checks them against the image and the size limit. */
export class SheetBuilder {
  readonly frames = new Map<string, Frame>();
  readonly animations = new Map<string, readonly Frame[]>();
  readonly width: number;
  readonly height: number;
  /** The bytes that they take. */
  size = 0;
  readonly #checkSize: (bytes: number) => void;

  constructor(width: number, height: number, checkSize: (bytes: number) => void) {
    this.width = width;
    this.height = height;
    this.#checkSize = checkSize;
  }

  /** Refuses this many more frames before any is made, if they would pass the limit. */
  expect(frames: number): void {
    this.#checkSize(this.size + frames * BYTES_PER_FRAME);
  }

  /** Adds a frame, by default upright and untrimmed. */
  addFrame(given: Pick<Frame, "name" | "x" | "y" | "width" | "height"> & Partial<Frame>): void {
    const { name, x, y, width, height, rotated } = given;
    if (this.frames.has(name)) throw new Error(`two frames are named ${quote(name)}`);
    const [across, down] = rotated ? [height, width] : [width, height];
    if (Math.min(x, y, width, height) < 0 || x + across > this.width || y + down > this.height) {
      const frame = `frame ${quote(name)} (${across} x ${down} at ${x}, ${y})`;
      throw new Error(`${frame} is outside the ${this.width} x ${this.height} image`);
    }
    this.size += BYTES_PER_FRAME;
    this.#checkSize(this.size);
    const plain = { rotated: false, offsetX: 0, offsetY: 0, sourceWidth: width, sourceHeight: height };
    this.frames.set(name, Object.assign(plain, given));
  }

  /** Adds an animation of frames that were added before. */
  addAnimation(name: string, frameNames: readonly string[]): void {
    this.size += frameNames.length * 8;
    this.#checkSize(this.size);
    this.animations.set(
      name,
      frameNames.map((frameName) => this.frame(frameName)),
    );
  }

  /** A frame that was added before. */
  frame(name: string): Frame {
    const frame = this.frames.get(name);
    if (!frame) throw new Error(`there is no frame ${quote(name)}`);
    return frame;
  }
}

/** Runs `work`, and puts `where` in front of the message of what it throws. */
export function at<T>(where: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw locate(where, error);
  }
}

/** Puts `where` in front of an error's message, and keeps its class and code. */
export function locate(where: string, error: unknown): unknown {
  if (error instanceof Error) error.message = `${where}: ${error.message}`;
  return error;
}
