// A bundle's frames as the files of a mod, for `loadout unpack --frames`.

import { type Bundle, type Entry, fold, insideOf, type OpenBundle } from "@loadout/bundle";
import { type Bytes, checkLimit, describe, type Limits, pace, quote } from "@loadout/common";
import { loadExtractor, type SheetSource } from "@loadout/resource/sheets";
import { findAtlases, readOwnSheet } from "./sheets/atlases.ts";
import { fileNameOf } from "./sheets/frame-offers.ts";

export interface SpriteOptions {
  readonly limits: Limits;
  readonly signal?: AbortSignal | undefined;
  /** Hears of each sheet that is left out, and why. */
  onProblem(message: string): void;
}

interface Sheet {
  readonly entry: Entry;
  readonly source: SheetSource;
  /** The file names of its frames. A grid lists none. */
  readonly names: readonly string[];
  readonly scale: number;
  readonly extension: string;
}

/** The formats that Node decodes, the lossless one first. */
const BEST_FORMATS = ["png", "webp", "jpg", "jpeg"];

/** Gives a PNG for each frame, by the path at which a mod replaces it. */
export async function spritesOf(given: Bundle, options: SpriteOptions): Promise<Map<string, Bytes>> {
  const bundle = insideOf(given)!;
  const { limits, signal } = options;
  const { extractSprites } = await loadExtractor();
  const groups = groupVariants(await readSheets(bundle, options));
  const uses = new Map<string, number>();
  for (const [sheet] of groups) for (const name of sheet!.names) uses.set(name, (uses.get(name) ?? 0) + 1);

  const checkSize = (size: number): void => checkLimit(limits, "resourceBytes", size, "decoded");
  const sprites = new Map<string, [path: string, png: Bytes]>();
  for (const [sheet, ...variants] of groups) {
    const { entry, source } = sheet!;
    try {
      for (const page of source.pages) {
        for await (const [frame, png] of extractSprites(page, {
          bytes: await bundle.read(page.imagePath),
          checkSize,
        })) {
          await pace();
          signal?.throwIfAborted();
          // Only a frame's name alone reaches every resolution and format of its atlas.
          const name = `${fileNameOf(frame)}.png`;
          const isBare =
            variants.length > 0 && uses.get(fold(name)) === 1 && !bundle.catalog.substituteFor(fold(name));
          const path = isBare ? name : `${fileNameOf(entry.name)}/${name}`;
          if (!sprites.has(fold(path))) sprites.set(fold(path), [path, png]);
          else options.onProblem(`${quote(path)} is the path of several frames, and has the first of them.`);
        }
      }
    } catch (error) {
      signal?.throwIfAborted();
      options.onProblem(`sheet ${quote(entry.name)} is left out: ${describe(error)}`);
    }
  }
  return new Map(sprites.values());
}

async function readSheets(bundle: OpenBundle, { limits, onProblem }: SpriteOptions): Promise<Sheet[]> {
  const files = { bundle, catalog: bundle.catalog };
  const declared = bundle.catalog.entries().filter(({ type }) => type === "sheet");
  const found = (await findAtlases(files, limits)).map(({ entry }) => entry);
  const sheets: Sheet[] = [];
  // A declared sheet that was not found is damaged, and reading it again tells how.
  for (const entry of new Map([...declared, ...found].map((it) => [`${it.name}\0${it.path}`, it])).values()) {
    try {
      const source = await readOwnSheet(files, entry, limits);
      const { imagePath, scale = Number(/@([\d.]+)x/.exec(imagePath)?.[1] ?? 1) } = source.pages[0]!;
      const names = source.pages.flatMap(({ frames = [] }) =>
        frames.map(({ name }) => fold(`${fileNameOf(name)}.png`)),
      );
      sheets.push({ entry, source, names, scale, extension: fold(imagePath).split(".").at(-1)! });
    } catch (error) {
      onProblem(`sheet ${quote(entry.name)} is left out: ${describe(error)}`);
    }
  }
  return sheets;
}

/** Sheets with the same frames, each in another resolution or format, are one atlas. Its sharpest comes first. */
function groupVariants(sheets: readonly Sheet[]): Sheet[][] {
  const byFrames = new Map<string, Sheet[]>();
  for (const sheet of sheets) {
    const key = sheet.names.toSorted().join("\0");
    if (!byFrames.get(key)?.push(sheet)) byFrames.set(key, [sheet]);
  }
  const rank = ({ extension }: Sheet): number => BEST_FORMATS.indexOf(extension) >>> 0;
  return [...byFrames].flatMap(([key, alike]) => {
    const kinds = new Set(alike.map(({ scale, extension }) => `${scale} ${extension}`));
    if (!key || kinds.size < alike.length) return alike.map((sheet) => [sheet]);
    return [alike.sort((a, b) => b.scale - a.scale || rank(a) - rank(b))];
  });
}
