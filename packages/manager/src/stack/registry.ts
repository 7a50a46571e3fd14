import {
  type BundleHost,
  type BundleOptions,
  type BundleSource,
  checkPriority,
  type Entry,
  type FileChange,
  fold,
  OpenBundle,
  stemOf,
} from "@loadout/bundle";
import { closed, didYouMean, LoadoutError, quote, withEither, wrapError } from "@loadout/common";
import type { ChangeQueue } from "./change-queue.ts";
import { changedEntries, entriesAt, findTies } from "./effects.ts";
import { byRank, type Placement } from "./layer.ts";
import { locateAll } from "./resolve.ts";
import type { Stack } from "./stack.ts";

/** Options of `manager.register`. */
export interface RegisterOptions extends BundleOptions {
  /** Swap out the bundle that has this name, in one change. */
  readonly replace?: boolean;
  /** Delay no `get` and no other change, and commit on arrival. */
  readonly background?: boolean;
  /** When one of its files cannot be decoded, warn and load the next layer. */
  readonly fallback?: boolean;
}

/** A committed change, as the loaded resources need to know it. */
export interface Commit {
  readonly before: Stack;
  readonly after: Stack;
  /** Stems and bundles: whatever looked at one of them may now be out of date. */
  readonly touched: Iterable<string | OpenBundle> | "everything";
  /** Bundles to close once nothing reads from them. */
  readonly retired: readonly OpenBundle[];
  /** A type that has a new loader. */
  readonly redefined?: string | undefined;
  changedEntries(): readonly Entry[];
}

/** Keeps the registered bundles, and turns each call into one commit. */
export class Registry {
  readonly #host: BundleHost;
  readonly #queue: ChangeQueue;
  readonly #apply: (commit: Commit) => Promise<void>;
  readonly #placements = new Map<string, Placement>();
  readonly #closing = new AbortController();
  /** Registrations under way, which `close` waits for. */
  readonly #arriving = new Set<Promise<unknown>>();
  #stack: Stack;
  #calls = 0;

  constructor(stack: Stack, host: BundleHost, queue: ChangeQueue, apply: (commit: Commit) => Promise<void>) {
    this.#stack = stack;
    this.#host = host;
    this.#queue = queue;
    this.#apply = apply;
  }

  /** Switched-off bundles too, winner first. */
  get placements(): Placement[] {
    return [...this.#placements.values()].sort(byRank);
  }

  placementOf(name: string): Placement {
    this.#closing.signal.throwIfAborted();
    const placement = this.#placements.get(fold(name));
    if (placement) return placement;
    const hint = didYouMean(
      name,
      this.placements.map(({ bundle }) => bundle.name),
    );
    throw new LoadoutError("not-found", `no bundle named ${quote(name)} is registered.${hint}`);
  }

  open(source: BundleSource, options: BundleOptions): Promise<OpenBundle> {
    return withEither(options.signal, this.#closing.signal, (signal) =>
      OpenBundle.open(source, { ...options, signal }, this.#host),
    );
  }

  async register(source: BundleSource, options: RegisterOptions): Promise<OpenBundle> {
    const opening = this.open(source, options).then((bundle) => [bundle]);
    const [bundle] = await this.admit(opening, options, ([bundle]) => {
      if (this.#placements.has(fold(bundle!.name)) && !options.replace) {
        const message = `a bundle named ${quote(bundle!.name)} is registered already. Pass another name, or replace.`;
        throw new LoadoutError("conflict", message);
      }
      return [bundle!];
    });
    return bundle!;
  }

  /** In its turn, registers in one change what `choose` takes of the opened bundles, and closes the rest. */
  admit(
    opening: Promise<OpenBundle[]>,
    { signal, background, fallback = false }: RegisterOptions,
    choose: (opened: readonly OpenBundle[]) => OpenBundle[],
  ): Promise<OpenBundle[]> {
    const order = this.#calls++;
    const commit = async (opened: readonly OpenBundle[]): Promise<OpenBundle[]> => {
      let chosen: OpenBundle[] = [];
      try {
        signal?.throwIfAborted();
        this.#closing.signal.throwIfAborted();
        chosen = choose(opened);
        const placed = chosen.map((bundle, i) => {
          return { bundle, priority: bundle.priority, order: order + i / chosen.length, fallback };
        });
        const replaced = chosen.flatMap(({ name }) => this.#placements.get(fold(name))?.bundle ?? []);
        const applied = this.#commit(placed, replaced);
        for (const bundle of chosen) this.#watch(bundle);
        this.#arriving.delete(arrival);
        await applied;
        return chosen;
      } finally {
        const taken = new Set(chosen);
        await Promise.all(opened.map((bundle) => taken.has(bundle) || bundle.close()));
      }
    };
    const arrival = background ? opening.then(commit) : this.#queue.change(opening, commit, signal);
    this.#arriving.add(arrival);
    return arrival.finally(() => this.#arriving.delete(arrival));
  }

  unregister(name: string): Promise<void> {
    return this.#queue.inTurn(async () => this.#commit([], [this.placementOf(name).bundle]));
  }

  async setPriority(name: string, priority: number): Promise<void> {
    checkPriority(priority);
    return this.#queue.inTurn(async () => {
      const placement = this.placementOf(name);
      if (placement.priority !== priority) await this.#commit([{ ...placement, priority }]);
    });
  }

  setEnabled(name: string, enabled: boolean): Promise<void> {
    return this.#queue.inTurn(async () => {
      const placement = this.placementOf(name);
      if (placement.bundle.enabled === enabled) return;
      placement.bundle.enabled = enabled;
      await this.#commit([placement]);
    });
  }

  /** A type's extensions decide what loose files are, and so also how a wrapped pack reads. */
  noteType(type: string): void {
    if (this.#stack.layers.length === 0 || this.#closing.signal.aborted) return;
    const wrapped = this.#stack.layers.filter(({ readings }) => readings.length > 1);
    void this.#commit(
      wrapped.map(({ bundle }) => this.placementOf(bundle.name)),
      [],
      type,
    );
  }

  /** Places bundles, anew if they are placed already, and retires others. */
  #commit(
    placed: readonly Placement[],
    retired: readonly OpenBundle[] = [],
    redefined?: string,
  ): Promise<void> {
    const moved = placed.filter(
      (placement) =>
        this.#placements.get(fold(placement.bundle.name)) !== placement ||
        !this.#stack.layerOf(placement.bundle),
    );
    for (const bundle of retired) this.#placements.delete(fold(bundle.name));
    for (const placement of placed) {
      this.#placements.set(fold(placement.bundle.name), placement);
      placement.bundle.priority = placement.priority;
    }
    const bundles = [...retired, ...placed.map(({ bundle }) => bundle)];
    const change = this.#stack.change(
      bundles,
      placed.filter(({ bundle }) => bundle.enabled),
    );
    const { before, after } = change;
    this.#stack = after;
    for (const layer of change.layers) layer.bundle.catalog = layer.catalog;
    const touched =
      before.layers.length === 0 || redefined !== undefined
        ? "everything"
        : [...change.stems, ...change.layers.map(({ bundle }) => bundle)];
    const applied = this.#apply({
      before,
      after,
      touched,
      retired,
      redefined,
      changedEntries: () => changedEntries(change),
    });
    const arrived = new Set(moved.map(({ bundle }) => bundle));
    for (const layer of after.layers) {
      if (arrived.has(layer.bundle)) for (const tie of findTies(after, layer)) this.#host.warn(tie);
    }
    return applied;
  }

  #watch(bundle: OpenBundle): void {
    let latest = Promise.resolve();
    bundle.archive.watch?.((changes) => {
      latest = latest
        .then(() => this.#refresh(bundle, changes))
        .catch((error: unknown) => this.#host.warn(wrapError(error, "io", `cannot reload ${bundle.name}`)));
    });
  }

  /** Follows a watched folder. A file that was only rewritten costs the same in a bundle of any size. */
  async #refresh(bundle: OpenBundle, changes: readonly FileChange[]): Promise<void> {
    const rewritten = bundle.noteChanges(changes);
    const contents = rewritten ? undefined : await bundle.reread();
    const placement = this.#placements.get(fold(bundle.name));
    if (placement?.bundle !== bundle) return;
    // The reloads are not awaited, so that a slow one holds up no later save.
    if (contents) {
      bundle.contents = contents;
      bundle.catalog = contents.catalog;
      return void this.#commit([placement]);
    }
    const stack = this.#stack;
    for (const { path, stored } of rewritten!) bundle.catalog.files.put(path, stored);
    const paths = rewritten!.map(({ path }) => fold(path));
    const wins = ({ type, name }: Entry): boolean =>
      locateAll(stack, type, name)[0]?.supplier.bundle === bundle;
    const changedEntries = (): Entry[] => paths.flatMap((path) => entriesAt(stack, path)).filter(wins);
    void this.#apply({
      before: stack,
      after: stack,
      touched: paths.map(stemOf),
      retired: [],
      changedEntries,
    });
  }

  async close(): Promise<void> {
    this.#closing.abort(closed("the manager"));
    const bundles = this.placements.map(({ bundle }) => bundle);
    this.#placements.clear();
    await Promise.allSettled(this.#arriving);
    await Promise.all(bundles.map((bundle) => bundle.close()));
  }
}
