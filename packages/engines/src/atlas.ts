import { type LoadContext, type Loader, Resource } from "@loadout/resource";
import {
  type LoadedPage,
  loadSheet,
  type SheetOptions,
  sheetLoader,
  writeFrame,
} from "@loadout/resource/sheets";
import type { Picture } from "./pictures.ts";

interface Size {
  readonly w: number;
  readonly h: number;
}

type Box = Size & { readonly x: number; readonly y: number };

/** A frame in TexturePacker's JSON. */
export interface FrameJson {
  readonly frame: Box;
  readonly rotated?: boolean;
  readonly trimmed?: boolean;
  readonly spriteSourceSize?: Box;
  readonly sourceSize?: Size;
  readonly anchor?: { readonly x: number; readonly y: number };
  readonly borders?: { left: number; top: number; right: number; bottom: number };
}

export interface AtlasPage {
  readonly bitmap: ImageBitmap;
  readonly path: string;
  /**
   * The page as TexturePacker's hash, which both engines read, with all else that its file has.
   * Its lengths are those of the picture that the data was made for.
   */
  readonly json: {
    readonly frames: Readonly<Record<string, FrameJson>>;
    readonly meta?: { readonly frameTags?: unknown };
  };
  /** The scale that the data states. */
  readonly scale: number | undefined;
  /** How many of the bitmap's pixels make one of `json`'s: 2 under a mod of double resolution. */
  readonly zoom: number;
  readonly premultiplied: boolean;
  /** The bitmap was made for this atlas. Otherwise it belongs to a texture that the atlas depends on. */
  readonly isRepainted: boolean;
}

/** A sheet for an engine. Its animations are the names of their frames. */
export type Atlas = Resource<{
  readonly pages: readonly AtlasPage[];
  readonly animations: Readonly<Record<string, readonly string[]>>;
}>;

/** A frame's JSON, and the engine's objects for it. */
const BYTES_PER_FRAME = 800;

/** Loads `sheet` entries, with each page's picture as a resource of `textureType`. */
export function atlasLoader(textureType: string, options?: Omit<SheetOptions, "getImage">): Loader<Atlas> {
  return {
    extensions: [],
    entriesOf: "sheet",
    checkFile: sheetLoader.checkFile,
    load: (file) => load(file, textureType, options),
    dispose({ data }) {
      for (const { bitmap, isRepainted } of data.pages) if (isRepainted) bitmap.close();
    },
  };
}

async function load(file: LoadContext, textureType: string, options?: object): Promise<Atlas> {
  const counted = new Set<string>();
  const sheet = await loadSheet(file, {
    ...options,
    async getImage(path) {
      counted.add(path);
      return ((await file.getFile(textureType, path)) as Picture).data.bitmap as never;
    },
  });
  let size = sheet.frames.size * BYTES_PER_FRAME;
  for (const { source, width, height, isRepainted } of sheet.pages) {
    // The texture that was got has counted one copy on the GPU.
    const copies = Number(isRepainted) + Number(!counted.delete(source.imagePath));
    size += copies * width * height * 4;
  }
  const animations = Array.from(sheet.animations, ([name, steps]) => [name, steps.map((step) => step.name)]);
  return new Resource(
    file,
    { pages: sheet.pages.map(pageOf), animations: Object.fromEntries(animations) },
    size,
  );
}

function pageOf({ source, image, frames, zoom, isRepainted }: LoadedPage): AtlasPage {
  const { json, imagePath: path, scale, premultiplied = false } = source;
  const entries = frames.map((frame, index) => {
    const entry = json?.entries[index];
    const isComplete =
      entry && (entry.trimmed ? entry.sourceSize && entry.spriteSourceSize : "trimmed" in entry);
    return isComplete && !isRepainted && zoom === 1 ? entry : writeFrame(frame, entry, zoom);
  });
  // Most pages are such a hash already, and one of thousands of keys is slow to make.
  const given = json?.page.frames as Record<string, unknown> | undefined;
  const isGiven =
    !Array.isArray(given) && frames.every(({ name }, index) => given?.[name] === entries[index]);
  const hash =
    isGiven && given ? given : Object.fromEntries(frames.map(({ name }, index) => [name, entries[index]]));
  const page = { ...json?.page, frames: hash } as AtlasPage["json"];
  return { bitmap: image as never, path, json: page, scale, zoom, premultiplied, isRepainted };
}
