import { NONE, type Slot, withItem } from "./slot.ts";

/** Slots by type and key. Two maps deep, so that a look-up joins no strings. */
export class SlotTable {
  readonly #types = new Map<string, Map<string, Slot>>();

  get(type: string, key: string): Slot | undefined {
    return this.#types.get(type)?.get(key);
  }

  add(slot: Slot, key: string): void {
    (this.#types.get(slot.type) ?? this.#types.set(slot.type, new Map()).get(slot.type)!).set(key, slot);
    slot.table = this;
    slot.keys = withItem(slot.keys, key);
  }

  /** Gives the keys that it had. */
  remove(slot: Slot): readonly string[] {
    const { keys } = slot;
    const slots = this.#types.get(slot.type)!;
    for (const key of keys) if (slots.get(key) === slot) slots.delete(key);
    slot.table = undefined;
    slot.keys = NONE;
    return keys;
  }
}
