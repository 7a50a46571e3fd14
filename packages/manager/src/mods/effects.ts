// What each file of a bundle does to the others in a stack. It asks only about that bundle's own files.

import { type BundleFile, type Entry, fold, isMerge, mayBeDocument, stemOf } from "@loadout/bundle";
import { isAbove, type Layer } from "../stack/layer.ts";
import { hasName, matchesByName, matchesByPath } from "../stack/matches.ts";
import type { Stack } from "../stack/stack.ts";
import type { Frames } from "./frames.ts";

/** One thing that a bundle offers: a loose file, or a line of its manifest. */
export interface Offer {
  readonly file: BundleFile;
  readonly line?: Entry;
}

/** An offer, and what becomes of it. */
export interface Effect extends Offer {
  readonly kind: "replaces" | "patches" | "adds";
  /** The game has nothing that it stands for. It is new, or a mistake. */
  readonly isUnknown: boolean;
}

const README =
  /read.?me|licen[cs]e|copying|change(log|s)|credits|authors|install|notes|screens?hot|preview|thumb|cover/;

/** Whether a folded path is that of something for the player to read or look at. */
export function isDocument(folded: string): boolean {
  const isPicture = /\.(png|jpe?g|gif|webp|bmp)$/.test(folded);
  return (
    mayBeDocument(folded) &&
    (README.test(folded) || folded.includes("/") || !(isPicture || folded.endsWith(".txt")))
  );
}

export const isArchive = (folded: string): boolean =>
  /\.(zip|tar|tgz|tar\.(gz|bz2|xz)|pp|7z|rar)$/.test(folded);

/** The folded path that a loose file patches, if it is a patch. */
export const patchedPath = ({ folded }: BundleFile): string | undefined =>
  folded.endsWith(".patch") ? folded.slice(0, -".patch".length) : undefined;

const isPatch = ({ file, line }: Offer): boolean => (line ? isMerge(line) : patchedPath(file) !== undefined);

function offersOf({ catalog }: Layer): Offer[] {
  if (catalog.loose) return catalog.files.all().map((file) => ({ file }));
  return catalog.entries().map((line) => ({ file: catalog.files.get(line.path)!, line }));
}

const candidatesFor = (stack: Stack, { file, line }: Offer): readonly Layer[] =>
  stack.candidates(stemOf(line ? fold(line.name) : file.folded));

/** Whether `other` has what an offer of `layer` would replace or patch. */
function isMatch({ catalog }: Layer, { file, line }: Offer, { catalog: other }: Layer): boolean {
  if (line) return hasName(other, line);
  return matchesByPath(other, file.folded) || matchesByName(other, catalog, file.folded);
}

/** The effect of each offer of a layer, but for documents. */
export function effectsOf(stack: Stack, layer: Layer, game: readonly Layer[]): Effect[] {
  const effects: Effect[] = [];
  for (const offer of offersOf(layer)) {
    const { file, line } = offer;
    // A loose game may read by path, and then gets a listed file whatever its line calls it.
    const isAtPath = game.some(({ catalog }) => (!line || catalog.loose) && catalog.files.has(file.folded));
    if (!isAtPath && !line && isDocument(file.folded)) continue;
    const isUnknown = !isAtPath && !game.some((other) => isMatch(layer, offer, other));
    const isOverMod = (other: Layer): boolean =>
      other.fallback && other.enabled && isAbove(layer, other) && isMatch(layer, offer, other);
    const isNew = isUnknown && !candidatesFor(stack, offer).findLast(isOverMod);
    effects.push({ file, line, kind: isPatch(offer) ? "patches" : isNew ? "adds" : "replaces", isUnknown });
  }
  return effects;
}

/** The switched-on mods below a layer that lose something to it, winner first. */
export function modsOverridden(
  stack: Stack,
  layer: Layer,
  effects: readonly Effect[],
  frames: Frames,
): Layer[] {
  const losers = new Set<Layer>();
  for (const effect of effects.filter(({ kind }) => kind === "replaces")) {
    for (const { offers } of frames.contestsOf(effect.file)) {
      for (const { supplier } of offers)
        if (supplier.enabled && isAbove(layer, supplier)) losers.add(supplier);
    }
    for (const other of candidatesFor(stack, effect)) {
      if (!other.fallback || !other.enabled || losers.has(other) || !isAbove(layer, other)) continue;
      const losesPatch = !effect.line && other.catalog.files.has(`${effect.file.folded}.patch`);
      if (losesPatch || isMatch(layer, effect, other)) losers.add(other);
    }
  }
  return stack.layers.filter((it) => losers.has(it));
}
