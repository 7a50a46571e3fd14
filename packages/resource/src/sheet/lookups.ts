// What sheets ask of the stack beyond plain files. The manager answers, and reloads when an answer changes.
import type { Bytes } from "@loadout/common";

/** A picture in a loose pack that is offered for one frame. */
export interface FramePicture {
  /** The frame's name. */
  readonly frame: string;
  read(): Promise<Bytes>;
  /** Throws when a decoded size is over the limit of the picture's bundle. */
  checkSize(bytes: number): void;
  /** Notes that the frame shows this picture. */
  accept(): void;
  /** Leaves this picture out, with a warning. It throws if the fault is not the picture's. */
  refuse(error: unknown): void;
}

/** The picture that a page's data was made for, which a higher bundle has replaced. */
export interface ReplacedPicture {
  read(): Promise<Bytes>;
  /** An error that is the fault of the picture that replaced it. */
  blame(reason: string): Error;
}

/** A page that was found in a bundle, whether or not an entry makes it a `sheet`. */
export interface KnownPage {
  /** How to read it as a sheet: the path and the parameters of a manifest line. */
  readonly path: string;
  readonly params: readonly string[];
  readonly imagePath: string;
  /** Its index among the pages of its data file. */
  readonly index: number;
  /** The folders in which a mod puts its sheet's frames. */
  readonly folders: readonly string[];
}

export interface SheetLookups {
  /** The pictures for the frames of one page, the highest bundle's first. */
  findFrames(
    imagePath: string,
    folders: readonly string[],
    frames: readonly { name: string }[],
  ): FramePicture[];
  /** Gives something if a bundle has replaced a page's picture but not its data. */
  findReplaced(imagePath: string, dataPath: string | undefined): ReplacedPicture | undefined;
  /**
   * For a file that was asked for by path, and that a mod may have changed as a part of an atlas: the page
   * that it is the picture of, or the pages of the pictures that it is the data of.
   */
  findPages(): Promise<readonly KnownPage[]>;
}
