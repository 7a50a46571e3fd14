import {
  type Bundle,
  type BundleHost,
  type BundleOptions,
  type BundleSource,
  checkPriority,
  type FileChange,
  fold,
  insideOf,
  locationOf,
  type NestedFile,
  OpenBundle,
} from "@loadout/bundle";
import {
  closed,
  type Limits,
  LoadoutError,
  quote,
  unlessAborted,
  withEither,
  wrapError,
} from "@loadout/common";
import type { Loader } from "@loadout/resource";
import type { Change } from "./change.ts";
import type { ChangeQueue } from "./change-queue.ts";
import type { Layer } from "./layer.ts";
import type { LayerTable } from "./layer-table.ts";
import { noSuchBundle } from "./not-found.ts";
import { findTie } from "./ties.ts";

/** Options of `manager.register`. */
export interface RegisterOptions extends BundleOptions {
  /** Swap out the bundle that has this name, in one change. */
  readonly replace?: boolean;
  /** Delay no `get` and no other change, and commit on arrival. */
  readonly background?: boolean;
  /** It comes from a stranger: keep it to `modLimits`, and when a file of it is bad, warn and load the next layer. */
  readonly fallback?: boolean;
}

/** Where a bundle is to stand. What is left out stays as the bundle has it. */
export interface Placement {
  readonly bundle: OpenBundle;
  readonly priority?: number;
  readonly enabled?: boolean;
}

/** What one change does. A new bundle also takes the place of one that has its name. */
export interface Arrangement {
  readonly place: readonly Placement[];
  readonly remove?: readonly OpenBundle[];
}

/** What the registry needs of its manager. */
export interface RegistryHost extends Omit<BundleHost, "extensions"> {
  readonly modLimits: Limits;
  /** Brings what is loaded into line. It resolves when handles have followed. */
  follow(change: Change): Promise<void>;
  /** Resolves when the loads that may read from a bundle have ended. Without any, it gives `undefined`. */
  readersOf(bundle: OpenBundle): Promise<unknown> | undefined;
}

/** The bundles that any manager has registered. It is then that manager's job to close them. */
const taken = new WeakSet<OpenBundle>();

/** Opens and closes a manager's bundles, and turns each call into one change of the stack. */
export class Registry {
  readonly table: LayerTable;
  readonly #host: RegistryHost;
  readonly #queue: ChangeQueue;
  readonly #closing = new AbortController();
  /** Bundles on their way in or out, which `close` waits for. */
  readonly #inTransit = new Set<Promise<unknown>>();
  /** Bundles that the game opened. If they are not registered, they stay open. */
  readonly #lent = new WeakSet<OpenBundle>();
  #calls = 0;

  constructor(table: LayerTable, queue: ChangeQueue, host: RegistryHost) {
    this.table = table;
    this.#queue = queue;
    this.#host = host;
  }

  layerNamed(name: string): Layer {
    this.#closing.signal.throwIfAborted();
    const layer = this.table.get(name);
    if (layer) return layer;
    throw noSuchBundle(name, this.table.all());
  }

  /** Opens a source with this manager's memory, cache and limits. A bundle that is open is taken as it is. */
  async open(source: BundleSource | NestedFile | Bundle, options: RegisterOptions): Promise<OpenBundle> {
    const lent = insideOf(source);
    if (lent) return this.#borrow(lent, options);
    const { limits, modLimits, memory, cache, warn } = this.#host;
    const { extensions } = this.table.stack.types;
    const host = {
      limits: options.fallback ? modLimits : limits,
      memory,
      cache,
      warn,
      extensions,
      trustsPack: !options.fallback,
    };
    return withEither(options.signal, this.#closing.signal, (signal) =>
      OpenBundle.open(source as BundleSource | NestedFile, { ...options, signal }, host),
    );
  }

  #borrow(bundle: OpenBundle, { name, priority, integrity, watch }: BundleOptions): OpenBundle {
    if (priority !== undefined) checkPriority(priority);
    if (integrity !== undefined || watch || (name ?? bundle.name) !== bundle.name)
      throw new LoadoutError(
        "bad-argument",
        "give name, integrity and watch to openBundle, not to register.",
      );
    this.#lent.add(bundle);
    return bundle;
  }

  async register(source: BundleSource | Bundle, options: RegisterOptions): Promise<Bundle> {
    const opening = this.open(source, options).then((bundle) => [bundle]);
    const waitsFor = (): string => options.name ?? locationOf(source as BundleSource);
    const [bundle] = await this.admit(opening, waitsFor, options, ([bundle]) => {
      if (this.table.get(bundle!.name) && !options.replace) {
        const message = `a bundle named ${quote(bundle!.name)} is registered already. Pass another name, or replace.`;
        throw new LoadoutError("conflict", message);
      }
      return { place: [{ bundle: bundle!, priority: options.priority }] };
    });
    return bundle!.public;
  }

  /** In its turn, makes one change as `arrange` says, and closes the opened bundles that it leaves out. */
  admit(
    opening: Promise<readonly OpenBundle[]>,
    waitsFor: () => string,
    { signal, background, fallback = false }: RegisterOptions,
    arrange: (opened: readonly OpenBundle[]) => Arrangement,
  ): Promise<OpenBundle[]> {
    const call = this.#calls++;
    const commit = async (opened: readonly OpenBundle[]): Promise<OpenBundle[]> => {
      try {
        signal?.throwIfAborted();
        this.#closing.signal.throwIfAborted();
        const { place, remove = [] } = arrange(opened);
        const layers = place.map((it, i) => this.#layerFor(it, call + i / place.length, fallback));
        // The change has been made, so a signal only ends the wait for handles to follow it.
        await unlessAborted(this.#commit(layers, remove), signal).catch((error: unknown) => {
          if (!signal?.aborted) throw error;
        });
        return place.map(({ bundle }) => bundle);
      } finally {
        await this.closeUnused(opened);
      }
    };
    return this.#track(
      background ? opening.then(commit) : this.#queue.change(opening, commit, waitsFor, signal),
    );
  }

  /** Whether a manager has registered the bundle, now or before, and so is the one to close it. */
  hasTaken(bundle: OpenBundle): boolean {
    return taken.has(bundle);
  }

  /** Closes those of the opened bundles that were not registered, unless they are the game's. */
  async closeUnused(opened: readonly OpenBundle[]): Promise<void> {
    const unused = opened.filter((bundle) => !this.#lent.has(bundle) && !taken.has(bundle));
    await Promise.all(unused.map((bundle) => bundle.close()));
  }

  #layerFor({ bundle, ...given }: Placement, order: number, fallback: boolean): Layer {
    const { priority = bundle.priority, enabled = bundle.enabled } = given;
    const known = this.table.get(bundle.name);
    if (known?.bundle === bundle) return { ...known, priority, enabled };
    if (bundle.isClosed) throw closed(bundle.location);
    if (taken.has(bundle))
      throw new LoadoutError("bad-argument", `${bundle.name} has been registered before. Open it again.`);
    const { catalog } = bundle.contents;
    return { bundle, priority, firstPriority: priority, order, enabled, fallback, catalog, otherRoots: [] };
  }

  unregister(name: string): Promise<void> {
    return this.#queue.inTurn(async () => this.#commit([], [this.layerNamed(name).bundle]));
  }

  /** Moves a bundle, or switches it on or off. */
  update(name: string, changes: Pick<Placement, "priority"> | Pick<Placement, "enabled">): Promise<void> {
    return this.#queue.inTurn(async () => {
      const layer = this.layerNamed(name);
      const next = { ...layer, ...changes };
      if (next.priority !== layer.priority || next.enabled !== layer.enabled) await this.#commit([next]);
    });
  }

  define(type: string, loader: Loader): void {
    const { types } = this.table.stack;
    if (loader && types.find(type) === loader) return;
    const change = this.table.change([], [], types.with(type, loader));
    if (!this.#closing.signal.aborted) void this.#host.follow(change);
  }

  async #commit(layers: readonly Layer[], remove: readonly OpenBundle[] = []): Promise<void> {
    const { table } = this;
    const removed = new Set(remove);
    const moved: OpenBundle[] = [];
    const changed = layers.filter((layer) => {
      const { bundle, priority, enabled, catalog } = layer;
      const known = table.get(bundle.name);
      if (known?.bundle !== bundle) this.#take(layer);
      if (known && known.bundle !== bundle) removed.add(known.bundle);
      const isMoved = known?.bundle !== bundle || known.priority !== priority || known.enabled !== enabled;
      if (isMoved) moved.push(bundle);
      return isMoved || known.catalog !== catalog;
    });
    const change = table.change(changed, [...removed]);
    const followed = this.#host.follow(change);
    this.#warnOfTies(change, moved);
    await Promise.all([followed, ...[...removed].map(this.#retire)]);
  }

  #take({ bundle, fallback }: Layer): void {
    const host = this.#host;
    taken.add(bundle);
    bundle.moveTo(host.memory, fallback ? host.modLimits : host.limits);
    bundle.unregister = () =>
      this.#queue.inTurn(async () => (bundle.unregister ? this.#commit([], [bundle]) : undefined));
    let latest = Promise.resolve();
    bundle.archive.watch?.((changes) => {
      latest = latest
        .then(() => this.#refresh(bundle, changes))
        .catch((error: unknown) => host.warn(wrapError(error, "io", `cannot reload ${bundle.name}`)));
    });
  }

  /** Closes a removed bundle: at once, or when the loads that began before its removal have ended. */
  readonly #retire = (bundle: OpenBundle): Promise<void> | undefined => {
    bundle.unregister = undefined;
    const readers = this.#host.readersOf(bundle);
    const closing = Promise.resolve(readers).then(() => {
      this.table.index.remove(bundle);
      return bundle.close();
    });
    const tracked = this.#track(closing);
    return readers ? void tracked.catch(this.#host.warn) : tracked;
  };

  #warnOfTies({ after }: Change, moved: readonly OpenBundle[]): void {
    const isMoved = new Set(moved);
    const tied = after.layers.filter(
      ({ bundle, priority }, i, all) =>
        isMoved.has(bundle) && (all[i - 1]?.priority === priority || all[i + 1]?.priority === priority),
    );
    for (const layer of tied) {
      const tie = findTie(after, layer);
      if (tie) this.#host.warn(tie);
    }
  }

  /** Follows a watched folder. The reloads are not awaited, so that a slow one holds up no later save. */
  async #refresh(bundle: OpenBundle, changes: readonly FileChange[]): Promise<void> {
    const rewritten = bundle.noteChanges(changes);
    const contents = rewritten ? undefined : await bundle.reread();
    const layer = this.table.get(bundle.name);
    if (layer?.bundle !== bundle) return;
    if (contents) {
      bundle.contents = contents;
      return void this.#commit([
        { ...layer, catalog: contents.catalog, otherRoots: [], pathRoots: undefined },
      ]);
    }
    for (const { path, stored } of rewritten!) layer.catalog.files.put(path, stored);
    void this.#host.follow(
      this.table.rewrite(
        layer,
        rewritten!.map(({ path }) => fold(path)),
      ),
    );
  }

  #track<T>(work: Promise<T>): Promise<T> {
    this.#inTransit.add(work);
    return work.finally(() => this.#inTransit.delete(work));
  }

  async close(): Promise<void> {
    this.#closing.abort(closed("the manager"));
    const bundles = this.table.all().map(({ bundle }) => bundle);
    this.table.change([], bundles);
    await Promise.all(bundles.map(this.#retire));
    await Promise.allSettled(this.#inTransit);
  }
}
