// A pack may have been zipped inside its own folder. Without a manifest, only the paths and names of other
// bundles can tell that wrapper from a real folder such as "snd/".

import {
  type Catalog,
  type FileTable,
  fold,
  isAssetFolder,
  type Root,
  stemOf,
  topFolderOf,
} from "@loadout/bundle";
import type { Layer } from "./layer.ts";
import { matchesByName, matchesByPath } from "./matches.ts";
import type { Stack } from "./stack.ts";

export const isWrapped = ({ bundle }: Layer): boolean => bundle.contents.innerRoots.length > 0;

/** Sorts the game's own bundles from the bottom up, as they were registered, and then the mods. */
export function evidenceFirst(a: Layer, b: Layer): number {
  return Number(a.fallback) - Number(b.fallback) || a.firstPriority - b.firstPriority || b.order - a.order;
}

/** Whether one bundle counts in the choice of another's root. Neither's present place or switch matters. */
export function isEvidenceFor(other: Layer, layer: Layer): boolean {
  // Two wrapped mods could each be taken for the other's root.
  if (other.fallback) return layer.fallback && !isWrapped(other);
  return evidenceFirst(other, layer) < 0;
}

const README = /^(readme|licen[cs]e)[^/]*$/;

const topFolders = new WeakMap<FileTable, Set<string>>();

/** It lists the bundle's files once, so ask it last. */
function hasFolder({ catalog: { files } }: Layer, folder: string): boolean {
  if (!topFolders.has(files)) topFolders.set(files, new Set(Array.from(files.foldedPaths(), topFolderOf)));
  return topFolders.get(files)!.has(folder);
}

/** The root from which the most files override something in `others`. Of equals it is the outermost. */
function rootByEvidence(
  roots: readonly Catalog[],
  { bundle }: Layer,
  others: (path: string) => readonly Layer[],
): Catalog | undefined {
  let best: Catalog | undefined;
  let bestScore = 0;
  // The innermost is mostly the one, and a count for an outer root ends as soon as it cannot catch up.
  for (let depth = roots.length - 1; depth >= 0; depth--) {
    const root = roots[depth]!;
    const wrapper = bundle.contents.innerRoots[depth - 1]?.wrapper.folder;
    const files = root.files.all().filter(({ folded }) => !README.test(folded));
    let score = files.length;
    for (const { folded } of files) {
      const isOverridden = (other: Layer): boolean =>
        matchesByPath(other.catalog, folded) ||
        // A name is weaker evidence than a path: it does not unwrap a folder that the game really has.
        (matchesByName(other.catalog, root, folded) && !(wrapper && hasFolder(other, wrapper)));
      if (!others(folded).some(isOverridden) && --score < bestScore) break;
    }
    if (score > 0 && score >= bestScore) [best, bestScore] = [root, score];
  }
  return best;
}

const lettersOf = (text: string): string => fold(text).replace(/\P{L}/gu, "");

/** For a mod that overrides nothing in any bundle: how many wrappers its looks give away. */
function depthByLooks(layer: Layer, game: readonly Layer[]): number {
  const { name, contents } = layer.bundle;
  const isGameFolder = (folder: string): boolean =>
    isAssetFolder(folder) || (folder !== "" && game.some((it) => hasFolder(it, folder)));
  const looksLikeWrapper = ({ wrapper: { folder, hasDocumentsBeside } }: Root): boolean => {
    // Downloads get versions and numbers added to their names, and GitHub adds a branch to the folder's.
    const [shorter, longer] = [lettersOf(folder), lettersOf(name)].sort((a, b) => a.length - b.length);
    const isNamedLikeMod = shorter === longer || (shorter!.length > 3 && longer!.startsWith(shorter!));
    return (isNamedLikeMod || hasDocumentsBeside) && !isGameFolder(folder);
  };
  const depth = contents.innerRoots.findLastIndex(looksLikeWrapper) + 1;
  if (depth === 0 || contents.innerRoots.slice(0, depth).some(({ wrapper }) => isAssetFolder(wrapper.folder)))
    return 0;
  // Beside a game, "dungeon/map.json" in dungeon.zip is a new folder, and "dungeon/levels/9.json" is wrapped.
  const inside = new Set(
    Array.from(contents.innerRoots[depth - 1]!.catalog.files.foldedPaths(), topFolderOf),
  );
  return game.length === 0 || [...inside].some(isGameFolder) ? depth : 0;
}

/** A folder such as "snd/", "fr/" or "hd/". Without it, a file could be mistaken for another of the game's. */
const isRealFolder = (folder: string): boolean =>
  folder.length < 4 || (isAssetFolder(folder) && folder !== "assets/");

/** Chooses a wrapped pack's root. `all` has switched-off bundles too. */
export function chooseRoot(layer: Layer, all: Stack): Pick<Layer, "catalog" | "otherRoots" | "pathRoots"> {
  const { catalog: outermost, innerRoots } = layer.bundle.contents;
  const { extensions } = all.types;
  const game = all.game.filter((it) => isEvidenceFor(it, layer));
  if (!layer.fallback && game.length === 0) return { catalog: outermost.typedBy(extensions), otherRoots: [] };

  const roots = [outermost, ...innerRoots.map((it) => it.catalog)].map((it) => it.typedBy(extensions));
  // A mod may be for another mod. The files at their top, such as "icon.png", say nothing of each other.
  const modsWith = (path: string): readonly Layer[] =>
    path.includes("/")
      ? all.candidates(stemOf(path)).filter((it) => it.fallback && isEvidenceFor(it, layer))
      : [];
  const proven = rootByEvidence(roots, layer, () => game) ?? rootByEvidence(roots, layer, modsWith);
  if (proven) return { catalog: proven, otherRoots: [] };
  const depth = layer.fallback ? depthByLooks(layer, game) : 0;
  const catalog = roots[depth]!;
  const otherRoots = roots.slice(depth + 1);
  if (game.length > 0) return { catalog, otherRoots };
  // A game that keeps its files on its server shows the root only by the paths that it asks for.
  const firstReal = innerRoots.findIndex(({ wrapper }) => isRealFolder(wrapper.folder));
  return {
    catalog,
    otherRoots,
    pathRoots: [catalog, ...(firstReal < 0 ? roots : roots.slice(0, firstReal + 1))],
  };
}
