import { viewOf } from "@loadout/common";
import { GRUP, Header } from "./scan.ts";

/** A FormID whose top byte is past the masters belongs to the file itself, whatever that byte is. */
export function normalFormId(formId: number, masterCount: number): number {
  return formId >>> 24 > masterCount ? ((masterCount << 24) | (formId & 0xffffff)) >>> 0 : formId;
}

/** Finds nodes by FormID. An open hash table in one typed array takes a fraction of a `Map`'s memory. */
export class FormIndex {
  /** Pairs of FormID and node. Node 0, the TES4 record, marks a free slot. */
  readonly #slots: Uint32Array;
  /** Random, so that no file can be made to collide. */
  readonly #seed = (Math.random() * 2 ** 32) | 0;

  constructor(bytes: Uint8Array, offsets: Uint32Array, masterCount: number) {
    const view = viewOf(bytes);
    const slots = new Uint32Array(2 * 2 ** Math.ceil(Math.log2(offsets.length * 1.5)));
    this.#slots = slots;
    for (let node = 1; node < offsets.length; node++) {
      const at = offsets[node]!;
      if (view.getUint32(at, true) === GRUP) continue;
      const formId = normalFormId(view.getUint32(at + Header.formId, true), masterCount);
      const slot = this.#slotOf(formId);
      slots[slot] = formId;
      slots[slot + 1] = node;
    }
  }

  /** The bytes that the table takes. */
  get size(): number {
    return this.#slots.byteLength;
  }

  /** The last node with this normal FormID. */
  get(formId: number): number | undefined {
    return this.#slots[this.#slotOf(formId) + 1] || undefined;
  }

  #slotOf(formId: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    // FormIDs mostly come in runs, so eight neighbours share a cache line.
    let hash = Math.imul((formId >>> 3) ^ this.#seed, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
    let slot = (((hash ^ (hash >>> 16)) << 4) | ((formId & 7) << 1)) & mask;
    // The step is an odd number of slots, so it visits them all.
    while (slots[slot + 1] !== 0 && slots[slot] !== formId) slot = (slot + 18) & mask;
    return slot;
  }
}
