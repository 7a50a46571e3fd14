import type { Catalog, OpenBundle } from "@loadout/bundle";

/** Where a bundle stands. */
export interface Placement {
  readonly bundle: OpenBundle;
  readonly priority: number;
  /** Counts calls of `register`. It breaks ties. */
  readonly order: number;
  readonly fallback: boolean;
}

/** A bundle in a stack. It never changes: a new priority or catalog makes a new layer. */
export interface Layer extends Placement {
  readonly catalog: Catalog;
  /** The catalogs that the layers below chose `catalog` from. */
  readonly readings: readonly Catalog[];
}

/** Sorts the winner first. */
export function byRank(a: Placement, b: Placement): number {
  return b.priority - a.priority || a.order - b.order;
}
