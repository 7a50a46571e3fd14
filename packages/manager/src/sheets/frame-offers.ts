// The rules of which loose pictures replace which frames, as pure functions of a stack.

import { type BundleFile, type Catalog, findWrapper, fold, nameOf, stemOf } from "@loadout/bundle";
import { isPicture } from "@loadout/resource";
import { isAbove, type Layer } from "../stack/layer.ts";
import { type Excluded, filesAt, type Supplied } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";

/** A picture of a loose pack that has the name of a frame. */
export interface FrameOffer extends Supplied {
  readonly frame: string;
  /** Set by the load that paints it into the page. */
  isUsed?: boolean;
}

/** What finds the pictures for the frames of one page. */
export interface FrameQuery {
  readonly imagePath: string;
  readonly folders: readonly string[];
  readonly frames: readonly { readonly name: string }[];
  readonly excluded?: Excluded;
}

/** A name or a path without the extensions of pictures: "coin" for "coin.png" and "coin.png.png". */
function bare(name: string): string {
  const shorter = nameOf(name);
  return shorter !== name && isPicture(name) ? bare(shorter) : name;
}

/** The path of a frame's picture, without its extension. What a file system may refuse becomes "_". */
export function fileNameOf(frame: string): string {
  // Nearly all names are plain, and an atlas has thousands.
  const plain = /^(\w[\w -]*(?:\/\w[\w -]*)*)(?:\.png)?$/.exec(frame);
  if (plain) return plain[1]!;
  const parts = bare(frame).split(/[/\\]/);
  return parts.map((part) => part.replace(/[<>:"|?*\p{Cc}]|^\.*$/gu, "_")).join("/");
}

function cachedBy<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new WeakMap<Key, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

/** The pictures of each root that a loose pack may have, by their bare folded paths. */
const picturesByRoot = cachedBy(({ catalog, otherRoots }: Layer) =>
  (catalog.loose ? [catalog, ...otherRoots] : []).map((root) => {
    const pictures = new Map<string, BundleFile>();
    for (const file of root.files.all()) {
      if (!isPicture(file.folded)) continue;
      const name = bare(file.folded);
      pictures.set(name, root.substituteFor(`${name}.png`) ?? file);
    }
    return pictures;
  }),
);

/** The first folder, or the stem, of every path and sheet name. */
const topNamesOf = cachedBy((catalog: Catalog) => {
  const sheets = catalog.loose ? [] : catalog.entries().filter(({ type }) => type === "sheet");
  const paths = [...catalog.files.foldedPaths(), ...sheets.map(({ name }) => fold(name))];
  return new Set(paths.map((path) => stemOf(path.split("/", 1)[0]!)));
});

/** A pack's pictures from each root that it may have meant. "ui/coin.png" is not unwrapped if the game has a "ui". */
function picturesOf(stack: Stack, layer: Layer): Map<string, BundleFile>[] {
  const roots = picturesByRoot(layer);
  if (roots.length < 2 || roots[0]!.size === 0) return roots;
  const below = stack.layers.filter((other) => other.otherRoots.length === 0 && isAbove(layer, other));
  const last = [layer.catalog, ...layer.otherRoots].findIndex((root) => {
    const folder = stemOf(findWrapper(root.files)?.folder.slice(0, -1) ?? "");
    return !folder || below.some(({ catalog }) => topNamesOf(catalog).has(folder));
  });
  return last < 0 ? roots : roots.slice(0, last + 1);
}

/** The layers that have pictures and lie above another, highest first. Most stacks have none. */
export const picturePacks: (stack: Stack) => Map<Layer, Map<string, BundleFile>[]> = cachedBy(
  (stack: Stack) => {
    const packs = stack.layers.slice(0, -1).map((layer) => [layer, picturesOf(stack, layer)] as const);
    return new Map(packs.filter(([, roots]) => roots[0]?.size));
  },
);

const foldedFolders = cachedBy(
  (folders: FrameQuery["folders"]) => new Set(folders.map((it) => fold(fileNameOf(it)))),
);

const framesByFileName = cachedBy((frames: FrameQuery["frames"]) => {
  const byFileName = new Map<string, string[]>();
  for (const { name } of frames) {
    const key = fold(fileNameOf(name));
    if (!byFileName.get(key)?.push(name)) byFileName.set(key, [name]);
  }
  return byFileName;
});

/** Every picture for a page's frames, best first. It walks only the pictures of the packs above the page. */
export function frameOffers(
  stack: Stack,
  { imagePath, folders, frames, excluded }: FrameQuery,
): FrameOffer[] {
  const packs = picturePacks(stack);
  const origin = packs.size > 0 && filesAt(stack, imagePath).at(-1)?.supplier;
  if (!origin) return [];
  const ownFolders = foldedFolders(folders);
  // Other packs above the sheet do not count here: theirs is a picture for the same frame.
  const isPathBelow = (name: string, layer: Layer): boolean =>
    stack
      .candidates(stemOf(name))
      .some(
        (other) =>
          isAbove(layer, other) &&
          !(other.catalog.loose && isAbove(other, origin)) &&
          other.catalog.substituteFor(`${name}.png`),
      );

  const offers: FrameOffer[] = [];
  for (const [supplier, roots] of packs) {
    if (!isAbove(supplier, origin)) break;
    if (excluded?.has(supplier.bundle)) continue;
    const byFileName = framesByFileName(frames);
    // Within a pack, a picture in the sheet's folder goes before one for any sheet.
    const forAnySheet: FrameOffer[] = [];
    for (const [name, file] of roots.flatMap((pictures) => [...pictures])) {
      for (let slash = name.indexOf("/"); slash >= 0; slash = name.indexOf("/", slash + 1)) {
        const matches = ownFolders.has(name.slice(0, slash)) && byFileName.get(name.slice(slash + 1));
        for (const frame of matches || []) offers.push({ supplier, file, frame });
      }
      const matches = byFileName.get(name);
      if (matches && !isPathBelow(name, supplier))
        for (const frame of matches) forAnySheet.push({ supplier, file, frame });
    }
    for (const offer of forAnySheet) offers.push(offer);
  }
  return offers;
}

/** A whole picture hides the frames of the packs below it. */
export const isHiddenBy = (offer: Supplied, picture: Supplied): boolean =>
  isAbove(picture.supplier, offer.supplier);
