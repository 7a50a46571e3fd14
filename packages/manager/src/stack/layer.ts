import type { Catalog, OpenBundle } from "@loadout/bundle";

/** A bundle as it stands in a stack. It never changes: a new priority or catalog makes a new layer. */
export interface Layer {
  readonly bundle: OpenBundle;
  readonly priority: number;
  /** Counts calls of `register`. It breaks ties. */
  readonly order: number;
  readonly enabled: boolean;
  /** Whether it is a mod: a bad file of it is left out, and the layer below is used. */
  readonly fallback: boolean;
  /** The priority that it was registered with. */
  readonly firstPriority: number;
  /** What it offers, from the root that was chosen for it. */
  readonly catalog: Catalog;
  /** For a wrapped pack whose root nothing has decided: the other roots that it may have meant. */
  readonly otherRoots: readonly Catalog[];
  /** For such a pack when the game has no bundle: every root that a path may be meant from, the chosen one first. */
  readonly pathRoots?: readonly Catalog[];
  /** For a watched folder: how often each folded path has been rewritten. */
  readonly revisions?: ReadonlyMap<string, number>;
}

/** The root from which a layer answers a folded path. Where nothing else has decided it, the path does. */
export function rootFor({ catalog, pathRoots }: Layer, folded: string): Catalog {
  const hasPath = (root: Catalog): unknown =>
    root.files.has(folded) || root.files.has(`${folded}.patch`) || root.substituteFor(folded);
  return pathRoots?.find(hasPath) ?? catalog;
}

/** Sorts the winner first. */
export function byRank(a: Layer, b: Layer): number {
  return b.priority - a.priority || a.order - b.order;
}

export const isAbove = (a: Layer, b: Layer): boolean => byRank(a, b) < 0;
