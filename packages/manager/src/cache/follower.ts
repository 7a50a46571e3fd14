import { fold, type OpenBundle } from "@loadout/bundle";
import type { ResourceKey } from "../events.ts";
import type { Commit } from "../stack/registry.ts";
import type { Loads } from "./loads.ts";
import type { Slot } from "./slot.ts";

/** Brings what is loaded into line with each commit. */
export class Follower {
  readonly #loads: Loads;
  /** Loads that a change overtook. They still read from the bundles of their time. */
  readonly #overtaken = new Set<Promise<unknown>>();
  readonly #retiring = new Set<OpenBundle>();

  constructor(loads: Loads) {
    this.#loads = loads;
  }

  /** Resolves when handles show the new winners, `change` has fired and the replaced resources are released. */
  async apply(commit: Commit, alsoOutdated: readonly Slot[] = []): Promise<void> {
    const loads = this.#loads;
    const { cache, report } = loads;
    loads.stack = commit.after;
    const outdated = cache.freeze(
      [...cache.watches.outdated(commit.touched, commit.after), ...alsoOutdated],
      commit.before,
    );
    const changed: ResourceKey[] = [...outdated].filter((slot) => slot.named);
    if (report.wantsChanges()) for (const entry of commit.changedEntries()) changed.push(entry);

    const kept: Slot[] = [];
    const holders = [...outdated].flatMap((slot) => [...(slot.holders ?? [])]);
    for (const slot of outdated) {
      if (!slot.loading) kept.push(slot);
      else this.#letFinish(slot);
    }
    // A handle may still show what an earlier change took away.
    for (const { shown } of holders) {
      if (shown) cache.hold(shown);
      if (shown) kept.push(shown);
    }
    for (const bundle of commit.retired) this.#retiring.add(bundle);

    cache.beginWork();
    await Promise.all(holders.map((holder) => holder.follow()));
    if (!loads.closed) {
      const once = new Map(changed.map((key) => [`${key.type}\0${fold(key.name)}`, key] as const).reverse());
      for (const key of [...once.values()].reverse()) report.resource("change", key);
      report.stack();
    }
    for (const slot of kept) cache.release(slot);
    cache.endWork();

    const close = (): Promise<unknown> => Promise.all(commit.retired.map((bundle) => this.#retire(bundle)));
    if (this.#overtaken.size === 0) await close();
    else void Promise.all(this.#overtaken).then(close);
  }

  #letFinish(slot: Slot): void {
    const ended: Promise<unknown> = slot.result.promise
      .catch(() => {})
      .then(() => this.#overtaken.delete(ended));
    this.#overtaken.add(ended);
    this.#loads.cache.release(slot);
  }

  async #retire(bundle: OpenBundle): Promise<void> {
    await bundle.close();
    this.#retiring.delete(bundle);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#retiring].map((bundle) => this.#retire(bundle)));
  }
}
