import { didYouMean, LoadoutError, quote } from "@loadout/common";
import type { ImageResource } from "../image/image.ts";
import type { LoadContext, Loader } from "../loader.ts";
import { Resource } from "../resource.ts";
import type { Frame, SheetLayout } from "./frames.ts";
import type { SheetSource } from "./source.ts";

/** What a sheet decodes to. */
export interface Sheet extends SheetLayout {
  readonly image: ImageResource;
}

/** An image and its named frames. `size` counts the frames: the image is a resource of its own. */
export class SheetResource extends Resource<Sheet> {
  /** The image that the frames are cut from. */
  readonly image: ImageResource = this.data.image;
  /** The frames by name, in the order of the data file. */
  readonly frames: ReadonlyMap<string, Frame> = this.data.frames;
  /** The animations by name, each as its frames in playing order. */
  readonly animations: ReadonlyMap<string, readonly Frame[]> = this.data.animations;

  /** A frame by its name, or a grid's cell by its number. It throws when there is none. */
  frame(name: string | number): Frame {
    const frame = this.frames.get(`${name}`);
    if (frame) return frame;
    const hint = didYouMean(`${name}`, this.frames.keys());
    throw new LoadoutError("not-found", `no frame ${quote(`${name}`)} in sheet ${quote(this.name)}.${hint}`);
  }
}

/** Reads a `sheet` entry's data but not its image, for loaders that make their own texture of it. */
export async function readSheet(file: LoadContext): Promise<SheetSource> {
  return (await import("./source.ts")).readSheetSource(file);
}

export const sheetLoader: Loader<SheetResource> = {
  extensions: ["sheet"],
  async load(file) {
    const source = await readSheet(file);
    const image = await file.getFile("image", source.imagePath);
    const { size, ...layout } = source.cut(image.width, image.height);
    return new SheetResource(file, { ...layout, image }, size);
  },
};
