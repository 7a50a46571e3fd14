import { fold, isMerge, NO_PARAMS, stemOf } from "@loadout/bundle";
import { ATLAS_EXTENSIONS } from "@loadout/resource";
import { byRank, isAbove, type Layer, rootFor } from "./layer.ts";
import { type Excluded, entriesAt, filesAt, type Located, locateIn, type Supplied } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** The files that the bytes of a resource are made from. */
export interface Recipe {
  /** The entry that gives the resource its name and its bundle. */
  readonly winner: Located;
  /** The file that the patches apply to. Without patches it is the winner's. */
  readonly whole: Located | undefined;
  /** Lowest first. */
  readonly patches: readonly Supplied[];
}

const NONE: readonly never[] = [];

/** A file under a path, as if an entry of that name had it. */
export function asEntry(type: string, path: string, found: Supplied, owner = found.supplier): Located {
  return { ...found, owner, entry: { type, name: path, path, params: NO_PARAMS } };
}

/** The `PATH.patch` files of loose packs, highest first. A whole file hides those below it. */
export function patchesFor(
  stack: Stack,
  path: string,
  whole: Layer | undefined,
  excluded: Excluded,
): Supplied[] {
  const patches: Supplied[] = [];
  const folded = fold(path);
  for (const supplier of stack.candidates(stemOf(folded))) {
    // A game's own bundle may have a ".patch" file that is no patch for Loadout.
    if (whole && (supplier === whole ? !supplier.fallback : isAbove(whole, supplier))) break;
    const counts = supplier.catalog.loose && !excluded?.has(supplier.bundle);
    const file = counts && rootFor(supplier, folded).files.get(`${path}.patch`);
    if (file) patches.push({ supplier, file });
  }
  return patches;
}

const lowestFirst = (patches: Supplied[]): Supplied[] => patches.sort((a, b) => byRank(rankOf(b), rankOf(a)));
const rankOf = (patch: Supplied | Located): Layer => ("owner" in patch ? patch.owner : patch.supplier);

/** One entry's file, with the loose patches for its path. */
export function recipeOf(stack: Stack, whole: Located, excluded: Excluded): Recipe {
  const { topLoose } = stack;
  const { supplier, entry } = whole;
  const mayBePatched = topLoose && (supplier.fallback || isAbove(topLoose, supplier));
  const patches = mayBePatched ? patchesFor(stack, entry.path, supplier, excluded).reverse() : NONE;
  return { winner: whole, whole, patches };
}

/** A JSON resource: its `merge` entries down to the first that is a whole file, and that file's patches. */
export function mergedRecipe(stack: Stack, name: string, excluded: Excluded): Recipe | undefined {
  const folded = fold(name);
  const merges: Located[] = [];
  let whole: Located | undefined;
  for (const owner of stack.candidates(stemOf(folded))) {
    const located = locateIn(stack, owner, "json", name, folded, excluded);
    if (located?.entry.params.length === 1 && isMerge(located.entry)) merges.push(located);
    else if ((whole = located)) break;
  }
  const below = whole && recipeOf(stack, whole, excluded);
  if (merges.length === 0) return below;
  return { winner: merges[0]!, whole, patches: lowestFirst([...merges, ...(below?.patches ?? NONE)]) };
}

/** The names of the JSON resources whose file has this path. */
export function jsonNamesAt(stack: Stack, path: string): Set<string> {
  const entries = entriesAt(stack, fold(path)).filter((entry) => entry.type === "json" && !isMerge(entry));
  return new Set(entries.map(({ name }) => name));
}

/** A path as the mods make it, with the `merge` entries of any name that the file has. */
export function pathRecipe(stack: Stack, type: string, path: string, excluded: Excluded): Recipe | undefined {
  const found = filesAt(stack, path).find(({ supplier }) => !excluded?.has(supplier.bundle));
  const patches = patchesFor(stack, path, found?.supplier, excluded);
  const top = found ?? patches[0];
  if (!top) return undefined;
  for (const name of stack.hasMerges ? jsonNamesAt(stack, path) : NONE) {
    const merged = mergedRecipe(stack, name, excluded);
    if (merged?.whole && merged.whole.file === found?.file)
      for (const patch of merged.patches) if ("entry" in patch) patches.push(patch);
  }
  const winner = asEntry(type, path, top);
  return { winner, whole: found && winner, patches: lowestFirst(patches) };
}

/** An atlas as a tool exported it. Its extension gives it another type, so it is a sheet only when asked for as one. */
export function atlasRecipe(stack: Stack, name: string, excluded: Excluded): Recipe | undefined {
  for (const extension of ATLAS_EXTENSIONS) {
    const { whole, patches = NONE } = pathRecipe(stack, "sheet", `${name}.${extension}`, excluded) ?? {};
    const winner = whole && { ...whole, entry: { ...whole.entry, name } };
    if (winner) return { winner, whole: winner, patches };
  }
  return undefined;
}

function isSameFile(a: Supplied | undefined, b: Supplied | undefined): boolean {
  if (!a || !b) return a === b;
  const { stored, path, folded } = a.file;
  const isSameRevision = a.supplier.revisions?.get(folded) === b.supplier.revisions?.get(folded);
  return stored === b.file.stored && path === b.file.path && isSameRevision;
}

function isSameEntry(a: Located | undefined, b: Located | undefined): boolean {
  if (!a || !b) return a === b;
  const isSameLine = a.entry.name === b.entry.name && a.entry.params.join("\n") === b.entry.params.join("\n");
  return isSameFile(a, b) && a.owner.bundle === b.owner.bundle && isSameLine;
}

/** Whether loading one or the other gives the same resource. */
export function isSameRecipe(a: Recipe | undefined, b: Recipe | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    isSameEntry(a.winner, b.winner) &&
    isSameEntry(a.whole, b.whole) &&
    a.patches.length === b.patches.length &&
    a.patches.every((patch, i) => isSameFile(patch, b.patches[i]))
  );
}
