import { fold, type OpenBundle } from "@loadout/bundle";
import type { ResourceKey } from "../events.ts";
import type { Commit } from "../stack/registry.ts";
import type { Stack } from "../stack/stack.ts";
import type { Loads } from "./loads.ts";
import type { Holder } from "./slot.ts";

/** Brings what is loaded into line with each commit. */
export class Follower {
  readonly #loads: Loads;
  /** Outdated stacks that loads still read from. */
  readonly #inUse = new Set<Stack>();
  readonly #retiring = new Set<OpenBundle>();

  constructor(loads: Loads) {
    this.#loads = loads;
  }

  /** Resolves when handles show the new winners, `change` has fired and the replaced resources are released. */
  async apply(commit: Commit): Promise<void> {
    const loads = this.#loads;
    const { cache, report } = loads;
    const { before, after } = commit;
    loads.stack = after;
    if (before !== after) this.#keepOpenFor(before);
    for (const bundle of commit.retired) this.#retiring.add(bundle);

    const outdated = new Set(cache.watches.outdated(commit.touched, after));
    if (commit.redefined !== undefined) {
      for (const slot of cache.slots) if (slot.type === commit.redefined && !slot.frozen) outdated.add(slot);
    }
    const holders = new Set<Holder>();
    for (const slot of outdated) {
      cache.freeze(slot, slot.stack ?? before);
      for (const dependant of slot.dependants ?? []) if (!dependant.frozen) outdated.add(dependant);
      for (const holder of slot.holders ?? []) holders.add(holder);
    }
    const changed: ResourceKey[] = [...outdated].filter((slot) => slot.named);
    if (report.wantsChanges()) for (const entry of commit.changedEntries()) changed.push(entry);
    // A handle may still show what an earlier change took away.
    const shown = [...holders].flatMap((holder) => holder.shown ?? []);
    const replaced = [...outdated, ...shown].filter((slot) => !slot.loading);
    for (const slot of replaced) cache.hold(slot);

    cache.beginWork();
    for (const holder of holders) holder.follow();
    await Promise.all(loads.following);
    if (!loads.closed) {
      const once = new Map(changed.map((key) => [`${key.type}\0${fold(key.name)}`, key]));
      for (const key of once.values()) report.resource("change", key);
      report.stack();
    }
    for (const slot of replaced) cache.release(slot);
    cache.endWork();
    await this.#closeUnused();
  }

  #keepOpenFor(stack: Stack): void {
    if (stack.users === 0) return;
    this.#inUse.add(stack);
    stack.onUnused = () => {
      this.#inUse.delete(stack);
      void this.#closeUnused();
    };
  }

  async #closeUnused(): Promise<void> {
    const unused = [...this.#retiring].filter(
      (bundle) => ![...this.#inUse].some((stack) => stack.layerOf(bundle)),
    );
    await Promise.all(unused.map((bundle) => bundle.close()));
    for (const bundle of unused) this.#retiring.delete(bundle);
  }

  close(): Promise<void> {
    this.#inUse.clear();
    return this.#closeUnused();
  }
}
