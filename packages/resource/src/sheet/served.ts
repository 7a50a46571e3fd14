// An atlas for an engine's own loader, which asks for its data and its pictures one by one. They agree
// because each request works out the same plan for a page, from the same files.
import { type Bytes, describe, LoadoutError } from "@loadout/common";
import { readExactPixels } from "#sheet-canvas";
import { readImageHeader } from "../image/header.ts";
import { checkImage } from "../image/image.ts";
import type { LoadContext } from "../loader.ts";
import type { CutPage } from "./formats/format.ts";
import type { Size } from "./frames.ts";
import type { KnownPage, SheetLookups } from "./lookups.ts";
import { isPicture } from "./paths.ts";
import { repainted, resize } from "./pixels.ts";
import type { FilledPage } from "./place.ts";
import { encodePng } from "./png.ts";
import { replaceFrames } from "./replace.ts";
import { type PageSource, readSheetSource } from "./source.ts";
import { cutPage, findZoom, type Zoom } from "./zoom.ts";

/** What the mods make of one page. */
interface Plan {
  /** The size to bring the picture to before it is painted. */
  readonly size: Size;
  readonly zoom: Zoom | undefined;
  readonly filled: FilledPage;
  /** The frames that got new room, by name. */
  readonly moved: ReadonlyMap<string, CutPage["frames"][number]>;
}

/** A picture or a data file with the mods' frames. Where they change nothing in it, it stays byte for byte. */
export async function servedAtlasPart(
  file: LoadContext,
  bytes: Bytes,
  pages: readonly KnownPage[],
  lookups: SheetLookups,
): Promise<Bytes> {
  try {
    const request = new AtlasRequest(file, bytes, lookups);
    return await (isPicture(file.path) ? request.picture(pages[0]!) : request.data(pages));
  } catch (error) {
    if (file.fromMod || (error instanceof LoadoutError && error.code !== "bad-resource")) throw error;
    // The engine may well take a game's own atlas that Loadout cannot read.
    file.warn(`no mod can change its frames: ${describe(error)}`);
    return bytes;
  }
}

class AtlasRequest {
  readonly #file: LoadContext;
  readonly #bytes: Bytes;
  readonly #lookups: SheetLookups;
  readonly #sources = new Map<string, Promise<readonly PageSource[]>>();

  constructor(file: LoadContext, bytes: Bytes, lookups: SheetLookups) {
    this.#file = file;
    this.#bytes = bytes;
    this.#lookups = lookups;
  }

  async picture(page: KnownPage): Promise<Bytes> {
    const plan = await this.#plan(page, async () => this.#bytes);
    if (!plan) return this.#bytes;
    const { width, height } = await readImageHeader(this.#bytes);
    if (plan.filled.patches.length === 0 && plan.size.width === width && plan.size.height === height)
      return this.#bytes;
    const pixels = await readExactPixels({ bytes: this.#bytes, checkSize: this.#file.checkSize });
    return encodePng(repainted(await resize(pixels, plan.size), plan.filled));
  }

  async data(pages: readonly KnownPage[]): Promise<Bytes> {
    const file = this.#file;
    const plans = await Promise.all(pages.map((page) => this.#plan(page, () => this.#readPicture(page))));
    if (!plans.some((plan) => plan && (plan.zoom || plan.moved.size > 0))) return this.#bytes;
    const sources = await this.#read({ ...pages[0]!, path: file.path, params: [] });
    const { data } = sources[0]!;
    const cut = sources.map((source, index): CutPage | undefined => {
      const plan = plans[index];
      if (!plan) return undefined;
      const { frames, zoom } = cutPage(source, plan.size, plan.zoom);
      // Two data files may share a picture, which is painted for the first of them.
      const { width, height } = plan.filled;
      return { width, height, zoom, frames: frames.map((frame) => plan.moved.get(frame.name) ?? frame) };
    });
    return data.rewrite ? new TextEncoder().encode(data.rewrite(cut)) : this.#bytes;
  }

  /** A mod's picture that its own request would refuse must not shape the data. */
  async #readPicture({ imagePath }: KnownPage): Promise<Bytes> {
    const file = this.#file;
    const bytes = await file.read(imagePath);
    if (file.fromMod) await checkImage({ bytes, checkSize: file.checkSize });
    return bytes;
  }

  /** The pages of one data file. Its warnings are for whoever loads it as a sheet. */
  #read({ path, params, imagePath }: KnownPage): Promise<readonly PageSource[]> {
    const file = this.#file;
    const read = async (): Promise<readonly PageSource[]> => {
      // A sheet's source does not look into its picture.
      const bytes = path === file.path || isPicture(path) ? this.#bytes : await file.read(path);
      const { name, limits, read, exists, checkSize } = file;
      const files = { name, path, params, bytes, limits, read, exists, checkSize };
      const { pages } = await readSheetSource(
        { ...files, warn() {}, guessImage: () => imagePath },
        { alone: true },
      );
      return pages;
    };
    if (!this.#sources.has(path)) this.#sources.set(path, read());
    return this.#sources.get(path)!;
  }

  async #plan(page: KnownPage, readPicture: () => Promise<Bytes>): Promise<Plan | undefined> {
    const { imagePath, folders } = page;
    const lookups = this.#lookups;
    const found = (await this.#read(page))[page.index];
    if (!found) return undefined;
    const source = { ...found, imagePath };
    const { rewrite, hasScale } = source.data;
    // Most pages are not touched, and then their data need not wait for their picture.
    const listed = source.frames && lookups.findFrames(imagePath, folders, source.frames);
    if (listed?.length === 0 && !lookups.findReplaced(imagePath, source.dataPath)) return undefined;

    const picture = await readImageHeader(await readPicture());
    const given = await findZoom(source, picture, lookups);
    // Where the data cannot state a scale, the picture is made to fit the data.
    const zoom = hasScale ? given : undefined;
    const size = (!hasScale && given?.original) || picture;
    const cut = cutPage(source, size, zoom);
    const { premultiplied, counterclockwise } = source;
    const filled = await replaceFrames(
      { ...cut, premultiplied, counterclockwise, canMove: !!rewrite },
      listed ?? lookups.findFrames(imagePath, folders, cut.frames),
      this.#file.checkSize,
    );
    const moved = filled.frames.filter((frame, index) => frame !== cut.frames[index]);
    return { size, zoom, filled, moved: new Map(moved.map((frame) => [frame.name, frame])) };
  }
}
