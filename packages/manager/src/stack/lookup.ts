import { fold, NO_PARAMS, type OpenBundle, stemOf } from "@loadout/bundle";
import { cleanPath } from "@loadout/common";
import {
  asEntry,
  atlasRecipe,
  isSameRecipe,
  jsonNamesAt,
  mergedRecipe,
  pathRecipe,
  type Recipe,
  recipeOf,
} from "./recipe.ts";
import { type Excluded, findFile, locate } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** Where a look-up searches, if it is not for the winner of a name. */
export type Area =
  /** The name is a path, as a loader of that bundle sees it. */
  | { readonly kind: "path"; readonly bundle: OpenBundle }
  /** Only the entries under that bundle count. */
  | { readonly kind: "below"; readonly bundle: OpenBundle }
  /** That bundle's entry with that supplier's file, as it is: nothing patches it or stands in for it. */
  | {
      readonly kind: "layer";
      readonly bundle: OpenBundle;
      readonly supplier: OpenBundle;
      readonly path: string;
    };

/**
 * A question to a stack. A resource is made from the answers to its look-ups and nothing else, so it stays
 * right for as long as they stay the same. The answers are not kept: any stack can be asked again.
 */
export interface Lookup {
  /** Folded. It is `RAW` for a file that is only read. */
  readonly type: string;
  readonly name: string;
  readonly from?: Area;
  readonly excluded?: Excluded;
  /** For a question that no one name stands for, such as which pictures are a sheet's frames: its answer as text. */
  readonly survey?: (stack: Stack) => string;
}

/** A stem or a bundle. A change that touches none of a look-up's topics leaves its answer as it is. */
export type Topic = string | OpenBundle;

/** The topic of a survey, which every change touches. */
export const ANY_CHANGE = "\0";

export function answer({ type, name, from, excluded }: Lookup, stack: Stack): Recipe | undefined {
  const { types } = stack;
  const layer = from && stack.layerOf(from.bundle);
  if (from && !layer) return undefined;
  if (from?.kind === "path") {
    const found = findFile(stack, layer!, name, excluded);
    return found && recipeOf(stack, asEntry(type, name, found, layer), excluded);
  }
  const entryType = types.entryTypeOf(type);
  if (from?.kind === "layer") {
    const supplier = stack.layerOf(from.supplier);
    const file = supplier?.catalog.files.get(from.path);
    const entry = types.isByPath(type)
      ? { type, name, path: name, params: NO_PARAMS }
      : layer!.catalog.find(entryType, name, fold(name));
    if (!supplier || !file || !entry) return undefined;
    const params = entry.params.filter((word) => word.toLowerCase() !== "merge");
    const whole = { entry: { ...entry, params }, owner: layer!, supplier, file };
    return { winner: whole, whole, patches: [] };
  }
  if (types.isByPath(type)) {
    const path = cleanPath(name);
    return path && !from ? pathRecipe(stack, type, path, excluded) : undefined;
  }
  if (!from && types.isMerged(entryType)) return mergedRecipe(stack, name, excluded);
  const winner = locate(stack, entryType, name, excluded, layer);
  if (winner) return recipeOf(stack, winner, excluded);
  return entryType === "sheet" && !from ? atlasRecipe(stack, name, excluded) : undefined;
}

/** Whether two stacks give a look-up the same answer, and have the same loader for it. */
export function agree(lookup: Lookup, a: Stack, b: Stack): boolean {
  if (lookup.survey) return lookup.survey(a) === lookup.survey(b);
  if (a.types.find(lookup.type) !== b.types.find(lookup.type)) return false;
  return isSameRecipe(answer(lookup, a), answer(lookup, b));
}

/** Adds the topics of a look-up to a list. Some may come twice. */
export function addTopics(
  topics: Topic[],
  lookup: Lookup,
  stack: Stack,
  recipe = answer(lookup, stack),
): void {
  const { type, name, from } = lookup;
  const add = (text: string): void => {
    const stem = stemOf(fold(text));
    if (stem !== topics.at(-1)) topics.push(stem);
  };
  if (lookup.survey) topics.push(ANY_CHANGE);
  else add(name);
  if (from) topics.push(from.bundle);
  if (!recipe) return;
  // A loose file's name and path have one stem.
  if (!recipe.winner.entry.file) add(recipe.winner.entry.path);
  if (recipe.whole && recipe.whole !== recipe.winner) add(recipe.whole.entry.path);
  for (const { file } of recipe.patches) add(file.path);
  if (!from && stack.types.isByPath(type)) for (const other of jsonNamesAt(stack, name)) add(other);
}

/** Tells a look-up from the others of its type. No name that a game asks for begins with a NUL. */
export function keyOf({ name, from, excluded }: Lookup): string {
  if (!from) return name;
  const file = from.kind === "layer" ? `${from.supplier.id} ${from.path}` : "";
  const without = Array.from(excluded ?? [], ({ id }) => id);
  return ["", from.kind, from.bundle.id, file, without, name].join("\0");
}
