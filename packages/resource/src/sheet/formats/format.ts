// What a format of sheet data gives, and the helpers that several formats share.
import { checkLimit, quote } from "@loadout/common";
import type { Json } from "../../json.ts";
import type { LoadContext } from "../../loader.ts";
import { boxOf, type Frame, type Size } from "../frames.ts";

export type JsonObject = { readonly [key: string]: Json };

export interface SheetFormat {
  /** Whether a file is in this format, by how it looks. A damaged one must match too. */
  matches(text: string): boolean;
  parse(text: string, tally: Tally): SheetData | Promise<SheetData>;
}

/** One parsed data file. */
export interface SheetData {
  readonly pages: readonly PageData[];
  /** The names of each animation's frames, in playing order. */
  readonly animations: ReadonlyMap<string, readonly string[]>;
  /** Data files with further pages, as this one names them. */
  readonly related?: readonly string[];
  /** Whether the engines that read this file take a scale from it. */
  readonly hasScale?: boolean;
  /** Gives the file again, with the pages that are given. A format that lacks this has frames that never move. */
  rewrite?(pages: readonly (CutPage | undefined)[]): string;
}

/** What a data file says of one picture. */
export interface PageData {
  /** The picture, as the file names it. */
  readonly image?: string;
  readonly scale?: number;
  /** The picture's colours are multiplied by its alpha already. */
  readonly premultiplied?: boolean;
  /** Its rotated frames are turned the other way than `Frame` says. */
  readonly counterclockwise?: boolean;
  /** For JSON: the object that holds the page, and each frame's own, in the order of `cut`. */
  readonly json?: { readonly page: JsonObject; readonly entries: readonly JsonObject[] };
  /** The frames, if the data lists them. They have not been checked against the picture. */
  readonly frames?: readonly Frame[];
  /** Makes the frames. A grid has none until the picture's size is known. */
  cut(picture: Size): readonly Frame[];
}

/** A page as the mods make it. */
export interface CutPage extends Size {
  /** In the order of `cut`. */
  readonly frames: readonly Frame[];
  /** How many times larger the picture is than the one that the data was made for. */
  readonly zoom: number;
}

const BYTES_PER_FRAME = 200;
const BYTES_PER_STEP = 8;
const FRAMES_PER_PAGE = 100;

/** Counts what the data files of one sheet make, so that too much is refused before it is made. */
export class Tally {
  readonly file: Pick<LoadContext, "limits" | "checkSize" | "warn">;
  /** The bytes that the frames and animations take. */
  size = 0;
  #frames = 0;
  #steps = 0;
  #dataBytes = 0;
  readonly #uses = new Map<string, number>();

  constructor(file: Tally["file"]) {
    this.file = file;
  }

  addFrames(count: number): void {
    checkLimit(this.file.limits, "sheetFrames", (this.#frames += count), "the sheet");
    this.#addBytes(count * BYTES_PER_FRAME);
  }

  /** For each page after the first. Without this, a few megabytes of data could ask for a million pictures. */
  addPage(): void {
    const subject = `the sheet, with each page as ${FRAMES_PER_PAGE} frames`;
    checkLimit(this.file.limits, "sheetFrames", (this.#frames += FRAMES_PER_PAGE), subject);
  }

  addDataFile(size: number): void {
    checkLimit(this.file.limits, "sheetBytes", (this.#dataBytes += size), "the sheet's data");
  }

  addSteps(count: number): void {
    checkLimit(this.file.limits, "sheetFrames", (this.#steps += count), "its animations");
    this.#addBytes(count * BYTES_PER_STEP);
  }

  #addBytes(bytes: number): void {
    this.file.checkSize((this.size += bytes));
  }

  /** Packers can give several frames one name. The second becomes "name (2)", so that none is lost. */
  uniqueName(name: string): string {
    const uses = (this.#uses.get(name) ?? 0) + 1;
    this.#uses.set(name, uses);
    return uses === 1 ? name : this.uniqueName(`${name} (${uses})`);
  }
}

export function checkInside(frame: Frame, picture: Size): Frame {
  const { x, y, width, height } = boxOf(frame);
  if (Math.min(x, y, width, height) >= 0 && x + width <= picture.width && y + height <= picture.height)
    return frame;
  const what = `frame ${quote(frame.name)} (${width} x ${height} at ${x}, ${y})`;
  throw new Error(`${what} is outside the ${picture.width} x ${picture.height} image`);
}

/** A page whose data lists its frames. */
export function listed(frames: readonly Frame[]): PageData {
  return { frames, cut: (picture) => frames.map((frame) => checkInside(frame, picture)) };
}

/** Makes an animation of the frames that differ only by a number. */
export function numberedAnimations(
  frames: Iterable<{ readonly name: string; readonly animation: string; readonly index: number }>,
): Map<string, string[]> {
  const animations = new Map<string, string[]>();
  for (const { name, animation } of [...frames].sort((a, b) => a.index - b.index)) {
    if (!animations.get(animation)?.push(name)) animations.set(animation, [name]);
  }
  return animations;
}

/** The lines that are not blank, trimmed, one at a time: a list of them can take 30 times the file's size. */
export function* linesOf(text: string): Generator<{ text: string; number: number }> {
  let number = 1;
  let counted = 0;
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) {
    for (; counted < index; counted++) {
      if (text[counted] === "\n" || (text[counted] === "\r" && text[counted + 1] !== "\n")) number++;
    }
    counted += line.length;
    yield { text: line.trimEnd(), number };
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
