import type { Entry } from "@loadout/bundle";
import { stemOf } from "@loadout/bundle";
import type { Layer } from "./layer.ts";
import { ANY_CHANGE, agree, type Topic } from "./lookup.ts";
import { entriesAt, targetsOf } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** The step from one stack to the next. */
export interface Change {
  readonly before: Stack;
  readonly after: Stack;
  /** The layers that went or came. */
  readonly layers: readonly Layer[];
  /** The folded paths that were rewritten in a watched folder. */
  readonly paths: readonly string[];
}

/** What a change touches, or `undefined` where listing that costs more than checking `watched` topics. */
export function topicsOf({ before, after, layers, paths }: Change, watched: number): Topic[] | undefined {
  const files = layers.reduce((sum, { bundle }) => sum + bundle.fileCount, 0);
  if (before.types !== after.types || files > watched) return undefined;
  const topics: Topic[] = [ANY_CHANGE, ...paths.map(stemOf)];
  for (const { bundle, catalog } of layers) {
    topics.push(bundle);
    catalog.forEachStem((stem) => topics.push(stem));
  }
  return topics;
}

/** The entries whose winner or patches a change brought, took away or replaced. Some may come twice. */
export function changedEntries({ before, after, layers, paths }: Change): Entry[] {
  const present = new Set(after.layers);
  const entriesFor = (stack: Stack, folded: Iterable<string>): Entry[] =>
    [...folded].flatMap((path) => targetsOf(stack, path)).flatMap((path) => entriesAt(stack, path));
  const touched = layers.flatMap((layer) => {
    const { catalog } = layer;
    const stack = present.has(layer) ? after : before;
    // A pack that is alone in its stack replaces nothing.
    return catalog.loose && stack.layers.length > 1
      ? entriesFor(stack, catalog.files.foldedPaths())
      : catalog.entries();
  });
  return [...touched, ...entriesFor(after, paths)].filter((entry) => !agree(entry, before, after));
}
