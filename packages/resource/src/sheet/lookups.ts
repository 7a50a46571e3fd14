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

export interface SheetLookups {
  /** The pictures for the frames of one page, the highest bundle's first. */
  findFrames(
    imagePath: string,
    folders: readonly string[],
    frames: readonly { name: string }[],
  ): FramePicture[];
  /** If a bundle has replaced a page's picture but not its data, reads the picture that the data was made for. */
  readOriginal(imagePath: string, dataPath: string | undefined): Promise<Bytes> | undefined;
}
