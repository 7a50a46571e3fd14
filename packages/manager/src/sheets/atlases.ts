// The atlases that a bundle has: its `sheet` entries, and the data files that only an engine would know as such.

import { type BundleFile, type Entry, fold, NO_PARAMS, nameOf, stemOf } from "@loadout/bundle";
import {
  type Bytes,
  checkLimit,
  decodeText,
  inParallel,
  type Limits,
  LoadoutError,
  pace,
  quote,
} from "@loadout/common";
import { isPicture, type KnownPage } from "@loadout/resource";
import {
  type PageSource,
  readImageHeader,
  readSheetSource,
  type SheetSource,
} from "@loadout/resource/sheets";
import { isTransient } from "../load/fallback.ts";
import type { Layer } from "../stack/layer.ts";
import type { Excluded } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { mayBeAtlasPart } from "./atlas-names.ts";

/** A bundle's files, seen from its root. */
type Files = Pick<Layer, "bundle" | "catalog">;

export interface AtlasLimits {
  readonly limits: Limits;
  readonly modLimits: Limits;
}

export interface AtlasPage extends KnownPage {
  readonly dataPath: string | undefined;
  frames(): Promise<readonly { readonly name: string }[]>;
}

export interface Atlas {
  /** The line that a manifest has for it, or would have. */
  readonly entry: Entry;
  readonly folders: readonly string[];
  readonly pages: readonly AtlasPage[];
}

/** By catalog, or for a watched folder by its revisions, so that a move or a switch reads nothing again. */
const known = new WeakMap<object, Promise<Atlas[]>>();

export function atlasesOf(layer: Layer, { limits, modLimits }: AtlasLimits): Promise<Atlas[]> {
  const key = layer.revisions ?? layer.catalog;
  if (!known.has(key)) {
    known.set(key, findAtlases(layer, layer.fallback ? modLimits : limits));
    known.get(key)!.catch(() => known.delete(key));
  }
  return known.get(key)!;
}

/** The page that a picture is, or the pages of the pictures that a data file names. */
export async function pagesWith(
  stack: Stack,
  path: string,
  excluded: Excluded,
  limits: AtlasLimits,
): Promise<(AtlasPage & { readonly layer: Layer })[]> {
  const pagesAt = async (wanted: string): Promise<(AtlasPage & { layer: Layer })[]> => {
    const folded = fold(wanted);
    for (const layer of stack.candidates(stemOf(folded))) {
      if (excluded?.has(layer.bundle) || !layer.catalog.files.has(folded)) continue;
      for (const { pages } of await atlasesOf(layer, limits)) {
        const found = pages.filter(
          (it) => fold(it.imagePath) === folded || fold(it.dataPath ?? "") === folded,
        );
        if (found.length > 0) return found.map((page) => ({ ...page, layer }));
      }
    }
    return [];
  };
  const pages = await pagesAt(path);
  if (isPicture(path)) return pages;
  // A picture is painted for one data file, and any other that names it must follow.
  return Promise.all(pages.map(async (page) => (await pagesAt(page.imagePath))[0] ?? page));
}

/** What cannot be read is no atlas, unless the failure may pass. */
function unlessTransient(error: unknown): undefined {
  if (error instanceof LoadoutError && (isTransient(error) || error.code === "io")) throw error;
}

export async function findAtlases(layer: Files, limits: Limits): Promise<Atlas[]> {
  const { catalog, bundle } = layer;
  const declared = catalog.entries().filter(({ type }) => type === "sheet");
  const undeclared = catalog.files
    .all()
    .filter((file) => !isPicture(file.path) && mayBeAtlasPart(catalog, file));

  // They are read side by side, since each may be a request to a server.
  const contents = new Map<BundleFile, Bytes>();
  await inParallel(undeclared, 16, async (file) => {
    if (file.stored.size > limits.sheetBytes) return;
    try {
      const bytes = await bundle.readStored(file.stored, {});
      if (/"frames"|<TextureAtlas|^[ \t]*(xy|bounds)[ \t]*:/m.test(decodeText(bytes)))
        contents.set(file, bytes);
    } catch (error) {
      unlessTransient(error);
    }
  });
  const guessed = undeclared
    .filter((file) => contents.has(file))
    .map(({ path }) => ({ type: "sheet", name: nameOf(path), path, params: NO_PARAMS }));

  const atlases = new Set<Atlas>();
  const byDataFile = new Map<string, Atlas>();
  const isDeclared = new Set<Entry>(declared);
  for (const entry of [...declared, ...guessed]) {
    await pace();
    if (!isDeclared.has(entry) && byDataFile.has(fold(entry.path))) continue;
    const source = await readOwnSheet(layer, entry, limits, contents).catch(unlessTransient);
    const atlas = source && atlasOf(layer, entry, source);
    if (!atlas) continue;
    atlases.add(atlas);
    for (const { dataPath = "" } of atlas.pages) {
      // AssetPack's later pages do not name the first, so each was an atlas of its own until now.
      const earlier = byDataFile.get(fold(dataPath));
      if (earlier && earlier !== atlas && !isDeclared.has(earlier.entry)) atlases.delete(earlier);
      byDataFile.set(fold(dataPath), atlas);
    }
  }
  return [...atlases];
}

/** Parses a sheet from the files of one bundle alone. `contents` has those that were read before. */
export async function readOwnSheet(
  layer: Files,
  entry: Entry,
  limits: Limits,
  contents?: ReadonlyMap<BundleFile, Bytes>,
): Promise<SheetSource> {
  const { files } = layer.catalog;
  const read = async (path: string): Promise<Bytes> => {
    const file = files.get(path);
    if (!file) throw new Error(`${quote(path)} is not in the bundle`);
    checkLimit(limits, "sheetBytes", file.stored.size, quote(path));
    return contents?.get(file) ?? layer.bundle.readStored(file.stored, {});
  };
  return readSheetSource({
    ...entry,
    bytes: isPicture(entry.path) ? new Uint8Array() : await read(entry.path),
    limits,
    read,
    exists: (path) => files.get(path) !== undefined,
    guessImage: (path) => guessImage(layer, path),
    checkSize: (size) => checkLimit(limits, "resourceBytes", size, "decoded"),
    warn() {},
  });
}

function atlasOf(layer: Files, entry: Entry, { pages, folders }: SheetSource): Atlas | undefined {
  const { files } = layer.catalog;
  // Such as pages in a GPU's own format, which cannot be painted.
  if (!pages.every(({ imagePath }) => isPicture(imagePath) && files.get(imagePath))) return undefined;
  const known = pages.map((page, index): AtlasPage => {
    const { imagePath, dataPath, data } = page;
    const line = data === pages[0]!.data ? entry : { path: dataPath!, params: NO_PARAMS };
    const frames = page.frames ? listOf(page.frames) : cutterOf(layer, page);
    return {
      ...line,
      imagePath,
      dataPath,
      folders,
      frames,
      index: index - pages.findIndex((it) => it.data === data),
    };
  });
  return { entry, folders, pages: known };
}

/** Keeps the names alone, and not the data that they were read from. */
function listOf(frames: readonly { readonly name: string }[]): AtlasPage["frames"] {
  return constant(frames.map(({ name }) => ({ name })));
}

const constant =
  <Value>(value: Value) =>
  async (): Promise<Value> =>
    value;

/** A grid's frames depend on its picture, which is read only for whoever needs their names. */
function cutterOf({ bundle, catalog }: Files, page: PageSource): AtlasPage["frames"] {
  let frames: ReturnType<AtlasPage["frames"]> | undefined;
  const cut = async (): ReturnType<AtlasPage["frames"]> => {
    const { stored } = catalog.files.get(page.imagePath)!;
    return page.cut(await readImageHeader(await bundle.readStored(stored, {})));
  };
  return () =>
    (frames ??= cut().catch((error) => {
      frames = undefined;
      return unlessTransient(error) ?? [];
    }));
}

/** A bundler moves "ui.png" or renames it "ui-Bx3f9a1c.png", and leaves the name in the data as it was. */
function guessImage({ catalog }: Files, path: string): string | undefined {
  const nameIn = (it: string): string => it.slice(it.lastIndexOf("/") + 1);
  const wanted = nameIn(fold(path));
  const stem = nameOf(wanted);
  const extension = wanted.slice(stem.length);
  const found = catalog.files.all().filter(({ folded }) => {
    const name = nameIn(folded);
    if (!name.startsWith(stem) || !name.endsWith(extension)) return false;
    return /^([-.][\w-]{6,})?$/.test(name.slice(stem.length, -extension.length));
  });
  // Of "ui-Bx3f9a1c.png" and "ui-icons-77ac01de.png", the first is meant.
  const [first, second] = found.sort((a, b) => nameIn(a.folded).length - nameIn(b.folded).length);
  return first && nameIn(first.folded).length !== nameIn(second?.folded ?? "").length
    ? first.path
    : undefined;
}
