import { Admission, onDemand, quote } from "@loadout/common";
import type { DecodedImage } from "#image";
import type { LoadContext } from "../loader.ts";
import type { CutPage } from "./formats/format.ts";
import type { Frame } from "./frames.ts";
import type { PagePicture } from "./repaint.ts";
import { type PageSource, readSheetSource } from "./source.ts";
import { cutPage, findZoom } from "./zoom.ts";

const loadRepaint = onDemand(() => import("./repaint.ts"));

export interface LoadedPage extends CutPage {
  readonly source: PageSource;
  readonly image: DecodedImage;
  /** The image was made for this sheet, which must count it and close it. Otherwise it is `getImage`'s. */
  readonly isRepainted: boolean;
}

export interface LoadedSheet {
  readonly pages: readonly LoadedPage[];
  readonly frames: ReadonlyMap<string, Frame>;
  readonly animations: ReadonlyMap<string, readonly Frame[]>;
  /** The bytes that the frames and animations take. */
  readonly size: number;
}

export interface SheetOptions {
  /** Gets a picture as a dependency, so that a mod of single frames does not have it decoded again. */
  getImage(path: string): Promise<DecodedImage>;
  /** `getImage` gives images upside down, and repainted ones must be too. */
  readonly flipY?: boolean;
  /** The engine does not turn rotated frames back, so the mods' sprites are stored upright. */
  readonly upright?: boolean;
  /** The pictures are premultiplied, though their data does not say so. */
  readonly premultiplied?: boolean;
}

/** Loads a `sheet` entry as the mods make it, for the `sheet` type and for the engines. */
export async function loadSheet(file: LoadContext, options: SheetOptions): Promise<LoadedSheet> {
  const pictures = new PagePictures(file, options);
  const [{ pages: sources, folders, tally }, lookups] = await Promise.all([
    readSheetSource(file, { onPage: (page) => pictures.start(page) }),
    file.sheets(),
  ]);
  const pages = await Promise.all(
    sources.map(async (given, index): Promise<LoadedPage> => {
      const source = options.premultiplied ? { ...given, premultiplied: true } : given;
      const picture = await pictures.get(given);
      const size = "image" in picture ? picture.image : picture.pixels;
      const cut = cutPage(source, size, await findZoom(source, size, lookups));
      if (index > 0) for (const frame of cut.frames) Object.assign(frame, { page: index });
      const sprites = lookups?.findFrames(source.imagePath, folders, cut.frames) ?? [];
      if ("image" in picture && sprites.length === 0)
        return { ...cut, ...picture, source, isRepainted: false };
      const { repaintPage } = await loadRepaint();
      const painting = { ...options, checkSize: file.checkSize };
      return { ...(await repaintPage(source, cut, picture, sprites, painting)), source, isRepainted: true };
    }),
  );
  const frames = new Map<string, Frame>();
  for (const page of pages) for (const frame of page.frames) frames.set(frame.name, frame);
  if (frames.size === 0) throw new Error("the sheet's data has no frames");
  return { pages, frames, animations: joinAnimations(sources, frames, file), size: tally.size };
}

/** Loads the pictures of one sheet side by side, and holds them together to the limit of one resource. */
class PagePictures {
  readonly #file: LoadContext;
  readonly #options: SheetOptions;
  readonly #started = new Map<PageSource, Promise<PagePicture>>();
  readonly #admission = new Admission(8, Infinity);
  #bytes = 0;

  constructor(file: LoadContext, options: SheetOptions) {
    this.#file = file;
    this.#options = options;
  }

  start(page: PageSource): void {
    this.#started.set(page, this.#load(page));
    // The data of a later page may fail first, and then nobody awaits this.
    this.get(page).catch(() => {});
  }

  get(page: PageSource): Promise<PagePicture> {
    return this.#started.get(page)!;
  }

  async #load(page: PageSource): Promise<PagePicture> {
    await this.#admission.enter(0);
    try {
      this.#file.checkSize(this.#bytes);
      const picture = await this.#decode(page);
      const { width, height } = "image" in picture ? picture.image : picture.pixels;
      this.#file.checkSize((this.#bytes += width * height * 4));
      return picture;
    } finally {
      this.#admission.leave(0);
    }
  }

  async #decode({ imagePath, premultiplied, counterclockwise }: PageSource): Promise<PagePicture> {
    const file = this.#file;
    if (!premultiplied && !counterclockwise && !this.#options.premultiplied)
      return { image: await this.#options.getImage(imagePath) };
    const [bytes, { readExactPixels }] = await Promise.all([file.read(imagePath), loadRepaint()]);
    return { pixels: await readExactPixels({ bytes, checkSize: file.checkSize }) };
  }
}

/** TexturePacker lists an animation whole in one data file. AssetPack lists in each the frames that it has. */
function joinAnimations(
  pages: readonly PageSource[],
  frames: ReadonlyMap<string, Frame>,
  file: LoadContext,
): Map<string, Frame[]> {
  const parts = new Map<string, (readonly string[])[]>();
  for (const data of new Set(pages.map((page) => page.data))) {
    for (const [name, steps] of data.animations) if (!parts.get(name)?.push(steps)) parts.set(name, [steps]);
  }
  const animations = new Map<string, Frame[]>();
  let missing: string | undefined;
  for (const [name, lists] of parts) {
    const all = new Set(lists.flat());
    const steps =
      lists.find((list) => new Set(list).size === all.size) ??
      [...all].sort(new Intl.Collator("en", { numeric: true }).compare);
    const lost = steps.find((step) => !frames.has(step));
    if (lost !== undefined) missing ??= `animation ${quote(name)} plays without ${quote(lost)}`;
    animations.set(
      name,
      steps.flatMap((step) => frames.get(step) ?? []),
    );
  }
  if (missing) file.warn(`${missing}, because there is no such frame.`);
  return animations;
}
