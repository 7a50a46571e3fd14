import { quote } from "@loadout/common";
import { imageLoader } from "../image/image.ts";
import { parsedSize, readJson } from "../json.ts";
import type { LoadContext } from "../loader.ts";
import { decodeText } from "../text.ts";
import { at, locate, SheetBuilder, type SheetData, type SheetLayout } from "./frames.ts";
import { parseSheetJson } from "./json-format.ts";
import { parseGrid, parseSheetText } from "./text-format.ts";

/** A sheet whose image is not loaded yet. */
export interface SheetSource {
  /** From the bundle's root. */
  readonly imagePath: string;
  /** Makes the frames for an image of this size. `size` is the bytes that they take. */
  cut(width: number, height: number): SheetLayout & { readonly size: number };
}

/** Works out which of an entry's files is the image and which the data, and parses the data. */
export async function readSheetSource(file: LoadContext): Promise<SheetSource> {
  // Joined, so that a path with spaces needs no quotes.
  const param = file.params.join(" ");
  const extension = file.path.slice(file.path.lastIndexOf(".") + 1).toLowerCase();

  if (!imageLoader.extensions.includes(extension)) {
    const data = await parseData(file, file.bytes);
    return sourceOf(file, param || findImage(file, data.image), data);
  }
  if (!param) throw new Error('put a data file or a grid after "sheet", as in "sheet grid 16 16"');
  const grid = /^grid (\d.*)/i.exec(param);
  if (grid && !file.exists(param)) return sourceOf(file, file.path, { cut: parseGrid(grid[1]!) });

  const where = `sheet data ${quote(param)}`;
  const data = await parseData(file, await file.read(param)).catch((error) =>
    Promise.reject(locate(where, error)),
  );
  return sourceOf(file, file.path, { ...data, cut: (sheet) => at(where, () => data.cut(sheet)) });
}

async function parseData(file: LoadContext, bytes: Uint8Array): Promise<SheetData> {
  file.checkSize(bytes.length + parsedSize(bytes));
  const text = decodeText(bytes);
  return /^[ \t]*\{/m.test(text) ? parseSheetJson(await readJson(bytes)) : parseSheetText(text);
}

function sourceOf(file: LoadContext, imagePath: string, data: SheetData): SheetSource {
  return {
    imagePath,
    cut(width, height) {
      const sheet = new SheetBuilder(width, height, (bytes) => file.checkSize(bytes));
      data.cut(sheet);
      if (sheet.frames.size === 0) throw new Error("the sheet's data has no frames");
      return { frames: sheet.frames, animations: sheet.animations, scale: data.scale ?? 1, size: sheet.size };
    },
  };
}

/** The image that a data file names, from its own folder, or else the one that shares its name. */
function findImage(file: LoadContext, named: string | undefined): string {
  if (!named) {
    const stem = file.path.replace(/\.[^./]*$/, "");
    const found = imageLoader.extensions
      .map((extension) => `${stem}.${extension}`)
      .find((path) => file.exists(path));
    if (!found) throw new Error(`it names no image, and there is no ${quote(`${stem}.png`)}`);
    return found;
  }
  const folder = file.path.split(/[/\\]/).slice(0, -1);
  const parts = named.split(/[/\\]/);
  // Aseprite can write the whole path on the artist's disk.
  if (/^([a-z]:)?[/\\]/i.test(named)) return [...folder, parts.at(-1)].join("/");
  for (const part of parts) {
    if (part === "..") {
      if (folder.pop() === undefined) throw new Error(`its image ${quote(named)} is outside the bundle`);
    } else if (part && part !== ".") folder.push(part);
  }
  return folder.join("/");
}
