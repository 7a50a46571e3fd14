import { checkLimit, didYouMean, LoadoutError, onDemand, quote } from "@loadout/common";
import type { ImageResource } from "../image/image.ts";
import type { Loader } from "../loader.ts";
import { Resource } from "../resource.ts";
import type { Frame } from "./frames.ts";
import { isPicture } from "./paths.ts";

const loadPlain = onDemand(() => import("./plain.ts"));

/** One picture of a sheet. */
export interface SheetPage {
  readonly image: ImageResource;
  /** The scale that it was exported at: 2 for double resolution. */
  readonly scale: number;
  /** Whether its colours are multiplied by its alpha already. */
  readonly premultiplied: boolean;
}

/** What a sheet decodes to. `image` and `scale` are those of its first page. */
export interface Sheet extends Pick<SheetPage, "image" | "scale"> {
  readonly pages: readonly SheetPage[];
  readonly frames: ReadonlyMap<string, Frame>;
  readonly animations: ReadonlyMap<string, readonly Frame[]>;
}

/** Pictures and their named frames. `size` leaves out the images that are resources of their own. */
export class SheetResource extends Resource<Sheet> {
  /** The image of the first page, which most sheets have alone. */
  readonly image: ImageResource = this.data.image;
  /** The pictures that the frames are cut from. A frame's `page` is an index in it. */
  readonly pages: readonly SheetPage[] = this.data.pages;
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

/** What frees the images that were made for a sheet alone. */
const disposers = new WeakMap<SheetResource, () => void>();

export const sheetLoader: Loader<SheetResource> = {
  extensions: ["sheet"],
  checkFile(path, size, limits) {
    if (!isPicture(path)) checkLimit(limits, "sheetBytes", size, "the sheet's data");
  },
  async load(file) {
    // Both fetch code, which need not take two round trips.
    const [{ loadPlainSheet }] = await Promise.all([loadPlain(), file.sheets()]);
    const { sheet, size, dispose } = await loadPlainSheet(file);
    const resource = new SheetResource(file, sheet, size);
    disposers.set(resource, dispose);
    return resource;
  },
  dispose: (resource) => disposers.get(resource)?.(),
};
