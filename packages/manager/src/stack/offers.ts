import { fold } from "@loadout/bundle";
import { cleanPath } from "@loadout/common";
import { asEntry } from "./recipe.ts";
import { filesAt, type Located, locateAll, winners } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** Every file that offers a resource of a folded type, winner first, whether its names are entries or paths. */
export function offersOf(stack: Stack, type: string, name: string): Located[] {
  if (!stack.types.isByPath(type)) return locateAll(stack, stack.types.entryTypeOf(type), name);
  const path = cleanPath(name);
  return path ? filesAt(stack, path).map((found) => asEntry(type, path, found)) : [];
}

/** The winner of every name of a folded type or, without a type, of every entry. */
export function winnersOf(stack: Stack, type: string | undefined): Located[] {
  if (type === undefined) return winners(stack);
  if (!stack.types.isByPath(type)) return winners(stack, stack.types.entryTypeOf(type));
  const files = stack.layers.flatMap(({ catalog }) => catalog.files.all());
  const paths = new Map(files.map(({ path }) => [fold(path), path]));
  return [...paths.values()].flatMap((path) => offersOf(stack, type, path)[0] ?? []);
}
