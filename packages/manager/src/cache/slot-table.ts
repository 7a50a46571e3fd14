import type { Slot } from "./slot.ts";

/** Slots by type and key. Two maps deep, so that a look-up joins no strings. */
export class SlotTable {
  readonly #types = new Map<string, Map<string, Slot>>();

  get(type: string, key: string): Slot | undefined {
    return this.#types.get(type)?.get(key);
  }

  add(slot: Slot, key: string): void {
    if (!this.#types.has(slot.type)) this.#types.set(slot.type, new Map());
    this.#types.get(slot.type)!.set(key, slot);
    slot.table = this;
    slot.keys.push(key);
  }

  /** Gives the keys that it had. */
  remove(slot: Slot): string[] {
    const slots = this.#types.get(slot.type)!;
    for (const key of slot.keys) if (slots.get(key) === slot) slots.delete(key);
    slot.table = undefined;
    return slot.keys.splice(0);
  }
}
