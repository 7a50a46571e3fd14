import { type BundleFile, type Entry, fold, isMerge, stemOf } from "@loadout/bundle";
import { pace } from "@loadout/common";
import type { Layer } from "../stack/layer.ts";
import { type Located, locateAll, type Supplied } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { findKeyConflicts, type KeyConflict } from "./key-conflicts.ts";
import { Mistakes, type NearMiss } from "./mistakes.ts";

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
  readonly nearMisses: readonly NearMiss[];
  /** Its files that would override by path, but do nothing, because its manifest lists others and not these. */
  readonly unlisted: readonly string[];
}

/** What `manager.conflicts` found. */
export interface ConflictReport {
  /** Winner first. */
  readonly bundles: readonly BundleConflicts[];
  readonly keys: readonly KeyConflict[];
}

class Tally {
  readonly wins: Override[] = [];
  readonly loses: Override[] = [];
  readonly lost = new Set<BundleFile>();
  /** Its files that lie over another bundle's. */
  readonly covering = new Set<BundleFile>();
  /** Its files that some name is loaded from, though they may lose under another. */
  readonly winning = new Set<BundleFile>();
}

function declares({ bundle }: Layer, other: Layer): boolean {
  const { requires, after } = bundle.metadata;
  return [...requires.map(({ name }) => name), ...after].some(
    (name) => fold(name) === fold(other.bundle.name),
  );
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
  const contests: { entry: Entry; offers: Located[] }[] = [];
  for (const layer of stack.layers) {
    for (const entry of layer.catalog.entries()) {
      await pace();
      const offers = locateAll(stack, entry.type, entry.name);
      if (offers[0]!.owner !== layer) continue;
      if (offers.length > 1) contests.push({ entry, offers });
      else if (!layer.catalog.loose) tallies.get(layer)!.winning.add(offers[0]!.file);
    }
  }
  // Names from manifests come first: the game knows a file by those, and not by a loose pack's name for it.
  const rank = ({ offers }: { offers: Located[] }): number =>
    Number(offers.every(({ owner }) => owner.catalog.loose));
  for (const { entry, offers } of contests.sort((a, b) => rank(a) - rank(b))) {
    await pace();
    cover(offers);
    // Patches hide nothing, but a loose file can hide the file of a patch.
    const applied: Located[] = [];
    for (const offer of offers) {
      const last = applied.at(-1);
      if (!last || (isMerge(last.entry) && last.owner !== offer.owner)) applied.push(offer);
      // A loose audio file is both sound and music, and is reported once.
      else beat(entry.type, entry.name, last, offer, !offer.owner.catalog.loose);
    }
    for (const { owner, supplier, file } of applied)
      if (!owner.catalog.loose) tallies.get(supplier)!.winning.add(file);
    // A whole file that replaces another is a mod's too, and sets every key that it has.
    const patches =
      applied.at(-1) === offers.at(-1) ? applied.filter(({ entry }) => isMerge(entry)) : applied;
    if (patches.length > 1) patched.push(patches);
  }
  for (const layer of stack.layers.filter(({ catalog }) => catalog.loose)) {
    for (const path of layer.catalog.files.foldedPaths()) {
      await pace();
      const offers = stack.candidates(stemOf(path)).flatMap((supplier) => {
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

  const mistakes = new Mistakes(stack.layers.length);
  const bundles: BundleConflicts[] = [];
  for (const layer of stack.layers.toReversed()) {
    await pace();
    const tally = tallies.get(layer)!;
    const { catalog, bundle, priority } = layer;
    const offered = (): BundleFile[] =>
      catalog.loose ? catalog.files.all() : catalog.entries().map(({ path }) => catalog.files.get(path)!);
    bundles.unshift({
      name: bundle.name,
      priority,
      wins: tally.wins,
      loses: tally.loses,
      hidden:
        tally.lost.size > 0 && offered().every((file) => tally.lost.has(file) && !tally.winning.has(file)),
      overridesNothing: bundles.length > 0 && tally.covering.size === 0,
      nearMisses: mistakes.nearMisses(layer, tally.covering),
      unlisted: mistakes.unlisted(layer),
    });
    if (layer !== stack.layers[0]) await mistakes.addBelow(layer);
  }
  const keys: KeyConflict[][] = [];
  for (const patches of patched) keys.push(await findKeyConflicts(patches, declares));
  return { bundles, keys: keys.flat() };
}
