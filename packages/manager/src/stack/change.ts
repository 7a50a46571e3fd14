import { type Entry, fold, stemOf } from "@loadout/bundle";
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
  for (const { bundle, catalog, pathRoots } of layers) {
    topics.push(bundle);
    for (const root of pathRoots ?? [catalog]) root.forEachStem((stem) => topics.push(stem));
  }
  return topics;
}

/** The entries whose winner or patches a change brought, took away or replaced. */
export function changedEntries({ before, after, layers, paths }: Change): Entry[] {
  const present = new Set(after.layers);
  // Each path and each entry is looked at once, since a look passes every one of the mods that share it.
  const [pathsBefore, pathsAfter] = [new Set<string>(), new Set(paths)];
  const listed = layers.flatMap((layer) => {
    const { catalog } = layer;
    const [stack, folded] = present.has(layer) ? [after, pathsAfter] : [before, pathsBefore];
    // A pack that is alone in its stack replaces nothing.
    if (!catalog.loose || stack.layers.length < 2) return catalog.entries();
    for (const path of catalog.files.foldedPaths()) folded.add(path);
    return [];
  });
  const entriesFor = (stack: Stack, folded: Set<string>): Entry[] =>
    [...folded].flatMap((path) => targetsOf(stack, path)).flatMap((path) => entriesAt(stack, path));
  const touched = [...listed, ...entriesFor(before, pathsBefore), ...entriesFor(after, pathsAfter)];
  return eachOnce(touched).filter((entry) => !agree(entry, before, after));
}

/** Drops all but one of the items that name the same resource. */
export function eachOnce<Key extends Pick<Entry, "type" | "name">>(keys: readonly Key[]): Key[] {
  return [...new Map(keys.map((key) => [`${key.type}\0${fold(key.name)}`, key])).values()];
}
