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

/** How many data files are read ahead of the one that is being parsed. */
const READ_AHEAD = 8;

/** Parses an entry's data files. */
export async function readSheetSource(
  file: SheetFiles,
  { onPage, alone }: SourceOptions = {},
): Promise<SheetSource> {
  const tally = new Tally(file);
  const line = readLine(file);
  const pages: PageSource[] = [];
  const addPages = (data: SheetData, dataPath?: string, where?: string): void => {
    for (const page of data.pages) {
      if (pages.length > 0) tally.addPage();
      const imagePath = (pages.length === 0 && line.imagePath) || findImage(file, dataPath!, page.image);
      const cut: PageData["cut"] = where ? (size) => at(where, () => page.cut(size)) : page.cut;
      pages.push({ ...page, cut, imagePath, dataPath, data });
      onPage?.(pages.at(-1)!);
    }
  };
  if (line.grid) addPages(gridData(line.grid, tally));

  // The list grows as it is walked: a data file may name further ones.
  const dataPaths = line.dataPath ? [line.dataPath] : [];
  const listed = new Set(dataPaths.map((path) => path.toLowerCase()));
  const reads: Promise<Uint8Array>[] = [];
  for (const [index, dataPath] of dataPaths.entries()) {
    for (const path of dataPaths.slice(reads.length, index + READ_AHEAD)) {
      reads.push(path === file.path ? Promise.resolve(file.bytes) : file.read(path));
      // An earlier file may fail first, and then nobody awaits this one.
      reads.at(-1)!.catch(() => {});
    }
    const where = dataPath === file.path ? undefined : `sheet data ${quote(dataPath)}`;
    try {
      const data = await parseSheetData(await reads[index]!, tally);
      for (const name of (!alone && data.related) || []) {
        const path = beside(dataPath, name);
        if (!listed.has(path.toLowerCase())) dataPaths.push(path);
        listed.add(path.toLowerCase());
      }
      addPages(data, dataPath, where);
    } catch (error) {
      throw where ? locate(where, error) : error;
    }
  }
  const stems = pages.flatMap(({ dataPath, imagePath }) => [dataPath ?? imagePath, imagePath]).map(stemOf);
  return { pages, folders: [...new Set([file.name, ...stems])], tally };
}

/** What an entry's path and parameters say. Either may be the picture. */
function readLine(file: SheetFiles): { dataPath?: string; imagePath?: string; grid?: string } {
  // Joined, so that a path with spaces needs no quotes.
  const param = file.params.join(" ");
  if (!isPicture(file.path)) return { dataPath: file.path, imagePath: param };
  if (!param) throw new Error('put a data file or a grid after "sheet", as in "sheet grid 16 16"');
  const grid = /^grid (\d.*)/i.exec(param)?.[1];
  return grid && !file.exists(param)
    ? { imagePath: file.path, grid }
    : { imagePath: file.path, dataPath: param };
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
