import { type BundleFile, type Entry, fold, type OpenBundle, stemOf } from "@loadout/bundle";
import { byRank, type Layer } from "./layer.ts";
import type { Stack } from "./stack.ts";

/** A file, and the layer that it comes from. */
export interface Supplied {
  readonly supplier: Layer;
  readonly file: BundleFile;
}

/** An entry, the layer that declares it, and its file, which a loose pack above may supply. */
export interface Located extends Supplied {
  readonly entry: Entry;
  readonly owner: Layer;
}

/** Bundles to pass over, because their files failed to load. */
export type Excluded = readonly OpenBundle[];
export const NOBODY: Excluded = [];

/** A path as a loader of `owner` sees it: from the highest loose pack above, else its own, else from below. */
export function findFile(stack: Stack, owner: Layer, path: string, excluded: Excluded): Supplied | undefined {
  const folded = fold(path);
  for (const supplier of stack.holders(stemOf(folded))) {
    if (excluded.includes(supplier.bundle) || (!supplier.catalog.loose && byRank(supplier, owner) < 0))
      continue;
    const file = supplier.catalog.files.get(path, folded);
    if (file) return { supplier, file };
  }
  return undefined;
}

/** The winning entry and its file. With `below`, only entries under that layer count. */
export function locate(
  stack: Stack,
  type: string,
  name: string,
  excluded = NOBODY,
  below?: Layer,
): Located | undefined {
  const folded = fold(name);
  const holders = stack.holders(stemOf(folded));
  for (const owner of holders) {
    if (excluded.includes(owner.bundle) || (below && byRank(below, owner) >= 0)) continue;
    const entry = owner.catalog.find(type, name, folded);
    if (!entry) continue;
    // A loose entry has its file, and only a layer above could have another.
    if (entry.file && owner === holders[0]) return { entry, owner, supplier: owner, file: entry.file };
    const { supplier, file } = findFile(stack, owner, entry.path, excluded)!;
    return { entry, owner, supplier, file };
  }
  return undefined;
}

/** Every file that offers a resource, winner first. */
export function locateAll(stack: Stack, type: string, name: string): Located[] {
  const folded = fold(name);
  const found = new Map<BundleFile, Located>();
  for (const owner of stack.holders(stemOf(folded))) {
    const entry = owner.catalog.find(type, name, folded);
    if (!entry) continue;
    const path = fold(entry.path);
    for (const supplier of stack.holders(stemOf(path))) {
      const file =
        (supplier === owner || supplier.catalog.loose) && supplier.catalog.files.get(entry.path, path);
      if (file && !found.has(file)) found.set(file, { entry, owner, supplier, file });
      if (supplier === owner) break;
    }
  }
  return [...found.values()];
}

/** Whether loading one or the other gives the same resource. */
export function isSame(a: Located | undefined, b: Located | undefined): boolean {
  if (!a || !b) return a === b;
  return (
    a.file.stored === b.file.stored &&
    a.file.path === b.file.path &&
    a.owner.bundle === b.owner.bundle &&
    a.entry.name === b.entry.name &&
    a.entry.params.join("\n") === b.entry.params.join("\n")
  );
}

/** The winner of every name, or of every name of one type. */
export function winners(stack: Stack, type?: string): Located[] {
  const found: Located[] = [];
  for (const layer of stack.layers) {
    for (const entry of layer.catalog.entries()) {
      const winner = (type === undefined || entry.type === type) && locate(stack, entry.type, entry.name);
      if (winner && winner.owner === layer) found.push(winner);
    }
  }
  return found;
}
