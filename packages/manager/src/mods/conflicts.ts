import { type BundleFile, type Entry, fold, isMerge, stemOf } from "@loadout/bundle";
import { pace } from "@loadout/common";
import type { ResourceKey } from "../events.ts";
import type { AtlasLimits } from "../sheets/atlases.ts";
import type { FrameContest } from "../sheets/survey.ts";
import { isAbove, type Layer } from "../stack/layer.ts";
import { jsonNamesAt, mergedRecipe, patchesFor, pathRecipe, type Recipe } from "../stack/recipe.ts";
import { filesAt, type Located, locateAll, type Supplied } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { isDocument, patchedPath } from "./effects.ts";
import { examine } from "./examine.ts";
import { Frames } from "./frames.ts";
import { findKeyConflicts, type KeyConflict } from "./key-conflicts.ts";
import type { NearMiss } from "./near-misses.ts";
import { findUnlisted } from "./problems.ts";

/** One bundle's file hides another's. */
export interface Override {
  /** Also `frame`, and `file` for one that no entry names, such as a sheet's data; `name` is then its path. */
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
  /** The JSON that it patches and the sheets that it paints a frame of, each with the path of its own file. */
  readonly patches: readonly (ResourceKey & { readonly path: string })[];
  /** All that it offers is overridden. */
  readonly hidden: boolean;
  /** There are bundles below it, and it overrides and patches none of them. */
  readonly overridesNothing: boolean;
  /** Its paths or names that match nothing in the game but are close to one that would. */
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
  readonly patches: BundleConflicts["patches"][number][] = [];
  readonly lost = new Set<BundleFile>();
  /** Its files that some name is loaded from, though they may lose under another. */
  readonly inUse = new Set<BundleFile>();
  /** Whether a file of it lies over another bundle's, even if a third hides both. */
  covers = false;
}

function declares({ bundle }: Layer, other: Layer): boolean {
  const { requires, after } = bundle.metadata;
  const names = [...requires.map(({ name }) => name), ...after];
  return names.some((name) => fold(name) === fold(other.bundle.name));
}

/** Gathers who beats whom. Each name and each path is settled once, however many bundles have it. */
class Report {
  readonly keys: KeyConflict[][] = [];
  readonly #stack: Stack;
  readonly #tallies: Map<Layer, Tally>;
  readonly #beatenBy = new Map<BundleFile, Set<BundleFile>>();
  readonly #settled = new Set<string>();

  constructor(stack: Stack) {
    this.#stack = stack;
    this.#tallies = new Map(stack.layers.map((layer) => [layer, new Tally()]));
  }

  tallyOf(layer: Layer): Tally {
    return this.#tallies.get(layer)!;
  }

  #isFirstTime(kind: string, name: string): boolean {
    const key = `${kind} ${fold(name)}`;
    return !this.#settled.has(key) && Boolean(this.#settled.add(key));
  }

  /** Notes that one file hides another. A pair of files is noted once, unless `again` says otherwise. */
  beat(type: string, name: string, winner: Supplied, loser: Supplied, again = false): void {
    const beaten =
      this.#beatenBy.get(winner.file) ?? this.#beatenBy.set(winner.file, new Set()).get(winner.file)!;
    const [above, below] = [winner.supplier, loser.supplier];
    if (above === below || (beaten.has(loser.file) && !again)) return;
    beaten.add(loser.file);
    const intended = declares(above, below);
    const override = { type, name, winner: above.bundle.name, loser: below.bundle.name, intended };
    this.tallyOf(above).wins.push(override);
    this.tallyOf(above).inUse.add(winner.file);
    this.tallyOf(above).covers = true;
    this.tallyOf(below).loses.push(override);
    this.tallyOf(below).lost.add(loser.file);
  }

  #cover(offers: readonly Supplied[]): void {
    for (const { supplier } of offers.slice(0, -1)) this.tallyOf(supplier).covers = true;
  }

  /** Whether these are READMEs and the like, which many mods have and no game loads. */
  #areDocuments(offers: readonly Supplied[]): boolean {
    return offers.every(
      ({ supplier, file }) => supplier.fallback && supplier.catalog.loose && isDocument(file.folded),
    );
  }

  settleFrame({ sheet, frame, offers, page, hidden }: FrameContest): void {
    // An atlas in several resolutions has the frame in each.
    if (!this.#isFirstTime("frame", `${sheet}/${frame}`)) return;
    const [winner] = offers.filter((offer) => !hidden.includes(offer));
    if (winner)
      this.tallyOf(winner.supplier).patches.push({ type: "sheet", name: sheet, path: winner.file.path });
    for (const offer of offers) {
      this.tallyOf(offer.supplier).covers = true;
      this.beat("frame", `${sheet}/${frame}`, hidden.includes(offer) ? page : winner!, offer);
    }
  }

  settleName({ type, name }: Entry): void {
    if (!this.#isFirstTime(`name ${type}`, name)) return;
    const offers = locateAll(this.#stack, type, name);
    if (this.#areDocuments(offers)) return;
    this.#cover(offers);
    let last: Located | undefined;
    for (const offer of offers) {
      const isLoose = offer.owner.catalog.loose;
      // Patches hide nothing, but a loose file can hide the file of a patch.
      if (!last || (isMerge(last.entry) && last.owner !== offer.owner)) {
        last = offer;
        if (!isLoose) this.tallyOf(offer.supplier).inUse.add(offer.file);
        // A loose audio file is both sound and music, and is reported once.
      } else this.beat(type, offer.entry.name, last, offer, !isLoose);
    }
  }

  /** For files that no entry names. Only a loose pack replaces those. */
  settlePath({ path }: BundleFile): void {
    if (!this.#isFirstTime("path", path)) return;
    const all = filesAt(this.#stack, path);
    const offers = all.slice(all.findIndex(({ supplier }) => supplier.catalog.loose));
    if (offers.length < 2 || this.#areDocuments(offers)) return;
    this.#cover(offers);
    for (const loser of offers.slice(1)) {
      if (!this.tallyOf(loser.supplier).lost.has(loser.file)) this.beat("file", path, offers[0]!, loser);
    }
  }

  async settlePatchesOfName(name: string): Promise<void> {
    if (this.#isFirstTime("patched name", name))
      await this.#settlePatches("json", mergedRecipe(this.#stack, name, undefined));
  }

  async settlePatchesOfPath(path: string): Promise<void> {
    if (!this.#isFirstTime("patched path", path)) return;
    const names = [...jsonNamesAt(this.#stack, path)];
    // The lowest bundle's name is the game's own.
    if (names.length > 0) await this.settlePatchesOfName(names.at(-1)!);
    else await this.#settlePatches("file", pathRecipe(this.#stack, "file", path, undefined));
  }

  async #settlePatches(type: string, recipe: Recipe | undefined): Promise<void> {
    if (!recipe) return;
    const { whole, winner } = recipe;
    const { name, path } = (whole ?? winner).entry;
    if (!whole && !isMerge(winner.entry)) return;
    for (const { supplier, file } of recipe.patches) {
      const tally = this.tallyOf(supplier);
      tally.patches.push({ type, name, path: file.path });
      tally.covers ||= whole !== undefined && whole.supplier !== supplier;
    }
    for (const patch of whole ? patchesFor(this.#stack, path, undefined, undefined) : []) {
      if (!isAbove(whole!.supplier, patch.supplier)) continue;
      this.tallyOf(patch.supplier).covers = true;
      this.beat(type, name, whole!, patch);
    }
    // A whole file that replaces another is a mod's too, and sets every key that it has.
    const modded = whole && this.#beatenBy.has(whole.file) ? whole : undefined;
    if (recipe.patches.length + Number(modded !== undefined) > 1)
      this.keys.push(await findKeyConflicts({ type, name }, recipe.patches.toReversed(), modded, declares));
  }
}

async function settleAll(stack: Stack, frames: Frames): Promise<Report> {
  const report = new Report(stack);
  await frames.survey();
  for (const contest of frames.contests) report.settleFrame(contest);
  const loose = stack.layers.filter(({ catalog }) => catalog.loose);
  const listed = stack.layers.filter(({ catalog }) => !catalog.loose);
  const isPatchFile = (layer: Layer, file: BundleFile | undefined): boolean =>
    layer.catalog.loose && file !== undefined && patchedPath(file) !== undefined;
  // Names from manifests come first: the game knows a file by those, and not by a loose pack's name for it.
  for (const layer of [...listed, ...loose]) {
    await layer.catalog.readAll();
    for (const entry of layer.catalog.eachEntry()) {
      await pace();
      if (!isPatchFile(layer, entry.file)) report.settleName(entry);
    }
  }
  for (const layer of stack.layers) {
    for (const folded of layer.catalog.files.foldedPaths()) {
      await pace();
      const file = layer.catalog.files.get(folded, folded)!;
      const isShared = stack.candidates(stemOf(file.folded)).length > 1;
      if (isShared && !isPatchFile(layer, file)) report.settlePath(file);
    }
  }
  for (const layer of stack.layers) {
    const { catalog } = layer;
    for (const { type, name } of catalog.hasMerges ? catalog.entries().filter(isMerge) : [])
      if (type === "json") await report.settlePatchesOfName(name);
    for (const folded of catalog.loose ? catalog.files.foldedPaths() : []) {
      const file = folded.endsWith(".patch") ? catalog.files.get(folded) : undefined;
      if (isPatchFile(layer, file)) await report.settlePatchesOfPath(file!.path.slice(0, -".patch".length));
    }
  }
  return report;
}

export async function findConflicts(stack: Stack, limits: AtlasLimits): Promise<ConflictReport> {
  const frames = new Frames(stack, limits);
  const report = await settleAll(stack, frames);

  const bundles: BundleConflicts[] = [];
  for (const layer of stack.layers) {
    await pace();
    const { catalog, bundle, priority } = layer;
    const { wins, loses, patches, lost, inUse, covers } = report.tallyOf(layer);
    const game = stack.game.filter((other) => layer.fallback || isAbove(layer, other));
    const search = { stack, layer, game };
    const nearMisses = game.length > 0 ? [...(await examine(search, frames)).nearMisses.values()] : [];
    const isHidden = (): boolean => {
      for (const { path, file = catalog.files.get(path)! } of catalog.eachEntry()) {
        const counts = !catalog.loose || !isDocument(file.folded);
        if (lost.has(file) ? inUse.has(file) : counts) return false;
      }
      return true;
    };
    bundles.push({
      name: bundle.name,
      priority,
      wins,
      loses,
      patches,
      hidden: lost.size > 0 && isHidden(),
      overridesNothing: layer !== stack.layers.at(-1) && !covers,
      nearMisses,
      unlisted: game.length > 0 ? findUnlisted(search).map(({ path }) => path) : [],
    });
  }
  return { bundles, keys: report.keys.flat() };
}
