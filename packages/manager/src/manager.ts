import { type Bundle, type BundleSource, fold, type JobOptions, openCache } from "@loadout/bundle";
import { checkAmount, closed, LoadoutError, resolveLimits } from "@loadout/common";
import type { Loader, Resource } from "@loadout/resource";
import { EventEmitter } from "eventemitter3";
import { Cache, scopeOnlyError } from "./cache/cache.ts";
import { Follower } from "./cache/follower.ts";
import { Loads } from "./cache/loads.ts";
import type { Slot } from "./cache/slot.ts";
import { type ManagerEvents, Reporter, type ResourceKey } from "./events.ts";
import { loadLayers } from "./layers.ts";
import type { ConflictReport } from "./mods/conflicts.ts";
import type { Mod, ModsOptions, ModsResult, OpenedMods } from "./mods/register-mods.ts";
import type { CachedResource, ManagerOptions, Stats } from "./options.ts";
import { type PreloadOptions, preload, type Selection } from "./preload.ts";
import { type Loaded, OpenScope, type Scope } from "./scope.ts";
import { ChangeQueue } from "./stack/change-queue.ts";
import { type RegisterOptions, Registry } from "./stack/registry.ts";
import { locate, locateAll, winners } from "./stack/resolve.ts";
import { Stack } from "./stack/stack.ts";
import { type ResourceName, type TypeName, Types } from "./types.ts";

/** What a file's record, its path and its place in the maps were measured to take, roughly. */
const INDEX_BYTES_PER_FILE = 300;
/** The same for the bookkeeping of one cached resource. */
const BYTES_PER_SLOT = 1100;

/**
 * Gives each resource from the bundle of the highest priority, inside a memory budget.
 *
 * @example
 * const manager = new Manager();
 * await manager.register("base.tgz");
 * await manager.register("quiet-steps.zip", { priority: Priority.User });
 * (await manager.get("sound", "footstep")).play();
 */
export class Manager<out Defined = object> extends EventEmitter<ManagerEvents> {
  readonly #cache: Cache;
  readonly #loads: Loads;
  readonly #queue = new ChangeQueue();
  readonly #types = new Types();
  readonly #follower: Follower;
  readonly #registry: Registry;
  readonly #scopes = new Set<OpenScope>();
  readonly #downloads: ReturnType<typeof openCache> | undefined;
  #scopeCount = 0;
  #closing: Promise<void> | undefined;

  constructor({ budget = 256 * 2 ** 20, cache, audioContext, limits: givenLimits }: ManagerOptions = {}) {
    super();
    const report = new Reporter(this);
    const limits = resolveLimits(givenLimits);
    this.#cache = new Cache(checkAmount("budget", budget), report);
    this.#loads = new Loads(this.#cache, this.#types, { limits, audioContext }, report);
    this.#follower = new Follower(this.#loads);
    if (cache) {
      const { location = true, limit = 2 ** 30 } = typeof cache === "object" ? cache : { location: cache };
      this.#downloads = openCache(location, checkAmount("cache.limit", limit), report.warn);
    }
    const { memory } = this.#cache;
    const host = {
      limits,
      memory,
      cache: this.#downloads,
      extensions: this.#types.extensions,
      warn: report.warn,
    };
    this.#registry = new Registry(this.#loads.stack, host, this.#queue, (commit) =>
      this.#follower.apply(commit),
    );
  }

  /** Adds a bundle to the stack. When it fails, nothing has changed. */
  register(source: BundleSource, options: RegisterOptions = {}): Promise<Bundle> {
    return this.#registry.register(source, options);
  }

  /**
   * Orders mods by their manifests and then by name, and registers them above the base in one change.
   * Those that cannot be used are left out and reported. In Node, `mods` may be the path of a mods folder.
   */
  async registerMods(mods: string | URL | Iterable<Mod>, options: ModsOptions = {}): Promise<ModsResult> {
    // The turn is taken now, though the code that orders mods may still have to be downloaded.
    let found!: OpenedMods;
    const opening = import("./mods/register-mods.ts").then(async ({ openMods }) => {
      found = await openMods(this.#registry, mods, options);
      return found.opened;
    });
    const loaded = await this.#registry.admit(opening, { ...options, fallback: true }, () => found.choose());
    return { loaded, skipped: found.skipped };
  }

  /** Takes a bundle out of the stack and closes it. What the game got from it stays usable. */
  unregister(name: string): Promise<void> {
    return this.#registry.unregister(name);
  }

  /** Moves a bundle in the stack. */
  setPriority(name: string, priority: number): Promise<void> {
    return this.#registry.setPriority(name, priority);
  }

  /** Switches a bundle off or on. It stays open and keeps its name and its place. */
  setEnabled(name: string, enabled: boolean): Promise<void> {
    return this.#registry.setEnabled(name, enabled);
  }

  /** The stack, winner first. With `all`, switched-off bundles too. */
  bundles({ all = false }: { readonly all?: boolean } = {}): Bundle[] {
    return this.#registry.placements.map(({ bundle }) => bundle).filter(({ enabled }) => all || enabled);
  }

  /** Loads a resource, or gives the cached one. Eviction never breaks what this hands out. */
  get<Type extends TypeName<Defined>, Name extends string>(
    type: Type,
    name: ResourceName<Type, Name>,
    options?: { readonly signal?: AbortSignal },
  ): Promise<Loaded<Type, Defined>>;
  get(type: string, name: string, options?: { readonly signal?: AbortSignal }): Promise<Resource> {
    const slot = this.#cache.table.get(type, name);
    if (!slot?.escaped || !this.#queue.idle || options?.signal?.aborted)
      return this.#load(type, name, options?.signal);
    this.#cache.hits++;
    this.#cache.order.touch(slot);
    return slot.result.promise;
  }

  #load(type: string, name: string, signal: AbortSignal | undefined): Promise<Resource> {
    if (this.#types.isScopeOnly(type)) return Promise.reject(scopeOnlyError({ type }));
    return this.#queue.inTurn(() => this.#loads.wait(this.#loads.named(type, name), signal, true), signal);
  }

  /** Every layer of a resource, winner first, with patches as they are and not merged. */
  getAll<Type extends TypeName<Defined>>(
    type: Type,
    name: string,
    options?: { readonly signal?: AbortSignal },
  ): Promise<Loaded<Type, Defined>[]>;
  getAll(
    type: string,
    name: string,
    { signal }: { readonly signal?: AbortSignal } = {},
  ): Promise<Resource[]> {
    return this.#queue.inTurn(() => loadLayers(this.#loads, type, name, signal), signal);
  }

  /** The resource if it is in the cache. It counts as a use. */
  peek<Type extends TypeName<Defined>, Name extends string>(
    type: Type,
    name: ResourceName<Type, Name>,
  ): Loaded<Type, Defined> | undefined;
  peek(type: string, name: string): Resource | undefined {
    const cache = this.#cache;
    let slot = cache.table.get(type, name);
    if (!slot?.escaped) {
      slot = this.#loads.find(type, name);
      if (!slot?.resource) return undefined;
      cache.escape(slot);
    }
    cache.hits++;
    cache.order.touch(slot);
    return slot.resource;
  }

  /** Whether any bundle has the resource. */
  has(type: TypeName<Defined>, name: string): boolean {
    return locate(this.#loads.stack, this.#types.entryTypeOf(fold(type)), name) !== undefined;
  }

  /** Every resource, or those of one type, with the bundle that wins it. */
  list(type?: TypeName<Defined>): (ResourceKey & { readonly bundle: string })[] {
    const folded = type === undefined ? undefined : fold(type);
    return winners(this.#loads.stack, folded && this.#types.entryTypeOf(folded)).map(
      ({ entry, supplier }) => {
        return { type: folded ?? entry.type, name: entry.name, bundle: supplier.bundle.name };
      },
    );
  }

  /** The names of the bundles that offer a resource, winner first. */
  which(type: TypeName<Defined>, name: string): string[] {
    const layers = locateAll(this.#loads.stack, this.#types.entryTypeOf(fold(type)), name);
    return [...new Set(layers.map(({ supplier }) => supplier.bundle.name))];
  }

  /** Loads resources into the cache with few requests. One bad file does not stop the rest; the error lists it. */
  preload(selection: Selection = {}, options: PreloadOptions = {}): Promise<void> {
    const loads = this.#loads;
    const { signal } = options;
    return this.#queue.inTurn(
      () =>
        preload(loads, selection, options, (type, name, hint) =>
          loads.wait(loads.named(type, name, hint), signal, false),
        ),
      signal,
    );
  }

  /** Opens a scope. The inspector shows its label beside what it holds. */
  scope(label?: string): Scope<Defined> {
    return new OpenScope(
      label ?? `scope ${++this.#scopeCount}`,
      this.#loads,
      this.#queue,
      this.#scopes,
    ) as never;
  }

  /** Adds a type, or replaces one. It gives this manager back, typed for it. */
  define<Type extends string, R extends Resource>(
    type: Type,
    loader: Loader<R>,
  ): Manager<Defined & Record<Type, R>> {
    const folded = fold(type);
    if (this.#types.names().includes(folded) && this.#types.loaderOf(folded) === loader) return this as never;
    this.#types.define(folded, loader);
    this.#registry.noteType(folded);
    return this as never;
  }

  /** What each bundle wins and loses, and which mods set the same key of a merged file. */
  conflicts(): Promise<ConflictReport> {
    return this.#queue.inTurn(async () =>
      (await import("./mods/conflicts.ts")).findConflicts(this.#loads.stack),
    );
  }

  /** Puts all of a bundle that was registered by URL into the cache, for offline play. It goes on where it stopped. */
  download(name: string, options: JobOptions = {}): Promise<void> {
    return this.#queue.inTurn(async () => {
      const { archive } = this.#registry.placementOf(name).bundle;
      if (!this.#downloads)
        throw new LoadoutError("bad-argument", "download needs the manager's cache option.");
      await archive.download?.(options);
    }, options.signal);
  }

  /** How much memory is in use, and how the cache has done. */
  stats(): Stats {
    const cache = this.#cache;
    cache.sweep();
    const { used, budget, hits, misses, evictions, memory } = cache;
    let [indexes, borrowed] = [cache.slots.size * BYTES_PER_SLOT, 0];
    for (const { bundle } of this.#registry.placements) {
      indexes += bundle.archive.files.length * INDEX_BYTES_PER_FILE;
      borrowed += bundle.archive.source?.borrowedBytes ?? 0;
    }
    return {
      used,
      budget,
      hits,
      misses,
      evictions,
      archives: memory.unpacked + memory.blockBytes,
      indexes,
      borrowed,
    };
  }

  /** The resources in memory, with their sizes and holders. Looking counts as no use. */
  cached(): CachedResource[] {
    const sizeOf = (slot: Slot): number =>
      [...(slot.dependencies ?? [])].reduce((sum, part) => sum + (part.named ? 0 : sizeOf(part)), slot.size);
    return [...this.#cache.slots].flatMap((slot) => {
      if (!slot.resource || !slot.named) return [];
      const scopes = [...(slot.holders ?? [])].map(({ label }) => label);
      const dependants = [...(slot.dependants ?? [])].map(({ type, name }) => `${type} ${name}`);
      const holders = [...new Set([...scopes, ...dependants])];
      return [
        { type: slot.type, name: slot.name, bundle: slot.resource.bundle, size: sizeOf(slot), holders },
      ];
    });
  }

  /** Cancels what is under way, disposes of everything cached, and releases files and temporary storage. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    this.#loads.closed = true;
    this.#loads.stack = new Stack();
    this.#cache.close(closed("the manager"));
    for (const scope of this.#scopes) scope.release();
    await Promise.all([this.#registry.close(), this.#follower.close()]);
    await (await this.#downloads)?.store.close();
  }
}
