import { fold, NO_PARAMS, type OpenBundle } from "@loadout/bundle";
import { type Excluded, findFile, type Located, locate } from "../stack/resolve.ts";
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
  const stored = found?.file.stored;
  return (stack) => query(stack, [])?.file.stored === stored;
}

export function nameQuery(type: string, name: string): Query {
  return (stack, excluded) => locate(stack, type, name, excluded);
}

/** One layer of a resource as its file has it: a patch is not merged, and no other layer stands in. */
export function layerQuery({ entry: { type, name }, ...layers }: Located): Query {
  const bundles = [layers.owner.bundle, layers.supplier.bundle];
  return (stack, excluded) => {
    const [owner, supplier] = bundles.map((bundle) => stack.layerOf(bundle));
    const entry = excluded.length === 0 && owner?.catalog.find(type, name, fold(name));
    const file = entry && supplier?.catalog.files.get(entry.path);
    if (!owner || !supplier || !entry || !file) return undefined;
    const params = entry.params.filter((word) => word.toLowerCase() !== "merge");
    return { entry: { ...entry, params }, owner, supplier, file };
  };
}
