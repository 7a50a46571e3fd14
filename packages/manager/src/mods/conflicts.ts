import { type BundleFile, fold, isMerge, stemOf } from "@loadout/bundle";
import { nearest } from "@loadout/errors";
import type { Layer } from "../stack/layer.ts";
import { type Located, locateAll, type Supplied, winners } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { findKeyConflicts, type KeyConflict } from "./key-conflicts.ts";

/** One bundle's file hides another's. */
export interface Override {
  /** `file` for one that no entry names, such as a sheet's data; `name` is then its path. */
  readonly type: string;
  readonly name: string;
  readonly winner: string;
  readonly loser: string;
  /** The winner's manifest names the loser in `@requires` or `@after`. */
  readonly intended: boolean;
}

/** How one bundle fares in the stack. */
export interface BundleConflicts {
  readonly name: string;
  readonly priority: number;
  readonly wins: readonly Override[];
  readonly loses: readonly Override[];
  /** All that it offers is overridden. */
  readonly hidden: boolean;
  /** There are bundles below it, and it overrides and patches none of them. */
  readonly overridesNothing: boolean;
  /** Its paths or names that match nothing below but are close to one that would. */
  readonly nearMisses: readonly { readonly has: string; readonly meant: string }[];
}

/** What `manager.conflicts` found. */
export interface ConflictReport {
  /** Winner first. */
  readonly bundles: readonly BundleConflicts[];
  readonly keys: readonly KeyConflict[];
}

/** Each suggestion searches everything below. */
const MOST_SEARCHES = 20;

class Tally {
  readonly wins: Override[] = [];
  readonly loses: Override[] = [];
  readonly lost = new Set<BundleFile>();
  /** Its files that lie over another bundle's. */
  readonly covering = new Set<BundleFile>();
  /** Its files that some name is loaded from, while others offer that name too. */
  readonly winning = new Set<BundleFile>();
}

function declares({ bundle }: Layer, other: Layer): boolean {
  const { requires, after } = bundle.metadata;
  return [...requires.map(({ name }) => name), ...after].some(
    (name) => fold(name) === fold(other.bundle.name),
  );
}

function nearMisses(
  layer: Layer,
  below: readonly Layer[],
  { covering }: Tally,
): BundleConflicts["nearMisses"] {
  const { catalog } = layer;
  if (below.length === 0 || (!catalog.loose && covering.size > 0)) return [];
  const own = catalog.loose
    ? catalog.files.all().flatMap((file) => (covering.has(file) ? [] : [{ type: "", has: file.path }]))
    : catalog.entries().map(({ type, name }) => ({ type, has: name }));
  const candidates = new Map<string, string[]>();
  const candidatesOf = (type: string): string[] =>
    below.flatMap(({ catalog: lower }) =>
      type
        ? lower.entries().flatMap((it) => (it.type === type ? [it.name] : []))
        : lower.files.all().map((it) => it.path),
    );
  return own.slice(0, MOST_SEARCHES).flatMap(({ type, has }) => {
    if (!candidates.has(type)) candidates.set(type, candidatesOf(type));
    const meant = nearest(has, candidates.get(type)!);
    return meant === undefined || fold(meant) === fold(has) ? [] : [{ has, meant }];
  });
}

export async function findConflicts(stack: Stack): Promise<ConflictReport> {
  const tallies = new Map(stack.layers.map((layer) => [layer, new Tally()]));
  const reported = new Map<BundleFile, Set<BundleFile>>();
  const beat = (type: string, name: string, winner: Supplied, loser: Supplied, repeat: boolean): void => {
    const beaten = reported.get(winner.file) ?? reported.set(winner.file, new Set()).get(winner.file)!;
    if (winner.supplier === loser.supplier || (beaten.has(loser.file) && !repeat)) return;
    beaten.add(loser.file);
    const [above, below] = [winner.supplier, loser.supplier];
    const override = {
      type,
      name,
      winner: above.bundle.name,
      loser: below.bundle.name,
      intended: declares(above, below),
    };
    tallies.get(above)!.wins.push(override);
    tallies.get(above)!.winning.add(winner.file);
    tallies.get(below)!.loses.push(override);
    tallies.get(below)!.lost.add(loser.file);
  };
  const cover = (offers: readonly Supplied[]): void => {
    for (const { supplier, file } of offers.slice(0, -1)) tallies.get(supplier)!.covering.add(file);
  };

  const patched: Located[][] = [];
  for (const { entry } of winners(stack)) {
    const offers = locateAll(stack, entry.type, entry.name);
    cover(offers);
    // Patches hide nothing, but a loose file can hide the file of a patch.
    const applied: Located[] = [];
    for (const offer of offers) {
      const last = applied.at(-1);
      if (!last || (isMerge(last.entry) && last.owner !== offer.owner)) applied.push(offer);
      // A loose audio file is both sound and music, and is reported once.
      else beat(entry.type, entry.name, last, offer, !offer.owner.catalog.loose);
    }
    const patches = applied.filter((offer) => isMerge(offer.entry));
    if (patches.length > 1) patched.push(patches);
  }
  for (const layer of stack.layers.filter(({ catalog }) => catalog.loose)) {
    for (const path of layer.catalog.files.foldedPaths()) {
      const offers = stack.holders(stemOf(path)).flatMap((supplier) => {
        const file = supplier.catalog.files.get(path, path);
        return file ? [{ supplier, file }] : [];
      });
      const [winner, ...losers] = offers.slice(offers.findIndex(({ supplier }) => supplier.catalog.loose));
      if (winner!.supplier !== layer) continue;
      cover([winner!, ...losers]);
      for (const loser of losers) {
        if (!tallies.get(loser.supplier)!.lost.has(loser.file))
          beat("file", winner!.file.path, winner!, loser, false);
      }
    }
  }

  const bundles = stack.layers.map((layer, i): BundleConflicts => {
    const tally = tallies.get(layer)!;
    const { catalog, bundle, priority } = layer;
    const offered = catalog.loose
      ? catalog.files.all()
      : catalog.entries().map(({ path }) => catalog.files.get(path)!);
    const below = stack.layers.slice(i + 1);
    return {
      name: bundle.name,
      priority,
      wins: tally.wins,
      loses: tally.loses,
      hidden: offered.length > 0 && offered.every((file) => tally.lost.has(file) && !tally.winning.has(file)),
      overridesNothing: below.length > 0 && tally.covering.size === 0,
      nearMisses: nearMisses(layer, below, tally),
    };
  });
  const keys: KeyConflict[][] = [];
  for (const patches of patched) keys.push(await findKeyConflicts(patches, declares));
  return { bundles, keys: keys.flat() };
}
