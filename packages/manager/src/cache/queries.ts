import { NO_PARAMS, type OpenBundle } from "@loadout/bundle";
import { type Excluded, findFile, type Located, locate, locateAll } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import type { Query } from "./slot.ts";

// Queries and checks outlive their load, so they are made where they can keep nothing else alive.

export function fileQuery(bundle: OpenBundle, type: string, path: string, hidden: Excluded): Query {
  const entry = { type, name: path, path, params: NO_PARAMS };
  return (stack, excluded) => {
    const owner = stack.layerOf(bundle);
    const supplied = owner && findFile(stack, owner, path, [...hidden, ...excluded]);
    return supplied && { ...supplied, entry, owner };
  };
}

export function belowQuery(bundle: OpenBundle, type: string, name: string): Query {
  return (stack, excluded) => {
    const above = stack.layerOf(bundle);
    return above && locate(stack, type, name, excluded, above);
  };
}

export function sameFile(query: Query, found: Located | undefined): (stack: Stack) => boolean {
  return (stack) => query(stack, [])?.file.stored === found?.file.stored;
}

export function nameQuery(type: string, name: string): Query {
  return (stack, excluded) => locate(stack, type, name, excluded);
}

/** One layer of a resource as its file has it: a patch is not merged, and no other layer stands in. */
export function layerQuery({ entry, owner, supplier }: Located): Query {
  return (stack, excluded) => {
    const isIt = (it: Located): boolean =>
      it.owner.bundle === owner.bundle && it.supplier.bundle === supplier.bundle;
    const found = excluded.length === 0 ? locateAll(stack, entry.type, entry.name).find(isIt) : undefined;
    const params = found?.entry.params.filter((word) => word.toLowerCase() !== "merge");
    return found && params && { ...found, entry: { ...found.entry, params } };
  };
}
