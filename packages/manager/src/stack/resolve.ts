// The rules of who wins, as pure functions of a stack.

import { type BundleFile, type CatalogEntry, fold, nameOf, type OpenBundle, stemOf } from "@loadout/bundle";
import { isAbove, type Layer, rootFor } from "./layer.ts";
import type { Stack } from "./stack.ts";

/** A file, and the layer that it comes from. */
export interface Supplied {
  readonly supplier: Layer;
  readonly file: BundleFile;
}

/** An entry, the layer that declares it, and its file, which a loose pack above may supply. */
export interface Located extends Supplied {
  readonly entry: CatalogEntry;
  readonly owner: Layer;
}

/** Bundles to pass over, because a file of theirs was refused. */
export type Excluded = ReadonlySet<OpenBundle> | undefined;

/** What a layer has for a path that `owner` asks for. Above the owner, only a loose pack counts. */
function fileIn(layer: Layer, owner: Layer, path: string, folded: string): BundleFile | undefined {
  const { catalog } = layer;
  if (!isAbove(layer, owner)) return catalog.files.get(path, folded);
  return catalog.loose ? (catalog.files.get(path, folded) ?? catalog.substituteFor(folded)) : undefined;
}

/** A path as a loader of `owner` sees it: from the highest loose pack above, else its own, else from below. */
export function findFile(
  stack: Stack,
  owner: Layer,
  path: string,
  excluded?: Excluded,
): Supplied | undefined {
  const folded = fold(path);
  for (const supplier of stack.candidates(stemOf(folded))) {
    const file = !excluded?.has(supplier.bundle) && fileIn(supplier, owner, path, folded);
    if (file) return { supplier, file };
  }
  return undefined;
}

/** Every file that a path stands for when no entry asks, winner first. Here manifests make no difference. */
export function filesAt(stack: Stack, path: string): Supplied[] {
  const folded = fold(path);
  const found: Supplied[] = [];
  for (const supplier of stack.candidates(stemOf(folded)).toReversed()) {
    const catalog = rootFor(supplier, folded);
    // A game's own "a.png" is no answer to "a.jpg", which may lie on its server.
    const maySubstitute = catalog.loose && (supplier.fallback || found.length > 0);
    const file = catalog.files.get(path, folded) ?? (maySubstitute && catalog.substituteFor(folded));
    if (file && !catalog.isMergeFile(folded)) found.push({ supplier, file });
  }
  return found.reverse();
}

/** A layer's entry, with its file. */
export function locateIn(
  stack: Stack,
  owner: Layer,
  type: string,
  name: string,
  folded: string,
  excluded?: Excluded,
): Located | undefined {
  const entry = !excluded?.has(owner.bundle) && owner.catalog.find(type, name, folded);
  if (!entry) return undefined;
  const { topLoose } = stack;
  if (topLoose && isAbove(topLoose, owner))
    return { entry, owner, ...findFile(stack, owner, entry.path, excluded)! };
  return { entry, owner, supplier: owner, file: entry.file ?? owner.catalog.files.get(entry.path)! };
}

/** The winning entry and its file. With `below`, only entries under that layer count. */
export function locate(
  stack: Stack,
  type: string,
  name: string,
  excluded?: Excluded,
  below?: Layer,
): Located | undefined {
  const folded = fold(name);
  for (const owner of stack.candidates(stemOf(folded))) {
    const located = (!below || isAbove(below, owner)) && locateIn(stack, owner, type, name, folded, excluded);
    if (located) return located;
  }
  return undefined;
}

/** Every file that offers a resource, winner first. */
export function locateAll(stack: Stack, type: string, name: string): Located[] {
  const folded = fold(name);
  const found = new Map<BundleFile, Located>();
  const searched = new Map<string, number>();
  for (const owner of stack.candidates(stemOf(folded))) {
    const entry = owner.catalog.find(type, name, folded);
    if (!entry) continue;
    const path = fold(entry.path);
    const suppliers = stack.candidates(stemOf(path));
    // The search for a path goes on where the last owner of that path ended it, which keeps it linear.
    let at = searched.get(path) ?? 0;
    for (; at < suppliers.length && !isAbove(owner, suppliers[at]!); at++) {
      const supplier = suppliers[at]!;
      const file = fileIn(supplier, owner, entry.path, path);
      if (file && !found.has(file)) found.set(file, { entry, owner, supplier, file });
    }
    searched.set(path, at);
  }
  return [...found.values()];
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

/** The entries of any layer whose own file has this folded path. */
export function entriesAt(stack: Stack, folded: string): CatalogEntry[] {
  return stack.candidates(stemOf(folded)).flatMap(({ catalog }) => catalog.entriesAt(folded));
}

/** The folded paths that a loose file may replace or patch: its own, and those with another extension. */
export function targetsOf(stack: Stack, folded: string): string[] {
  const { extensions } = stack.types;
  const name = nameOf(folded);
  const kind = extensions.kindOf(folded.slice(name.length));
  return [...new Set([folded, name, ...(kind ? extensions.of(kind).map((it) => name + it) : [])])];
}
