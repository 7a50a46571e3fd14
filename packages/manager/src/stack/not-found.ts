import { didYouMean, LoadoutError, quote } from "@loadout/common";
import type { Types } from "../types.ts";
import { locate } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** A game may probe for many names, so they are gathered once for each stack. */
const gathered = new WeakMap<Stack, Map<string, string[]>>();

function namesOf(stack: Stack, type: string): string[] {
  if (!gathered.has(stack)) {
    const names = new Map<string, string[]>();
    for (const { catalog } of stack.layers) {
      for (const entry of catalog.entries()) {
        if (!names.get(entry.type)?.push(entry.name)) names.set(entry.type, [entry.name]);
      }
    }
    gathered.set(stack, names);
  }
  return gathered.get(stack)!.get(type) ?? [];
}

export function notFound(
  stack: Stack,
  types: Types,
  askedType: string,
  name: string,
  quiet = false,
): LoadoutError {
  const type = types.entryTypeOf(askedType);
  const bundles = stack.layers.map(({ bundle }) => bundle.name).reverse();
  const missing = `no ${type} named ${quote(name)}`;
  if (bundles.length === 0) return new LoadoutError("not-found", `${missing}. Register a bundle first.`);
  const some =
    bundles.length > 6
      ? `any of ${bundles.length} bundles`
      : bundles.join(", ").replace(/, ([^,]*)$/, " or $1");
  const other = types.names().find((candidate) => locate(stack, candidate, name));
  const hints =
    (quiet ? "" : didYouMean(name, namesOf(stack, type))) + (other ? ` The name has the type ${other}.` : "");
  return new LoadoutError("not-found", `${missing} in ${some}.${hints}`);
}
