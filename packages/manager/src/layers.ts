import { fold } from "@loadout/bundle";
import { LoadoutError } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import { mayPass } from "./cache/faults.ts";
import type { Loads } from "./cache/loads.ts";
import { layerQuery } from "./cache/queries.ts";
import { locateAll } from "./stack/resolve.ts";

/** Loads every layer of a resource, winner first. A bad one from a `fallback` bundle is left out. */
export async function loadLayers(
  loads: Loads,
  givenType: string,
  name: string,
  signal?: AbortSignal,
): Promise<Resource[]> {
  const type = fold(givenType);
  loads.types.loaderOf(type);
  const layers = locateAll(loads.stack, loads.types.entryTypeOf(type), name).map(async (located) => {
    const { entry, owner, supplier } = located;
    const key = `layer\0${owner.order}\0${supplier.order}\0${entry.name}`;
    try {
      return [await loads.wait(loads.part(type, entry.name, key, layerQuery(located)), signal, true)];
    } catch (error) {
      if (!supplier.fallback || !(error instanceof LoadoutError) || mayPass(error)) throw error;
      loads.report.warn(error);
      return [];
    }
  });
  return (await Promise.all(layers)).flat();
}
