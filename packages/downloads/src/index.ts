import type { LoadoutError } from "@loadout/common";
import type { ContentCache } from "./content-cache.ts";

export type { ContentCache };

/** Loads the cache's code, which a game without one never downloads. */
export async function openCache(
  location: string | true,
  limit: number,
  warn: (warning: LoadoutError) => void,
): Promise<ContentCache> {
  return new (await import("./content-cache.ts")).ContentCache(location, limit, warn);
}
