import { LoadoutError } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import { isTransient } from "./load/fallback.ts";
import type { Loads } from "./load/loads.ts";
import type { Lookup } from "./stack/lookup.ts";
import { offersOf } from "./stack/offers.ts";

/** Loads every layer of a resource, winner first. A bad one from a `fallback` bundle is left out. */
export async function loadLayers(
  loads: Loads,
  { type, name }: Lookup,
  signal?: AbortSignal,
): Promise<Resource[]> {
  const { stack } = loads;
  stack.types.loaderOf(type);
  const layers = offersOf(stack, type, name).map(async ({ entry, owner, supplier, file }) => {
    const from = { kind: "layer", bundle: owner.bundle, supplier: supplier.bundle, path: file.path } as const;
    try {
      return [await loads.wait(() => loads.obtain({ type, name: entry.name, from }, stack), signal, true)];
    } catch (error) {
      if (!supplier.fallback || !(error instanceof LoadoutError) || isTransient(error)) throw error;
      loads.report.warn(error);
      return [];
    }
  });
  return (await Promise.all(layers)).flat();
}
