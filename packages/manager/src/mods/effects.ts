// What each file of a bundle does to the others in a stack. It asks only about that bundle's own files.

import { type BundleFile, type Entry, fold, isMerge, mayBeDocument, stemOf } from "@loadout/bundle";
import { isAbove, type Layer } from "../stack/layer.ts";
import { targetsOf } from "../stack/resolve.ts";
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
function isMatch(stack: Stack, layer: Layer, { file, line }: Offer, { catalog: other }: Layer): boolean {
  const hasName = ({ type, name }: Entry): boolean => other.find(type, name, fold(name)) !== undefined;
  if (line) return hasName(line);
  const { catalog } = layer;
  const patched = patchedPath(file);
  if (patched !== undefined) return other.files.has(patched);
  return (
    other.files.has(file.folded) ||
    catalog.entriesAt(file.folded).some(hasName) ||
    targetsOf(stack, file.folded).some(
      (path) => other.files.has(path) && catalog.substituteFor(path) !== undefined,
    )
  );
}

/** The effect of each offer of a layer, but for documents. */
export function effectsOf(stack: Stack, layer: Layer, game: readonly Layer[]): Effect[] {
  const effects: Effect[] = [];
  for (const offer of offersOf(layer)) {
    const { folded } = offer.file;
    if (!offer.line && isDocument(folded) && !game.some(({ catalog }) => catalog.files.has(folded))) continue;
    const matches = (other: Layer): boolean => isMatch(stack, layer, offer, other);
    // A game that reads by path gets a listed file whatever its line calls it.
    const hasPath = ({ catalog }: Layer): boolean =>
      !!offer.line && catalog.loose && catalog.files.has(folded);
    const inGame = game.some((it) => matches(it) || hasPath(it));

    const isBelow = (other: Layer): boolean => other.enabled && isAbove(layer, other) && matches(other);
    const hits = inGame || candidatesFor(stack, offer).findLast(isBelow);
    effects.push({
      ...offer,
      kind: isPatch(offer) ? "patches" : hits ? "replaces" : "adds",
      isUnknown: !inGame,
    });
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
      if (losesPatch || isMatch(stack, layer, effect, other)) losers.add(other);
    }
  }
  return stack.layers.filter((it) => losers.has(it));
}
