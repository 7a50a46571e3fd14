import {
  type Bundle,
  type BundleOptions,
  type BundleSource,
  checkPriority,
  DownloadCache,
  fold,
  type JobOptions,
} from "@loadout/bundle";
import { checkAmount, LoadoutError, onDemand, resolveLimits, resolveModLimits } from "@loadout/common";
import type { Loader, Resource } from "@loadout/resource";
import { EventEmitter } from "eventemitter3";
import { BOOKKEEPING_BYTES, Cache, scopeOnlyError } from "./cache/cache.ts";
import type { Cached } from "./cache/cached.ts";
import { follow } from "./cache/follow.ts";
import { describeCached } from "./cache/report.ts";
import { type ManagerEvents, Reporter, type ResourceKey } from "./events.ts";
import type { Explanation } from "./explain.ts";
import { loadLayers } from "./layers.ts";
import { loadSheetLookups } from "./load/context.ts";
import { Loads, named } from "./load/loads.ts";
import type { ConflictReport } from "./mods/conflicts.ts";
import type { ModProblem } from "./mods/problems.ts";
import type { Mod, ModRegistration, ModsOptions, ModsResult } from "./mods/register-mods.ts";
import type { CachedResource, ManagerOptions, Stats } from "./options.ts";
import { type PreloadOptions, preload } from "./preload.ts";
import { type ReadFileOptions, readFile } from "./read.ts";
import { type Loaded, OpenScope, type Scope } from "./scope.ts";
import type { Selection } from "./selection.ts";
import { ChangeQueue } from "./stack/change-queue.ts";
import { LayerTable } from "./stack/layer-table.ts";
import { answer } from "./stack/lookup.ts";
import { offersOf, winnersOf } from "./stack/offers.ts";
import { type RegisterOptions, Registry } from "./stack/registry.ts";
import { locate } from "./stack/resolve.ts";
import { RAW, type ResourceName, type TypeName } from "./types.ts";

const loadRegisterMods = onDemand(() => import("./mods/register-mods.ts"));
const loadSplitMods = onDemand(() => import("./mods/split-mods.ts"));
const loadDiagnose = onDemand(() => import("./mods/diagnose.ts"));
const loadConflicts = onDemand(() => import("./mods/conflicts.ts"));
const loadExplain = onDemand(() => import("./explain.ts"));

/** What a file's record, its path and its place in the maps were measured to take, roughly. */
const INDEX_BYTES_PER_FILE = 300;

interface Cancellable {
  readonly signal?: AbortSignal;
}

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
  readonly #queue: ChangeQueue;
  readonly #table = new LayerTable();
  readonly #registry: Registry;
  readonly #scopes = new Set<Pick<Scope, "release">>();
  readonly #downloads: DownloadCache | undefined;
  #scopeCount = 0;
  #closing: Promise<void> | undefined;

  constructor(options: ManagerOptions = {}) {
    super();
    const { budget = 256 * 2 ** 20, cache, audioContext } = options;
    const report = new Reporter(this);
    const limits = resolveLimits(options.limits);
    const modLimits = resolveModLimits(limits, options.modLimits);
    if (cache) {
      const { location = true, limit = 2 ** 30 } = typeof cache === "object" ? cache : { location: cache };
      this.#downloads = new DownloadCache(location, checkAmount("cache.limit", limit), report.warn);
    }
    this.#cache = new Cache(checkAmount("budget", budget), report);
    this.#loads = new Loads(this.#table, this.#cache, { limits, modLimits, audioContext }, report);
    this.#queue = new ChangeQueue(report.warn);
    this.#registry = new Registry(this.#table, this.#queue, {
      limits,
      modLimits,
      memory: this.#cache.memory,
      cache: this.#downloads,
      warn: report.warn,
      follow: (change) => follow(this.#loads, change),
      readersOf: (bundle) => this.#loads.readersOf(bundle),
    });
  }

  /** Adds a source, or what `openBundle` gave, to the stack. When it fails, nothing has changed. */
  register(source: BundleSource | Bundle, options: RegisterOptions = {}): Promise<Bundle> {
    return this.#registry.register(source, options);
  }

  /**
   * Orders mods by their manifests and then by name, and registers them above the base in one change.
   * Those that cannot be used are left out and reported. In Node, `mods` may be the path of a mods folder.
   */
  async registerMods(mods: string | URL | Iterable<Mod>, options: ModsOptions = {}): Promise<ModsResult> {
    // The turn is taken now, though the code that orders mods may still have to be downloaded.
    let registration: ModRegistration | undefined;
    const opening = loadRegisterMods().then(({ ModRegistration }) => {
      registration = new ModRegistration(this.#registry, options);
      return registration.open(mods);
    });
    const waitsFor = (): string => registration?.waitsFor() ?? "mods";
    await this.#registry.admit(opening, waitsFor, { ...options, replace: false, fallback: true }, (opened) =>
      registration!.arrange(opened),
    );
    return registration!.finish(this.#loads.settings, this.#loads.report.warn);
  }

  /** Opens the mods that one source holds, under `modLimits`, without registering them. Register or close each. */
  async splitMods(source: BundleSource, options: Omit<BundleOptions, "priority"> = {}): Promise<Bundle[]> {
    return (await loadSplitMods()).splitOrFail(this.#registry, source, options);
  }

  /** What the makers of the mods that are switched on probably did not mean, written for a player. */
  problems(): Promise<ModProblem[]> {
    return this.#queue.inTurn(async () => {
      const { stack } = this.#table;
      return (await loadDiagnose()).problemsOf(stack, this.#loads.settings);
    });
  }

  /** Takes a bundle out of the stack and closes it. What the game got from it stays usable. */
  unregister(name: string): Promise<void> {
    return this.#registry.unregister(name);
  }

  /** Moves a bundle in the stack. */
  async setPriority(name: string, priority: number): Promise<void> {
    return this.#registry.update(name, { priority: checkPriority(priority) });
  }

  /** Switches a bundle off or on. It stays open and keeps its name and its place. */
  setEnabled(name: string, enabled: boolean): Promise<void> {
    return this.#registry.update(name, { enabled });
  }

  /** The stack, winner first. With `all`, switched-off bundles too. */
  bundles({ all = false }: { readonly all?: boolean } = {}): Bundle[] {
    return (all ? this.#table.all() : this.#table.stack.layers).map(({ bundle }) => bundle.public);
  }

  /** Loads a resource, or gives the cached one. Eviction never breaks what this hands out. */
  get<Type extends TypeName<Defined>, Name extends string>(
    type: Type,
    name: ResourceName<Type, Name>,
    options?: Cancellable,
  ): Promise<Loaded<Type, Defined>>;
  get(type: string, name: string, options?: Cancellable): Promise<Resource> {
    const cached = this.#cache.find(type, name);
    if (!cached?.handedOut || !this.#queue.idle || options?.signal?.aborted)
      return this.#load(type, name, options?.signal);
    this.#cache.hit(cached);
    return Promise.resolve(cached.resource!);
  }

  #load(type: string, name: string, signal: AbortSignal | undefined): Promise<Resource> {
    const loads = this.#loads;
    if (loads.stack.types.find(type)?.scopeOnly) return Promise.reject(scopeOnlyError(type));
    const obtain = (): Cached => loads.obtain(named(type, name), loads.stack);
    return this.#queue.inTurn(() => loads.wait(obtain, signal, true), signal);
  }

  /** Every layer of a resource, winner first, with patches as they are and not merged. */
  getAll<Type extends TypeName<Defined>>(
    type: Type,
    name: string,
    options?: Cancellable,
  ): Promise<Loaded<Type, Defined>[]>;
  getAll(type: string, name: string, { signal }: Cancellable = {}): Promise<Resource[]> {
    return this.#queue.inTurn(async () => loadLayers(this.#loads, named(type, name), signal), signal);
  }

  /** The resource if it is in the cache. It counts as a use. */
  peek<Type extends TypeName<Defined>, Name extends string>(
    type: Type,
    name: ResourceName<Type, Name>,
  ): Loaded<Type, Defined> | undefined;
  peek(type: string, name: string): Resource | undefined {
    let cached = this.#cache.find(type, name);
    if (!cached?.handedOut) {
      cached = this.#loads.find(named(type, name));
      if (!cached) return undefined;
      this.#cache.handOut(cached);
    }
    this.#cache.hit(cached);
    return cached.resource;
  }

  /** A file by its path, as the mods make it. The bytes are the caller's own, and are not cached. */
  read(path: string, options: ReadFileOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    return this.#queue.inTurn(() => readFile(this.#loads, path, options), options.signal);
  }

  /** Whether any bundle has the resource. */
  has(type: TypeName<Defined>, name: string): boolean {
    const lookup = named(type, name);
    const { stack } = this.#table;
    if (stack.types.isByPath(lookup.type)) return answer(lookup, stack) !== undefined;
    return locate(stack, stack.types.entryTypeOf(lookup.type), name) !== undefined;
  }

  /** Whether any bundle has a file or a patch for this path. */
  hasFile(path: string): boolean {
    return this.has(RAW, path);
  }

  /** Resolves when the changes called so far have committed. If they have, it gives `undefined`. */
  ready(): Promise<void> | undefined {
    return this.#queue.idle ? undefined : this.#queue.inTurn(async () => {});
  }

  /** Every resource, or those of one type, with the bundle that wins it. */
  list(type?: TypeName<Defined>): (ResourceKey & { readonly bundle: string })[] {
    const folded = type === undefined ? undefined : fold(type);
    return winnersOf(this.#table.stack, folded).map(({ entry, supplier }) => {
      return { type: folded ?? entry.type, name: entry.name, bundle: supplier.bundle.name };
    });
  }

  /** The names of the bundles that offer a resource, winner first. */
  which(type: TypeName<Defined>, name: string): string[] {
    return [
      ...new Set(offersOf(this.#table.stack, fold(type), name).map(({ supplier }) => supplier.bundle.name)),
    ];
  }

  /** What a `get` really uses: the files, the patches and frames, and the layers that are hidden or refused. */
  async explain(type: TypeName<Defined>, name: string, { signal }: Cancellable = {}): Promise<Explanation> {
    const { explain } = await loadExplain();
    return this.#queue.inTurn(async () => explain(this.#loads, named(type, name), signal), signal);
  }

  /** Loads resources into the cache with few requests. One bad file does not stop the rest; the error lists it. */
  preload(selection: Selection = {}, options: PreloadOptions = {}): Promise<void> {
    const loads = this.#loads;
    const { signal } = options;
    return this.#queue.inTurn(
      () =>
        preload(loads, selection, options, (lookup, loadOptions) =>
          loads.wait(() => loads.obtain(lookup, loads.stack, loadOptions), signal, false),
        ),
      signal,
    );
  }

  /** Opens a scope. The inspector shows its label beside what it holds. */
  scope(label?: string): Scope<Defined> {
    return new OpenScope<Defined>(
      label ?? `scope ${++this.#scopeCount}`,
      this.#loads,
      this.#queue,
      this.#scopes,
    );
  }

  /** Adds a type, or replaces one. It gives this manager back, typed for it. */
  define<Type extends string, R extends Resource>(
    type: Type,
    loader: Loader<R>,
  ): Manager<Defined & Record<Type, R>>;
  define(type: string, loader: Loader): Manager<Defined> {
    this.#registry.define(fold(type), loader);
    // Fetched later, this code would wait behind the atlases on a slow line. A load reports a failure.
    if (loader.entriesOf === "sheet") loadSheetLookups().catch(() => {});
    return this;
  }

  /** What each bundle wins and loses, and which mods set the same key of a merged file. */
  conflicts(): Promise<ConflictReport> {
    return this.#queue.inTurn(async () =>
      (await loadConflicts()).findConflicts(this.#table.stack, this.#loads.settings),
    );
  }

  /** Puts all of a bundle that was registered by URL into the cache, for offline play. It goes on where it stopped. */
  download(name: string, options: JobOptions = {}): Promise<void> {
    return this.#queue.inTurn(async () => {
      const { bundle } = this.#registry.layerNamed(name);
      if (!this.#downloads)
        throw new LoadoutError("bad-argument", "download needs the manager's cache option.");
      await this.#downloads.download(bundle, options);
    }, options.signal);
  }

  /** How much memory is in use, and how the cache has done. Looking changes nothing. */
  stats(): Stats {
    const cache = this.#cache;
    const { used, budget, hits, misses, evictions, memory } = cache;
    let [indexes, borrowed] = [cache.count * BOOKKEEPING_BYTES, 0];
    for (const { bundle } of this.#table.all()) {
      indexes += bundle.fileCount * INDEX_BYTES_PER_FILE;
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
    return this.#cache.all().flatMap(describeCached);
  }

  /** Cancels what is under way, disposes of everything cached, and releases files and temporary storage. */
  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #close(): Promise<void> {
    this.#loads.close();
    for (const scope of this.#scopes) scope.release();
    await this.#registry.close();
    await this.#downloads?.close();
  }
}
