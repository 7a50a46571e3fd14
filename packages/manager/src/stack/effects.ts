import { type Entry, fold, isMerge, stemOf } from "@loadout/bundle";
import { LoadoutError, quote } from "@loadout/common";
import type { Layer } from "./layer.ts";
import { isSame, locate, locateAll } from "./resolve.ts";
import type { Stack, StackChange } from "./stack.ts";

/** The entries of any layer whose own file has this folded path. */
export function entriesAt(stack: Stack, path: string): Entry[] {
  return stack.holders(stemOf(path)).flatMap(({ catalog }) => catalog.entriesAt(path));
}

/** The entries that a layer declares or, as a loose pack, may supply the file of. */
function entriesTouchedBy(stack: Stack, { catalog }: Layer): Entry[] {
  return catalog.loose
    ? [...catalog.files.foldedPaths()].flatMap((path) => entriesAt(stack, path))
    : catalog.entries();
}

/** The entries whose winner a change brought, took away or replaced. Some may come twice. */
export function changedEntries({ before, after, layers }: StackChange): Entry[] {
  return layers
    .flatMap((layer) => entriesTouchedBy(after.layers.includes(layer) ? after : before, layer))
    .filter(({ type, name }) => {
      const winner = locate(after, type, name);
      if (!isSame(locate(before, type, name), winner)) return true;
      if (!winner || !isMerge(winner.entry)) return false;
      const [old, current] = [locateAll(before, type, name), locateAll(after, type, name)];
      return old.length !== current.length || old.some((located, i) => !isSame(located, current[i]));
    });
}

/** A warning for each bundle that has the priority of `layer` and also one of its resources. */
export function findTies(stack: Stack, layer: Layer): LoadoutError[] {
  const tied = new Set(stack.layers.filter((other) => other !== layer && other.priority === layer.priority));
  const warnings: LoadoutError[] = [];
  const check = (other: Layer, what: string): void => {
    const [first, second] = other.order < layer.order ? [other, layer] : [layer, other];
    const message =
      `${first.bundle.name} and ${second.bundle.name} both have ${what} at priority ${layer.priority}, and ` +
      `${first.bundle.name} wins because it was registered first. Register a mod with Priority.User.`;
    if (tied.delete(other)) warnings.push(new LoadoutError("conflict", message));
  };
  if (tied.size === 0) return warnings;
  for (const { type, name } of layer.catalog.entries()) {
    const folded = fold(name);
    for (const other of stack.holders(stemOf(folded))) {
      if (tied.has(other) && other.catalog.find(type, name, folded)) check(other, `${type} ${quote(name)}`);
    }
  }
  for (const path of layer.catalog.files.foldedPaths()) {
    for (const other of stack.holders(stemOf(path))) {
      const byPath = tied.has(other) && other.catalog.loose !== layer.catalog.loose;
      if (byPath && other.catalog.files.has(path)) check(other, quote(path));
    }
  }
  return warnings;
}
