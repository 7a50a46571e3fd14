import { LoadoutError, unlessAborted, withEither } from "@loadout/common";
import type { Resource, ResourceTypes } from "@loadout/resource";
import { type Handle, Hold, type HoldOptions, type HoldOwner, PublicHandle } from "./handle.ts";
import type { LoadOptions } from "./load/load.ts";
import type { Loads } from "./load/loads.ts";
import { holdCached, type PreloadOptions, preload } from "./preload.ts";
import type { Selection } from "./selection.ts";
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

export class OpenScope<Defined> implements Scope<Defined> {
  readonly #owner: HoldOwner;
  readonly #queue: ChangeQueue;
  /** The manager's list of the scopes that hold something. */
  readonly #active: Set<Pick<Scope, "release">>;
  readonly #ending = new AbortController();
  declare [Symbol.dispose]: () => void;

  static {
    Object.defineProperty(OpenScope.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
      value: OpenScope.prototype.release,
    });
  }

  constructor(label: string, loads: Loads, queue: ChangeQueue, active: Set<Pick<Scope, "release">>) {
    this.#owner = { label, loads, holds: new Set() };
    this.#queue = queue;
    this.#active = active;
  }

  hold<Type extends TypeName<Defined>, Name extends string>(
    type: Type,
    name: ResourceName<Type, Name>,
    options?: HoldOptions<Loaded<Type, Defined>>,
  ): Promise<Handle<Loaded<Type, Defined>>>;
  hold(type: string, name: string, { signal, onChange }: HoldOptions = {}): Promise<Handle> {
    return this.#inTurn([{ type, name }], signal, async (either) => {
      return new PublicHandle(await this.#take(type, name, either, undefined, onChange));
    });
  }

  preload(selection: Selection = {}, options: PreloadOptions = {}): Promise<void> {
    return this.#inTurn(selection, options.signal, (signal) =>
      preload(this.#owner.loads, selection, { ...options, signal }, ({ type, name }, loadOptions) =>
        this.#take(type, name, signal, loadOptions),
      ),
    );
  }

  /** While it waits for its turn, what an earlier scene has just released must not be evicted. */
  async #inTurn<T>(
    selection: Selection,
    signal: AbortSignal | undefined,
    work: (signal: AbortSignal) => Promise<T>,
  ): Promise<T> {
    const release = this.#queue.idle ? undefined : holdCached(this.#owner.loads, selection);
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
    options: LoadOptions | undefined,
    onChange?: HoldOptions["onChange"],
  ): Promise<Hold> {
    signal.throwIfAborted();
    this.#active.add(this);
    const hold = new Hold(this.#owner, type, name, onChange);
    try {
      await unlessAborted(hold.load(options), signal);
      return hold;
    } catch (error) {
      hold.release();
      throw error;
    }
  }

  release(): void {
    const { label, holds } = this.#owner;
    this.#ending.abort(new LoadoutError("closed", `${label} has been released.`));
    for (const hold of holds) hold.release();
    this.#active.delete(this);
  }
}
