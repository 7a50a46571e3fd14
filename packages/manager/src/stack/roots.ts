// A pack may have been zipped inside its own folder. Without a manifest, only the paths and names of other
// bundles can tell that wrapper from a real folder such as "snd/".

import { type Catalog, type Entry, fold, stemOf } from "@loadout/bundle";
import type { Layer } from "./layer.ts";
import type { Stack } from "./stack.ts";

/** Sorts the game's own bundles from the bottom up, as they were registered, and then the mods. */
export function evidenceFirst(a: Layer, b: Layer): number {
  return Number(a.fallback) - Number(b.fallback) || a.firstPriority - b.firstPriority || b.order - a.order;
}

/** Whether one bundle counts in the choice of another's root. Neither's present place or switch matters. */
export function isEvidenceFor(other: Layer, layer: Layer): boolean {
  // Two wrapped mods could each be taken for the other's root.
  if (other.fallback) return layer.fallback && !other.bundle.contents.isWrapped;
  return evidenceFirst(other, layer) < 0;
}

/** Whether a pack, seen from this root, overrides something. `wrapper` is the folder that was taken off. */
function overrides(root: Catalog, wrapper: string | undefined, layer: Layer, all: Stack): boolean {
  const haveWrapper = new Set<Layer>();
  for (const path of root.files.foldedPaths()) {
    const target = path.replace(/\.patch$/, "");
    for (const other of all.candidates(stemOf(path))) {
      if (!isEvidenceFor(other, layer)) continue;
      const { catalog } = other;
      if (catalog.files.has(target) || catalog.substituteFor(target)) return true;
      const hasName = ({ type, name }: Entry): unknown => catalog.find(type, name, fold(name));
      if (haveWrapper.has(other) || !root.entriesAt(path).some(hasName)) continue;
      // A name is weaker evidence than a path: it does not unwrap a folder that the other bundle really has.
      if (!wrapper || ![...catalog.files.foldedPaths()].some((it) => it.startsWith(wrapper))) return true;
      haveWrapper.add(other);
    }
  }
  return false;
}

/**
 * Takes off as few folders as make the pack override something in `all`, which has switched-off bundles
 * too. If no root does, the pack stays as it is.
 */
export function chooseRoot(layer: Layer, all: Stack): Pick<Layer, "catalog" | "otherRoots"> {
  const { contents } = layer.bundle;
  const { extensions } = all.types;
  const inDoubt = layer.fallback || all.layers.some((it) => isEvidenceFor(it, layer));
  const roots = (inDoubt ? [...contents.roots()] : [contents.catalog]).map((it) => it.typedBy(extensions));
  const catalog =
    inDoubt && roots.find((root, i) => overrides(root, roots[i - 1]?.files.loneFolder(), layer, all));
  return catalog ? { catalog, otherRoots: [] } : { catalog: roots[0]!, otherRoots: roots.slice(1) };
}
