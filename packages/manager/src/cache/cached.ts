import type { LoadoutError } from "@loadout/common";
import type { Loader, Resource } from "@loadout/resource";
import type { Load } from "../load/load.ts";
import type { FrameOffer } from "../sheets/frame-offers.ts";
import type { Lookup, Topic } from "../stack/lookup.ts";

/** A handle, as the cache sees it. */
export interface Follower {
  /** The label of its scope. */
  readonly label: string;
  /** What it shows now. */
  readonly shown: Cached | undefined;
  /** Moves on to the current winner, and resolves when it shows that or has given up. */
  follow(): Promise<void>;
}

/** What a load asked for beyond its own file. Most loads have none. */
export class Trail {
  /** Every look-up, misses too, and those of tries that failed. */
  readonly lookups: Lookup[] = [];
  /** The look-ups whose files the resource is made from, if they are more than its own. The entry's is first. */
  used: Lookup[] = [];
  /** The resources that it holds. */
  readonly dependencies = new Set<Cached>();
  /** Dependencies that failed, or that only a failed try asked for. Their look-ups count as its own. */
  readonly released: Cached[] = [];
  /** Why files were left out. Each error names its bundle and path. */
  refusals: LoadoutError[] = [];
  /** The pictures that were offered for frames of a sheet. */
  frames: FrameOffer[] | undefined;
  /** What the loader warned of. */
  warnings: LoadoutError[] = [];
  /** A disk failed while it was made, and may answer next time, so no later request gets this result. */
  isProvisional = false;
  /** At least the bytes of the resource and all that it depends on. */
  footprint = 0;
}

/**
 * A resource, what holds it, and what was looked up to make it. The record exists from the start of the
 * load, so that callers hold it while they wait. A failed one lasts for as long as a handle waits for better.
 */
export class Cached {
  readonly type: string;
  readonly name: string;
  readonly loader: Loader;
  /** For a part or a layer of another resource, which has no name of its own: how it is looked up. */
  readonly part: Lookup | undefined;
  load: Load | undefined = undefined;
  resource: Resource | undefined = undefined;
  trail: Trail | undefined = undefined;
  /** Its topics beyond its name's. It is set for as long as its look-ups have the answers that it was made from. */
  topics: Topic | readonly Topic[] | undefined = undefined;
  /** Waiting callers, handles, dependants and playing audio. */
  holds = 0;
  /** The handles and dependants among them. */
  holders: Set<Cached | Follower> | undefined = undefined;
  /** Set once `get` or `peek` has handed it out. From then on only `close` may dispose of it. */
  handedOut = false;
  /** Its neighbours in the order of use, while nothing holds it. */
  older: Cached | undefined = undefined;
  newer: Cached | undefined = undefined;
  lastUse = 0;

  constructor(lookup: Lookup, loader: Loader) {
    this.type = lookup.type;
    this.name = lookup.name;
    this.loader = loader;
    this.part = lookup.from && lookup;
  }

  get lookup(): Lookup {
    return this.part ?? this;
  }

  /** Whether it is what the current stack gives. */
  get isCurrent(): boolean {
    return this.topics !== undefined;
  }

  get size(): number {
    return this.resource?.size ?? 0;
  }
}

/** A record and all that can be reached from it, each once. It uses no recursion: chains can be long. */
function reach(start: Cached, next: (cached: Cached) => Iterable<Cached>): Cached[] {
  const all = new Set([start]);
  for (const member of all) for (const other of next(member)) all.add(other);
  return [...all];
}

export function withDependencies(cached: Cached): Cached[] {
  return cached.trail ? reach(cached, ({ trail }) => trail?.dependencies ?? []) : [cached];
}

export function withDependants(cached: Cached): Cached[] {
  return reach(cached, ({ holders }) => [...(holders ?? [])].filter((it) => it instanceof Cached));
}

export function followersOf({ holders }: Cached): Follower[] {
  return [...(holders ?? [])].filter((it): it is Follower => !(it instanceof Cached));
}

/** The look-ups that a resource was made from. Those of the dependencies that it holds come only with `deep`. */
export function lookupsOf(start: Cached, deep: boolean): Lookup[] {
  if (!start.trail) return [start.lookup];
  const parts = reach(start, (cached) => {
    const { released = [], dependencies = [] } = cached.trail ?? {};
    return deep || cached !== start ? [...released, ...dependencies] : released;
  });
  return parts.flatMap(({ lookup, trail }) => [lookup, ...(trail?.lookups ?? [])]);
}
