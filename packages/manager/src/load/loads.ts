import { fold, type OpenBundle } from "@loadout/bundle";
import { Admission, closed, type Limits, LoadoutError, unlessAborted } from "@loadout/common";
import type { Loader, Resource } from "@loadout/resource";
import type { Cache } from "../cache/cache.ts";
import { Cached, followersOf, lookupsOf } from "../cache/cached.ts";
import type { Reporter } from "../events.ts";
import type { LayerTable } from "../stack/layer-table.ts";
import { addTopics, agree, answer, keyOf, type Lookup, type Topic } from "../stack/lookup.ts";
import type { Recipe } from "../stack/recipe.ts";
import type { Stack } from "../stack/stack.ts";
import { Load, type LoadOptions } from "./load.ts";

export interface LoadSettings {
  readonly limits: Limits;
  readonly modLimits: Limits;
  readonly audioContext: unknown;
}

/** The look-up for what a game asks for. */
export function named(type: string, name: string): Lookup {
  if (typeof type === "string" && typeof name === "string") return { type: fold(type), name };
  throw new LoadoutError(
    "bad-argument",
    'a type and a name must be strings, as in get("sound", "footstep").',
  );
}

/** Bounds the files that are being read. More decodes at once keep a page's main thread busy for too long. */
export const newAdmission = (): Admission => new Admission(16, 16 * 2 ** 20);

/** Finds the resource for each request: in the cache, in a load under way for the same stack, or in a new load. */
export class Loads {
  readonly cache: Cache;
  readonly settings: LoadSettings;
  readonly report: Reporter;
  readonly admission = newAdmission();
  closed = false;
  readonly #table: LayerTable;
  readonly #underWay = new Map<string, Load>();
  #privateLoads = 0;

  constructor(table: LayerTable, cache: Cache, settings: LoadSettings, report: Reporter) {
    this.#table = table;
    this.cache = cache;
    this.settings = settings;
    this.report = report;
  }

  /** The committed stack. */
  get stack(): Stack {
    return this.#table.stack;
  }

  underWay(): Load[] {
    return [...this.#underWay.values()];
  }

  /** The cached resource of a look-up, in any spelling. */
  find(lookup: Lookup): Cached | undefined {
    const cached = this.cache.find(lookup.type, lookup.name);
    const spelled = !cached && answer(lookup, this.stack)?.winner.entry.name;
    return spelled ? this.cache.find(lookup.type, spelled) : cached;
  }

  /** Gives the record of what `stack` answers, loaded or loading. The caller has to hold it at once. */
  obtain(asked: Lookup, stack: Stack, options?: LoadOptions): Cached {
    if (this.closed) throw closed("the manager");
    const loader = stack.types.loaderOf(asked.type);
    const recipe = answer(asked, stack);
    // Every spelling of a name shares the record of the bundle's own.
    const name = recipe?.winner.entry.name ?? asked.name;
    const lookup = name === asked.name ? asked : { ...asked, name };
    const key = keyOf(lookup);
    const parts = options?.privateParts;
    const id = `${parts ? `private ${parts.id}` : stack.id}\0${lookup.type}\0${key}`;
    const cached = this.cache.find(lookup.type, key);
    const shared = cached && this.#isSameIn(stack, cached, true) ? cached : this.#underWay.get(id)?.cached;
    if (shared) {
      if (!parts) this.cache.hit(shared);
      return shared;
    }
    if (!parts) this.cache.misses++;
    return this.#start(id, lookup, loader, stack, recipe, options);
  }

  /** Starts a load that nobody shares and that is never cached. The caller has to hold its record at once. */
  startPrivate(lookup: Lookup, loader: Loader, stack: Stack, options?: LoadOptions): Cached {
    if (this.closed) throw closed("the manager");
    return this.#start(`${this.#privateLoads++}`, lookup, loader, stack, answer(lookup, stack), {
      ...options,
      isPrivate: true,
    });
  }

  #start(
    id: string,
    lookup: Lookup,
    loader: Loader,
    stack: Stack,
    recipe: Recipe | undefined,
    options?: LoadOptions,
  ): Cached {
    const cached = new Cached(lookup, loader);
    const load = new Load(this, id, cached, stack, options);
    cached.load = load;
    this.#underWay.set(id, load);
    this.cache.beginWork();
    void load.run(lookup, recipe);
    return cached;
  }

  #isSameIn(other: Stack, cached: Cached, deep: boolean): boolean {
    return (
      other === this.stack || lookupsOf(cached, deep).every((lookup) => agree(lookup, other, this.stack))
    );
  }

  /** Holds a record while its caller waits for it. With `handOut`, the caller keeps the resource. */
  async wait(obtain: () => Cached, signal: AbortSignal | undefined, handOut: boolean): Promise<Resource> {
    const { cache } = this;
    const cached = obtain();
    cache.hold(cached);
    cache.beginWork();
    try {
      const resource = cached.load ? await unlessAborted(cached.load.done, signal) : cached.resource!;
      if (this.closed) throw closed("the manager");
      if (handOut) cache.handOut(cached);
      return resource;
    } finally {
      cache.release(cached);
      cache.endWork();
    }
  }

  /** Forgets a load that has ended or was cancelled. */
  remove(load: Load): void {
    load.cached.load = undefined;
    this.#underWay.delete(load.id);
    this.cache.endWork();
  }

  /** Gives the cache the result of a load. Later requests get it only if no change has overtaken it. */
  publish({ cached, stack }: Load, resource: Resource | undefined, recipe: Recipe | undefined): void {
    const dependencies = cached.trail ? [...cached.trail.dependencies] : undefined;
    // Only a handle needs to know when a failure may have been mended.
    const isCurrent =
      (resource || followersOf(cached).length > 0) &&
      (dependencies?.every((it) => it.isCurrent) ?? true) &&
      this.#isSameIn(stack, cached, false);
    const topics: Topic[] = [];
    if (isCurrent && !cached.trail) addTopics(topics, cached.lookup, stack, recipe);
    else if (isCurrent) for (const lookup of lookupsOf(cached, false)) addTopics(topics, lookup, stack);
    this.cache.store(cached, resource, isCurrent ? topics : undefined);
  }

  /** Resolves when the loads that may read from a bundle have ended. Without any, it gives `undefined`. */
  readersOf(bundle: OpenBundle): Promise<unknown> | undefined {
    const readers = this.underWay().filter(({ stack }) => stack.layerOf(bundle));
    if (readers.length === 0) return undefined;
    // Those may have started loads of their own, which others now share.
    return Promise.allSettled(readers.map(({ done }) => done)).then(() => this.readersOf(bundle));
  }

  close(): void {
    this.closed = true;
    for (const load of this.underWay()) load.cancel(closed("the manager"));
    this.cache.close();
  }
}
