import { BundleMemory } from "@loadout/bundle";
import { LoadoutError, quote, wrapError } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Reporter } from "../events.ts";
import { keyOf, type Topic } from "../stack/lookup.ts";
import { type Cached, type Follower, followersOf, withDependants, withDependencies } from "./cached.ts";
import { TopicIndex } from "./topic-index.ts";
import { UseOrder } from "./use-order.ts";

/** At most what the cache keeps for each resource, beside the resource itself. */
export const BOOKKEEPING_BYTES = 400;
const LEAST_ROOM_FOR_BOOKKEEPING = 4 * 2 ** 20;

export function scopeOnlyError(type: string): LoadoutError {
  const message = `a ${type} has to be freed explicitly, so only a scope can have one. Use scope.hold.`;
  return new LoadoutError("bad-argument", message);
}

const isInScope = (cached: Cached): boolean =>
  withDependants(cached).some((it) => followersOf(it).length > 0);

/** Owns the lifetime of every resource: what holds it, when it is evicted, and whether it is disposed of. */
export class Cache {
  readonly budget: number;
  readonly memory: BundleMemory;
  readonly topics = new TopicIndex();
  hits = 0;
  misses = 0;
  evictions = 0;
  /** The records that it keeps. */
  count = 0;
  readonly #mostRecords: number;
  readonly #report: Reporter;
  readonly #order = new UseOrder();
  /** What a request can find, by type and key. It is two maps deep, so that a look-up joins no strings. */
  readonly #listed = new Map<string, Map<string, Cached>>();
  /** Outdated, failed or loaded twice. Those who hold one keep it, and it goes with its last hold. */
  readonly #unlisted = new Set<Cached>();
  /** Too large to keep, so nothing is evicted for them unless a scope holds them. */
  readonly #oversized = new Set<Cached>();
  /** The data of resources that were handed out and that the platform keeps, such as a page's fonts. */
  readonly #lingering = new Set<unknown>();
  /** Loading or oversized, and let go. The sweep ends each, unless something has taken it up by then. */
  readonly #abandoned: Cached[] = [];
  /** Loads, waiting callers and changes under way. They hold resources for a moment only. */
  #busy = 0;
  #resourceBytes = 0;
  #sweepDue = false;
  #warned = false;

  constructor(budget: number, report: Reporter) {
    this.budget = budget;
    this.memory = new BundleMemory(budget, () => this.#sweepSoon());
    this.#mostRecords = Math.max(budget / 4, LEAST_ROOM_FOR_BOOKKEEPING) / BOOKKEEPING_BYTES;
    this.#report = report;
  }

  get used(): number {
    return this.#resourceBytes + this.memory.unpacked + this.memory.blockBytes;
  }

  find(type: string, key: string): Cached | undefined {
    return this.#listed.get(type)?.get(key);
  }

  all(): Cached[] {
    return [...[...this.#listed.values()].flatMap((keyed) => [...keyed.values()]), ...this.#unlisted];
  }

  /** Counts a request that found its resource loaded or loading. */
  hit(cached: Cached): void {
    this.hits++;
    this.#order.touch(cached);
  }

  beginWork(): void {
    this.#busy++;
  }

  endWork(): void {
    if (--this.#busy === 0) this.#sweepSoon();
  }

  /** A handle or a dependant gives itself as `holder`, and holds a resource at most once. */
  hold(cached: Cached, holder?: Cached | Follower): void {
    if (holder) {
      cached.holders ??= new Set();
      if (cached.holders.has(holder)) return;
      cached.holders.add(holder);
    }
    if (cached.holds++ === 0) this.#order.remove(cached);
  }

  release(cached: Cached, holder?: Cached | Follower): void {
    if (this.#letGo(cached, holder)) this.#drop(cached);
  }

  /** Takes one hold away. Gives `true` if the record is now to be dropped. */
  #letGo(cached: Cached, holder: Cached | Follower | undefined, evictedAt = -1): boolean {
    if (holder && !cached.holders?.delete(holder)) return false;
    if (cached.holders?.size === 0) cached.holders = undefined;
    if (--cached.holds > 0) return false;
    this.#sweepSoon();
    const isOversized = this.#oversized.has(cached);
    if (this.#unlisted.has(cached) || (isOversized && cached.handedOut)) return true;
    if (cached.load || isOversized) this.#abandoned.push(cached);
    else if (!cached.resource) return false;
    // The eviction of a dependant is no use of its dependency.
    else if (cached.lastUse <= evictedAt) this.#order.addOldest(cached);
    else this.#order.addNewest(cached);
    return false;
  }

  /** Takes in a load that has ended, with no resource if it failed. `topics` come if it is still current. */
  store(cached: Cached, resource: Resource | undefined, topics: readonly Topic[] | undefined): void {
    const { type, trail } = cached;
    this.hold(cached);
    cached.resource = resource;
    this.count++;
    this.#resourceBytes += cached.size;
    if (topics) this.topics.add(cached, topics);
    const keyed = this.#listed.get(type) ?? this.#listed.set(type, new Map()).get(type)!;
    const key = keyOf(cached.lookup);
    if (resource && topics && !trail?.isProvisional && !keyed.has(key)) keyed.set(key, cached);
    else this.#unlisted.add(cached);
    if (this.#isOversized(cached)) this.#oversized.add(cached);
    this.#order.touch(cached);
    this.#evict();
    if (resource && topics && !cached.part) this.#report.resource("load", cached);
    this.release(cached);
  }

  #isOversized(cached: Cached): boolean {
    const room = this.budget - this.memory.unpacked;
    const { trail, size } = cached;
    if (!trail) return size > room;
    trail.footprint = size;
    for (const dependency of trail.dependencies) {
      if (this.#oversized.has(dependency)) return true;
      trail.footprint += dependency.trail?.footprint ?? dependency.size;
    }
    // That sum counts a shared dependency more than once. The exact one costs a walk.
    if (trail.footprint > room)
      trail.footprint = withDependencies(cached).reduce((sum, it) => sum + it.size, 0);
    return trail.footprint > room;
  }

  /** Notes that the game has the resource, and so all that it depends on. */
  handOut(cached: Cached): void {
    if (cached.handedOut) return;
    const parts = withDependencies(cached);
    const scopeOnly = parts.find(({ loader }) => loader.scopeOnly);
    if (scopeOnly) throw scopeOnlyError(scopeOnly.type);
    for (const part of parts) {
      part.handedOut = true;
      if (!part.loader.lingers || this.#lingering.has(part.resource!.data)) continue;
      this.#lingering.add(part.resource!.data);
      this.hold(part);
    }
  }

  /** Takes a resource that a change has outdated out of use. Those who hold it keep it. */
  outdate(cached: Cached): void {
    this.#unlist(cached);
    this.#unlisted.add(cached);
  }

  #unlist(cached: Cached): void {
    this.topics.remove(cached);
    if (!this.#unlisted.delete(cached)) this.#listed.get(cached.type)?.delete(keyOf(cached.lookup));
  }

  /** Waits for the end of the tick, in which a new scene may take over what the old one released. */
  #sweepSoon(): void {
    if (this.#sweepDue) return;
    this.#sweepDue = true;
    void Promise.resolve().then(this.#sweep);
  }

  readonly #sweep = (): void => {
    const { memory, budget } = this;
    this.#sweepDue = false;
    for (let cached = this.#abandoned.pop(); cached; cached = this.#abandoned.pop()) {
      if (cached.holds > 0) continue;
      if (this.#oversized.has(cached)) this.#evictOne(cached);
      else
        cached.load?.cancel(new LoadoutError("aborted", `nobody waits for ${quote(cached.name)} any more.`));
    }
    if (this.#busy === 0) memory.trimBlocks(memory.blockShare);
    this.#evict();
    if (this.#busy > 0) return;
    memory.trimBlocks(Math.max(0, budget - this.#resourceBytes - memory.unpacked));
    const hasWarned = this.#warned;
    this.#warned = this.used > budget;
    if (hasWarned || !this.#warned) return;
    const message = `${this.used} bytes are held, over the budget of ${budget}. Release a scope, or raise the budget.`;
    this.#report.warn(new LoadoutError("over-budget", message));
  };

  #evict(): void {
    const { memory } = this;
    // Blocks beyond their share go when the loads end, so no resource makes way for them.
    let room = this.budget - memory.unpacked - Math.min(memory.blockBytes, memory.blockShare);
    if (this.#resourceBytes > room && this.#order.oldest)
      for (const cached of this.#oversized) if (!isInScope(cached)) room += cached.size;
    while (this.#order.oldest && (this.#resourceBytes > room || this.count > this.#mostRecords))
      this.#evictOne(this.#order.oldest);
  }

  #evictOne(cached: Cached): void {
    this.#drop(cached);
    if (cached.part) return;
    this.evictions++;
    this.#report.resource("evict", cached);
  }

  /** Forgets a record, and then each of its dependencies that nothing else keeps. */
  #drop(first: Cached): void {
    const dropped = [first];
    for (const cached of dropped) {
      this.#forget(cached, !cached.handedOut);
      for (const dependency of cached.trail?.dependencies ?? [])
        if (this.#letGo(dependency, cached, cached.lastUse)) dropped.push(dependency);
    }
  }

  #forget(cached: Cached, dispose: boolean): void {
    const { resource } = cached;
    this.#unlist(cached);
    this.#order.remove(cached);
    this.#oversized.delete(cached);
    this.count--;
    this.#resourceBytes -= cached.size;
    cached.resource = undefined;
    if (resource && dispose) this.dispose(cached, resource);
  }

  dispose({ loader, type, name }: Cached, resource: Resource): void {
    try {
      loader.dispose?.(resource);
    } catch (error) {
      this.#report.warn(wrapError(error, "bad-resource", `cannot dispose of ${type} ${quote(name)}`));
    }
  }

  /** Disposes of everything, dependants first. No load may be under way. */
  close(): void {
    const all = this.all();
    // That is quicker than to take each record out.
    this.topics.clear();
    this.#listed.clear();
    for (const cached of all.filter(({ holders }) => holders))
      for (const follower of followersOf(cached)) cached.holders!.delete(follower);
    const free = all.filter(({ holders }) => !holders?.size);
    for (const cached of free) {
      this.#forget(cached, true);
      for (const dependency of cached.trail?.dependencies ?? [])
        if (dependency.holders!.delete(cached) && dependency.holders!.size === 0) free.push(dependency);
    }
    this.#lingering.clear();
  }
}
