import { didYouMean, LoadoutError, quote } from "@loadout/common";
import type { Layer } from "./layer.ts";
import { locate } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** Each suggestion searches all names, so a game that probes for many gets them for its first misses only. */
const MOST_COMPARISONS = 1_000_000;
const FEWEST_SUGGESTIONS = 10;

const searches = new WeakMap<Stack, Map<string, { names: string[]; count: number }>>();

function suggest(stack: Stack, type: string, name: string): string {
  const byType = searches.get(stack) ?? searches.set(stack, new Map()).get(stack)!;
  if (!byType.has(type)) {
    const names = stack.layers.flatMap(({ catalog }) =>
      stack.types.isByPath(type)
        ? catalog.files.all().map(({ path }) => path)
        : catalog.entries().flatMap((entry) => (entry.type === type ? entry.name : [])),
    );
    byType.set(type, { names, count: 0 });
  }
  const search = byType.get(type)!;
  const isSpent =
    ++search.count > FEWEST_SUGGESTIONS && search.count * search.names.length > MOST_COMPARISONS;
  return isSpent ? "" : didYouMean(name, search.names);
}

export function noSuchBundle(name: string, layers: readonly Layer[]): LoadoutError {
  const names = layers.map(({ bundle }) => bundle.name);
  return new LoadoutError(
    "not-found",
    `no bundle named ${quote(name)} is registered.${didYouMean(name, names)}`,
  );
}

export function notFound(stack: Stack, askedType: string, name: string): LoadoutError {
  const { types, layers } = stack;
  const type = types.entryTypeOf(askedType);
  const missing = `no ${type || "file"} named ${quote(name)}`;
  if (layers.length === 0) return new LoadoutError("not-found", `${missing}. Register a bundle first.`);
  const names = (): string[] => layers.map(({ bundle }) => bundle.name).reverse();
  const some =
    layers.length > 6
      ? `any of ${layers.length} bundles`
      : names()
          .join(", ")
          .replace(/, ([^,]*)$/, " or $1");
  const other = types.names().find((candidate) => locate(stack, candidate, name));
  const hints = suggest(stack, type, name) + (other ? ` The name has the type ${other}.` : "");
  return new LoadoutError("not-found", `${missing} in ${some}.${hints}`);
}
