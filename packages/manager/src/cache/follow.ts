import type { ResourceKey } from "../events.ts";
import type { Loads } from "../load/loads.ts";
import { type Change, changedEntries, eachOnce, topicsOf } from "../stack/change.ts";
import { agree } from "../stack/lookup.ts";
import type { Cache } from "./cache.ts";
import { Cached, type Follower, followersOf, lookupsOf } from "./cached.ts";

/** The resources for which a look-up has another answer now, and all that depend on them. */
function findOutdated(cache: Cache, change: Change): Set<Cached> {
  const { before, after } = change;
  const outdated = new Set<Cached>();
  for (const cached of cache.topics.concernedBy(topicsOf(change, cache.topics.size)))
    if (!lookupsOf(cached, false).every((lookup) => agree(lookup, before, after))) outdated.add(cached);
  for (const { holders } of outdated)
    for (const holder of holders ?? [])
      if (holder instanceof Cached && holder.isCurrent) outdated.add(holder);
  return outdated;
}

/** Brings what is loaded into line with a change. It waits for the handles that this change moves, and no others. */
export async function follow(loads: Loads, change: Change): Promise<void> {
  const { cache, report } = loads;
  const { before, after } = change;
  const outdated = findOutdated(cache, change);
  const followers = new Set<Follower>([...outdated].flatMap(followersOf));
  for (const { cached, stack } of loads.underWay()) {
    const waiting = followersOf(cached);
    if (waiting.length === 0 || lookupsOf(cached, true).every((lookup) => agree(lookup, stack, after)))
      continue;
    for (const follower of waiting) followers.add(follower);
  }
  const changed: ResourceKey[] = [...outdated].filter(({ part }) => !part);
  if (report.wantsChanges()) for (const entry of changedEntries(change)) changed.push(entry);

  // Nothing is disposed of before `change` has fired. A handle may still show what an earlier change outdated.
  const replaced = [...outdated, ...[...followers].flatMap(({ shown }) => shown ?? [])];
  for (const cached of replaced) cache.hold(cached);
  for (const cached of outdated) cache.outdate(cached);
  cache.beginWork();
  await Promise.all([...followers].map((follower) => follower.follow()));
  if (!loads.closed && (before.types === after.types || after.layers.length > 0)) {
    for (const key of eachOnce(changed)) report.resource("change", key);
    report.stack();
  }
  for (const cached of replaced) cache.release(cached);
  cache.endWork();
}
