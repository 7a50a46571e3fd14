import { LoadoutError, unlessAborted, withEither } from "@loadout/common";
import type { Resource, ResourceTypes } from "@loadout/resource";
import type { Loads } from "./cache/loads.ts";
import type { LoadHint } from "./cache/slot.ts";
import { type Handle, type HandleOwner, HeldResource, type HoldOptions } from "./handle.ts";
import { holdCached, type PreloadOptions, preload, type Selection } from "./preload.ts";
import type { ChangeQueue } from "./stack/change-queue.ts";
import type { ResourceName, TypeName } from "./types.ts";

/** The resource class of a type, for a manager with these types of its own. */
export type Loaded<Type extends string, Defined> = (Defined & ResourceTypes & Record<string, Resource>)[Type];

// Libraries older than `using` lack the symbol. Compilers that lower `using` look for this one.
declare global {
  interface SymbolConstructor {
    readonly dispose: unique symbol;
  }
}

/**
 * Holds the resources of a level or a scene, so that none of them is evicted.
 *
 * @example
 * using level = manager.scope();
 * const tiles = await level.hold("sheet", "tiles");
 */
export interface Scope<out Defined = object> {
  /** Loads a resource and keeps it until the scope is released. */
  hold<Type extends TypeName<Defined>, Name extends string>(
    type: Type,
    name: ResourceName<Type, Name>,
    options?: HoldOptions<Loaded<Type, Defined>>,
  ): Promise<Handle<Loaded<Type, Defined>>>;
  /** Like `manager.preload`, and holds what it loads. */
  preload(selection?: Selection, options?: PreloadOptions): Promise<void>;
  /** Lets go of everything, and cancels the loads that nobody else waits for. */
  release(): void;
  [Symbol.dispose](): void;
}

export class OpenScope implements HandleOwner {
  readonly label: string;
  readonly loads: Loads;
  readonly handles = new Set<HeldResource>();
  readonly #queue: ChangeQueue;
  readonly #open: Set<OpenScope>;
  readonly #ending = new AbortController();

  constructor(label: string, loads: Loads, queue: ChangeQueue, open: Set<OpenScope>) {
    this.label = label;
    this.loads = loads;
    this.#queue = queue;
    this.#open = open;
  }

  hold(type: string, name: string, { signal, onChange }: HoldOptions = {}): Promise<Handle> {
    return this.#inTurn([{ type, name }], signal, (either) =>
      this.#take(type, name, either, undefined, onChange),
    );
  }

  /** While it waits for its turn, what an earlier scene has just released must not be evicted. */
  async #inTurn<T>(
    selection: Selection,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const release = this.#queue.idle ? undefined : holdCached(this.loads, selection);
    try {
      return await withEither(signal, this.#ending.signal, (either) =>
        this.#queue.inTurn(() => work(either), either),
      );
    } finally {
      release?.();
    }
  }

  async #take(
    type: string,
    name: string,
    signal: AbortSignal,
    hint: LoadHint | undefined,
    onChange?: HoldOptions["onChange"],
  ): Promise<Handle> {
    signal.throwIfAborted();
    this.#open.add(this);
    const handle = new HeldResource(this, type, name, onChange);
    try {
      await unlessAborted(handle.load(hint), signal);
      return handle;
    } catch (error) {
      handle.release();
      throw error;
    }
  }

  preload(selection: Selection = {}, options: PreloadOptions = {}): Promise<void> {
    return this.#inTurn(selection, options.signal, (signal) =>
      preload(this.loads, selection, { ...options, signal }, (type, name, hint) =>
        this.#take(type, name, signal, hint),
      ),
    );
  }

  release(): void {
    this.#ending.abort(new LoadoutError("closed", `${this.label} has been released.`));
    for (const handle of this.handles) handle.release();
    this.#open.delete(this);
  }

  [Symbol.dispose ?? Symbol.for("Symbol.dispose")](): void {
    this.release();
  }
}
