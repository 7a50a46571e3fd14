// From a `sheet` entry to its pages: which files are its data, and which its pictures.
import { cleanPath, quote } from "@loadout/common";
import { imageLoader } from "../image/image.ts";
import type { LoadContext } from "../loader.ts";
import { at, locate, type PageData, type SheetData, Tally } from "./formats/format.ts";
import { parseSheetData } from "./formats/formats.ts";
import { gridData } from "./formats/text.ts";
import { isPicture, withoutExtension } from "./paths.ts";

/** What reading a sheet's data needs of a load. */
export type SheetFiles = Tally["file"] &
  Pick<LoadContext, "name" | "path" | "bytes" | "params" | "read" | "exists"> & {
    /** The last resort for a picture that is not where its data says. */
    guessImage?(path: string): string | undefined;
  };

/** A page whose picture is not loaded yet. Paths are from the bundle's root. */
export interface PageSource extends PageData {
  readonly imagePath: string;
  /** A grid on a manifest line has none. */
  readonly dataPath: string | undefined;
  readonly data: SheetData;
}

export interface SheetSource {
  readonly pages: readonly PageSource[];
  /** The folders in which a mod puts this sheet's frames. */
  readonly folders: readonly string[];
  readonly tally: Tally;
}

export interface SourceOptions {
  /** Hears of each page as soon as its picture could be fetched. */
  onPage?(page: PageSource): void;
  /** Leaves out the further data files that the first one names. */
  readonly alone?: boolean;
}

/** Parses an entry's data files. */
export async function readSheetSource(
  file: SheetFiles,
  { onPage, alone }: SourceOptions = {},
): Promise<SheetSource> {
  const tally = new Tally(file);
  const pages: PageSource[] = [];
  // A map that grows as it is walked: a related file may name further ones.
  const dataFiles = new Map<string | undefined, Uint8Array | Promise<Uint8Array>>();
  // Joined, so that a path with spaces needs no quotes.
  const param = file.params.join(" ");
  let givenImage: string | undefined;
  let grid: string | undefined;

  if (isPicture(file.path)) {
    if (!param) throw new Error('put a data file or a grid after "sheet", as in "sheet grid 16 16"');
    givenImage = file.path;
    grid = /^grid \d/i.test(param) && !file.exists(param) ? param.slice("grid".length) : undefined;
    dataFiles.set(grid ? undefined : param, grid ? file.bytes : file.read(param));
  } else {
    givenImage = param || undefined;
    dataFiles.set(file.path, file.bytes);
  }

  for (const [dataPath, bytes] of dataFiles) {
    const where = dataPath && dataPath !== file.path ? `sheet data ${quote(dataPath)}` : undefined;
    try {
      const data = grid ? gridData(grid, tally) : await parseSheetData(await bytes, tally);
      for (const name of (!alone && data.related) || []) {
        const path = beside(dataPath!, name);
        if (dataFiles.has(path)) continue;
        dataFiles.set(path, file.read(path));
        // An earlier file may fail first, and then nobody awaits this one.
        Promise.resolve(dataFiles.get(path)).catch(() => {});
      }
      for (const page of data.pages) {
        const imagePath = (pages.length === 0 && givenImage) || findImage(file, dataPath!, page.image);
        const cut: PageData["cut"] = where ? (size) => at(where, () => page.cut(size)) : page.cut;
        pages.push({ ...page, cut, imagePath, dataPath, data });
        onPage?.(pages.at(-1)!);
      }
    } catch (error) {
      throw where ? locate(where, error) : error;
    }
  }
  const stems = pages.flatMap(({ dataPath, imagePath }) => [dataPath ?? imagePath, imagePath]).map(stemOf);
  return { pages, folders: [...new Set([file.name, ...stems])], tally };
}

/** A path without its extension, or without both of "ui.png.json". */
function stemOf(path: string): string {
  const stem = withoutExtension(path);
  return isPicture(stem) ? withoutExtension(stem) : stem;
}

/** The path of a file that a data file names, from its own folder. */
function beside(dataPath: string, named: string): string {
  const folder = dataPath.replace(/[^/\\]*$/, "");
  // Aseprite can write the whole path on the artist's disk.
  const path = cleanPath(folder + (/^([a-z]:)?[/\\]/i.test(named) ? named.split(/[/\\]/).at(-1) : named));
  if (path === undefined) throw new Error(`${quote(named)} is outside the bundle`);
  return path;
}

/** The picture that a data file names. Files get renamed after an export, so the one with its own name will do. */
function findImage(file: SheetFiles, dataPath: string, named: string | undefined): string {
  const path = named && beside(dataPath, named);
  if (path && file.exists(path)) return path;
  const stem = stemOf(dataPath);
  const found =
    imageLoader.extensions
      .filter((extension) => imageLoader.decodes?.(extension) ?? true)
      .map((extension) => `${stem}.${extension}`)
      .find((it) => file.exists(it)) ??
    file.guessImage?.(path || `${stem}.png`) ??
    path;
  if (!found) throw new Error(`it names no image, and there is no ${quote(`${stem}.png`)}`);
  return found;
}
