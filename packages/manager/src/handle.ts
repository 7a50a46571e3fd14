import { type Deferred, deferred, LoadoutError, quote } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Loads } from "./cache/loads.ts";
import type { Holder, LoadHint, Slot } from "./cache/slot.ts";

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

/** What a handle needs of its scope. */
export interface HandleOwner {
  readonly label: string;
  readonly loads: Loads;
  readonly handles: Set<HeldResource>;
}

export class HeldResource implements Handle, Holder {
  readonly type: string;
  readonly name: string;
  shown: Slot | undefined;
  #resource: Resource | undefined = undefined;
  /** The winner's slot: `shown`, one that loads, or one that failed and is watched for the next change. */
  #target: Slot | undefined;
  #arrival: Deferred<void> | undefined;
  readonly #owner: HandleOwner;
  readonly #onChange: HoldOptions["onChange"];

  constructor(owner: HandleOwner, type: string, name: string, onChange: HoldOptions["onChange"]) {
    this.type = type;
    this.name = name;
    this.#owner = owner;
    this.#onChange = onChange;
    owner.handles.add(this);
  }

  get current(): Resource {
    const resource = this.#resource;
    if (resource === undefined) throw this.#released();
    return resource;
  }

  get label(): string {
    return this.#owner.label;
  }

  #released(): LoadoutError {
    return new LoadoutError(
      "closed",
      `${this.type} ${quote(this.name)} has been released. Hold it in another scope.`,
    );
  }

  /** Resolves once it shows the winner, however many changes come between. */
  load(hint?: LoadHint): Promise<void> {
    const { loads } = this.#owner;
    const previous = this.#target;
    const target = loads.named(this.type, this.name, hint)(loads.stack, false);
    this.#target = target;
    loads.cache.hold(target);
    target.holders ??= new Set();
    target.holders.add(this);
    if (previous !== this.shown) this.#letGo(previous);
    this.#arrival ??= deferred();
    const arrival = this.#arrival;
    if (this.shown) loads.following.add(arrival.promise);
    // A load can turn out, as it ends, to have been overtaken.
    const ifWinner = (then: () => void): void => {
      if (this.#target !== target) return;
      if (target.frozen) this.follow();
      else then();
    };
    target.result.promise.then(
      (resource) => ifWinner(() => this.#show(target, resource)),
      (error: LoadoutError) => ifWinner(() => this.#fail(error)),
    );
    return arrival.promise;
  }

  follow(): void {
    if (this.#target?.frozen) void this.load({ quiet: this.shown !== undefined });
  }

  #show(slot: Slot, resource: Resource): void {
    const [previous, replaced] = [this.#resource, this.shown];
    this.shown = slot;
    this.#resource = resource;
    try {
      if (previous) this.#onChange?.(resource, previous);
    } catch (error) {
      console.error("A handle's onChange threw:", error);
    }
    this.#letGo(replaced);
    if (this.#target === slot) this.#settle();
  }

  #fail(error: LoadoutError): void {
    const kept = this.#resource;
    this.#settle(error);
    if (kept) this.#owner.loads.warnThat(error, `Its handle keeps the one from ${kept.bundle}.`);
  }

  /** Only the first load can fail: after that there is a resource to keep. */
  #settle(error?: LoadoutError): void {
    const arrival = this.#arrival!;
    this.#owner.loads.following.delete(arrival.promise);
    if (error && !this.shown) arrival.reject(error);
    else arrival.resolve();
    this.#arrival = undefined;
  }

  #letGo(slot: Slot | undefined): void {
    if (slot?.holders?.delete(this)) this.#owner.loads.cache.release(slot);
  }

  release(): void {
    if (this.#arrival) this.#settle(this.#released());
    this.#letGo(this.#target);
    this.#letGo(this.shown);
    this.#target = this.shown = this.#resource = undefined;
    this.#owner.handles.delete(this);
  }
}
