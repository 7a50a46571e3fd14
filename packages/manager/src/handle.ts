import { type Deferred, deferred, LoadoutError, quote } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Cached, Follower } from "./cache/cached.ts";
import { withConsequence } from "./load/fallback.ts";
import type { LoadOptions } from "./load/load.ts";
import { type Loads, named } from "./load/loads.ts";

/** Keeps a resource loaded, and follows its overrides. */
export interface Handle<R extends Resource = Resource> {
  readonly type: string;
  readonly name: string;
  /** The winner as of now. It throws after `release`. */
  readonly current: R;
  /** Lets go of this one resource before its scope does. */
  release(): void;
}

/** Options of `scope.hold`. */
export interface HoldOptions<R extends Resource = Resource> {
  readonly signal?: AbortSignal;
  /** Called as `current` changes, before the previous resource is disposed of. */
  onChange?(current: R, previous: R): void;
}

/** What a hold needs of its scope. */
export interface HoldOwner {
  readonly label: string;
  readonly loads: Loads;
  readonly holds: Set<Hold>;
}

/** The inside of a handle. */
export class Hold implements Follower {
  readonly type: string;
  readonly name: string;
  shown: Cached | undefined;
  resource: Resource | undefined = undefined;
  /** The winner: `shown`, one that loads, or one that failed and waits for the next change. */
  #target: Cached | undefined;
  #arrival: Deferred<void> | undefined;
  readonly #owner: HoldOwner;
  readonly #onChange: HoldOptions["onChange"];

  constructor(owner: HoldOwner, type: string, name: string, onChange: HoldOptions["onChange"]) {
    this.type = type;
    this.name = name;
    this.#owner = owner;
    this.#onChange = onChange;
    owner.holds.add(this);
  }

  get label(): string {
    return this.#owner.label;
  }

  /** Resolves once it shows the winner, however many changes come between. */
  load(options?: LoadOptions): Promise<void> {
    const { loads } = this.#owner;
    const previous = this.#target;
    const target = loads.obtain(named(this.type, this.name), loads.stack, options);
    this.#target = target;
    loads.cache.hold(target, this);
    if (previous !== this.shown && previous !== target) this.#letGo(previous);
    this.#arrival ??= deferred();
    const arrive = (error?: LoadoutError): void => {
      if (this.#target !== target || !this.#arrival || loads.closed) return;
      // A load can turn out, as it ends, to have been overtaken by a change.
      if (!target.isCurrent) void this.load();
      else if (error) this.#fail(error);
      else this.#show(target);
    };
    (target.load?.done ?? Promise.resolve()).then(() => arrive(), arrive);
    return this.#arrival.promise;
  }

  async follow(): Promise<void> {
    const arrival = this.load();
    // A first load is for its caller to wait for.
    if (this.shown) await arrival;
  }

  #show(cached: Cached): void {
    const [previous, replaced] = [this.resource, this.shown];
    this.shown = cached;
    this.resource = cached.resource;
    try {
      if (previous) this.#onChange?.(cached.resource!, previous);
    } catch (error) {
      console.error("A handle's onChange threw:", error);
    }
    this.#letGo(replaced);
    if (this.#target === cached) this.#settle();
  }

  #fail(error: LoadoutError): void {
    const kept = this.resource;
    this.#settle(error);
    if (kept)
      this.#owner.loads.report.warn(withConsequence(error, `Its handle keeps the one from ${kept.bundle}.`));
  }

  /** Only the first load can fail: after that there is a resource to keep. */
  #settle(error?: LoadoutError): void {
    if (error && !this.shown) this.#arrival?.reject(error);
    else this.#arrival?.resolve();
    this.#arrival = undefined;
  }

  #letGo(cached: Cached | undefined): void {
    if (cached) this.#owner.loads.cache.release(cached, this);
  }

  release(): void {
    if (this.#arrival) this.#settle(released(this));
    this.#letGo(this.#target);
    this.#letGo(this.shown);
    this.#target = this.shown = this.resource = undefined;
    this.#owner.holds.delete(this);
  }
}

function released({ type, name }: Hold): LoadoutError {
  return new LoadoutError("closed", `${type} ${quote(name)} has been released. Hold it in another scope.`);
}

/** What games get of a hold. */
export class PublicHandle implements Handle {
  readonly type: string;
  readonly name: string;
  readonly #hold: Hold;

  constructor(hold: Hold) {
    this.type = hold.type;
    this.name = hold.name;
    this.#hold = hold;
  }

  get current(): Resource {
    const { resource } = this.#hold;
    if (resource === undefined) throw released(this.#hold);
    return resource;
  }

  release(): void {
    this.#hold.release();
  }
}
