import { ArchiveMemory } from "@loadout/bundle";
import { LoadoutError, quote, wrapError } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Reporter } from "../events.ts";
import type { Stack } from "../stack/stack.ts";
import { reach, type Slot } from "./slot.ts";
import { SlotTable } from "./slot-table.ts";
import { UseOrder } from "./use-order.ts";
import { WatchIndex } from "./watch-index.ts";

export function scopeOnlyError({ type }: { readonly type: string }): LoadoutError {
  const message = `a ${type} has to be freed explicitly, so only a scope can have one. Use scope.hold.`;
  return new LoadoutError("bad-argument", message);
}

const isInScope = (slot: Slot): boolean => reach(slot, "dependants").some(({ holders }) => holders?.size);

/** Owns the lifetime of every slot: what holds it, when it is evicted, and whether it is disposed of. */
export class Cache {
  readonly budget: number;
  readonly memory: ArchiveMemory;
  /** The slots that answer for the current stack. */
  readonly table = new SlotTable();
  readonly order = new UseOrder();
  readonly watches = new WatchIndex();
  readonly slots = new Set<Slot>();
  hits = 0;
  misses = 0;
  evictions = 0;
  /** Loads, waiting callers and changes under way. They hold slots for a moment only. */
  #busy = 0;
  #resourceBytes = 0;
  readonly #report: Reporter;
  readonly #frozenTables = new WeakMap<Stack, SlotTable>();
  /** Too large to keep, so nothing is evicted for them unless a scope holds them. */
  readonly #oversized = new Set<Slot>();
  /** Loading or oversized, and let go. The sweep drops each, unless something has taken it up by then. */
  readonly #abandoned: Slot[] = [];
  #sweepDue = false;
  #warned = false;

  constructor(budget: number, report: Reporter) {
    this.budget = budget;
    this.memory = new ArchiveMemory(budget, () => this.#sweepSoon());
    this.#report = report;
  }

  get used(): number {
    return this.#resourceBytes + this.memory.unpacked + this.memory.blockBytes;
  }

  /** Loads for an outdated stack share slots only with each other. */
  tableFor(outdated: Stack): SlotTable {
    if (!this.#frozenTables.has(outdated)) this.#frozenTables.set(outdated, new SlotTable());
    return this.#frozenTables.get(outdated)!;
  }

  beginWork(): void {
    this.#busy++;
  }

  endWork(): void {
    if (--this.#busy === 0) this.#sweepSoon();
  }

  hold(slot: Slot): void {
    if (slot.holds++ === 0) this.order.remove(slot);
  }

  /** With `by`, the holder was an evicted dependant, and that is no use of the slot. */
  release(slot: Slot, by?: Slot): void {
    if (--slot.holds > 0 || slot.state === "dropped") return;
    if (slot.loading) this.#abandoned.push(slot);
    else if (slot.frozen || slot.state === "failed" || (slot.escaped && this.#oversized.has(slot)))
      this.#drop(slot);
    else if (this.#oversized.has(slot)) this.#abandoned.push(slot);
    else if (by && slot.lastUse <= by.lastUse) this.order.addOldest(slot);
    else this.order.addNewest(slot);
    this.#sweepSoon();
  }

  /** Takes in a finished load. */
  store(slot: Slot, resource: Resource): void {
    slot.state = "loaded";
    slot.resource = resource;
    slot.size = resource.size;
    for (const part of reach(slot, "dependencies")) slot.footprint += part.size;
    this.#resourceBytes += slot.size;
    if (slot.footprint > this.budget - this.memory.unpacked) this.#oversized.add(slot);
    this.order.touch(slot);
    this.#evict();
    if (slot.named && !slot.frozen) this.#report.resource("load", slot);
    if (slot.holds > 0) return;
    this.hold(slot);
    this.release(slot);
  }

  /** Notes that the game has the resource, and so all that it depends on. */
  escape(slot: Slot): void {
    if (slot.escaped) return;
    const parts = reach(slot, "dependencies").filter((part) => part.state === "loaded" || part.loading);
    const scopeOnly = parts.find((part) => part.loader.scopeOnly);
    if (scopeOnly) throw scopeOnlyError(scopeOnly);
    for (const part of parts) part.escaped = true;
  }

  /** Takes a slot out of use, except for `stack`, which it answers for. */
  freeze(slot: Slot, stack: Stack): void {
    slot.frozen = true;
    this.watches.forget(slot);
    for (const key of slot.table?.remove(slot) ?? []) this.tableFor(stack).add(slot, key);
  }

  /** Waits for the end of the tick, in which a new scene may take over what the old one released. */
  #sweepSoon(): void {
    if (this.#sweepDue) return;
    this.#sweepDue = true;
    void Promise.resolve().then(() => this.sweep());
  }

  sweep(): void {
    this.#sweepDue = false;
    for (let slot = this.#abandoned.pop(); slot; slot = this.#abandoned.pop()) {
      if (slot.holds > 0) continue;
      if (this.#oversized.has(slot)) this.#evictOne(slot);
      else if (slot.loading || slot.state === "failed") this.#drop(slot);
    }
    if (this.#busy === 0) this.memory.trimBlocks(this.memory.blockShare);
    this.#evict();
    if (this.#busy > 0) return;
    this.memory.trimBlocks(Math.max(0, this.budget - this.#resourceBytes - this.memory.unpacked));
    const over = this.used > this.budget;
    const warn = over && !this.#warned;
    this.#warned = over;
    if (!warn) return;
    const message = `${this.used} bytes are held, over the budget of ${this.budget}. Release a scope, or raise the budget.`;
    this.#report.warn(new LoadoutError("over-budget", message));
  }

  #evict(): void {
    // Blocks beyond their share go when the loads end, so no resource makes way for them.
    let room = this.budget - this.memory.unpacked - Math.min(this.memory.blockBytes, this.memory.blockShare);
    if (this.#resourceBytes <= room || !this.order.oldest) return;
    for (const slot of this.#oversized) if (!isInScope(slot)) room += slot.size;
    while (this.#resourceBytes > room && this.order.oldest) this.#evictOne(this.order.oldest);
  }

  #evictOne(slot: Slot): void {
    this.#drop(slot);
    if (!slot.named) return;
    this.evictions++;
    this.#report.resource("evict", slot);
  }

  #drop(slot: Slot, closing?: LoadoutError): void {
    const { resource, loading, dependencies } = slot;
    slot.state = "dropped";
    slot.resource = slot.located = undefined;
    this.slots.delete(slot);
    this.order.remove(slot);
    this.#oversized.delete(slot);
    this.watches.forget(slot);
    slot.table?.remove(slot);
    this.#resourceBytes -= slot.size;
    if (loading)
      slot.abort(closing ?? new LoadoutError("aborted", `nobody waits for ${quote(slot.name)} any more.`));
    if (resource && (closing || !slot.escaped)) this.dispose(slot, resource);
    for (const dependency of dependencies ?? []) {
      dependency.dependants!.delete(slot);
      if (!closing) this.release(dependency, slot);
    }
  }

  dispose(slot: Slot, resource: Resource): void {
    try {
      slot.loader.dispose?.(resource);
    } catch (error) {
      this.#report.warn(
        wrapError(error, "bad-resource", `cannot dispose of ${slot.type} ${quote(slot.name)}`),
      );
    }
  }

  /** Disposes of everything, dependants first. */
  close(reason: LoadoutError): void {
    const drop = (slot: Slot): void => {
      for (const dependant of slot.dependants ?? []) drop(dependant);
      this.#drop(slot, reason);
    };
    for (const slot of this.slots) drop(slot);
  }
}
