import type { CachedResource } from "../options.ts";
import { Cached } from "./cached.ts";

/** A resource's bytes, with those of its parts that have no name of their own. */
function sizeWithParts(cached: Cached): number {
  const parts = new Set([cached]);
  for (const { trail } of parts) for (const it of trail?.dependencies ?? []) if (it.part) parts.add(it);
  return [...parts].reduce((sum, { size }) => sum + size, 0);
}

/** What `manager.cached` says of a record, if games know it by name. */
export function describeCached(cached: Cached): CachedResource[] {
  const { type, name, resource, part } = cached;
  if (!resource || part) return [];
  // The inspector asks for all of a large cache within one frame, and most records are this plain.
  if (!cached.holders && !cached.trail)
    return [{ type, name, bundle: resource.bundle, size: cached.size, holders: [] }];
  const holders = Array.from(cached.holders ?? [], (it) =>
    it instanceof Cached ? `${it.type} ${it.name}` : it.label,
  );
  return [
    { type, name, bundle: resource.bundle, size: sizeWithParts(cached), holders: [...new Set(holders)] },
  ];
}
