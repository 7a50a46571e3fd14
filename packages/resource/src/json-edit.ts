import { quote } from "@loadout/common";
import { isObject, type Json } from "./json.ts";
import { markKey, unmarkNumbers } from "./json-order.ts";

/** An object or an array, open to change. */
export type Container = Record<string, Json | undefined>;

/** A member of an object, or an index in an array. */
export interface Place {
  readonly parent: Container;
  readonly key: string;
}

/** The value at a place. What an object inherits, such as `constructor`, is no part of a document. */
export function valueAt({ parent, key }: Place): Json | undefined {
  return Object.hasOwn(parent, key) ? parent[key] : undefined;
}

/** Once it is the object's own property, even `__proto__` is assigned as plain data. */
function append(parent: Container, key: string, value?: Json): void {
  Object.defineProperty(parent, key, { value, writable: true, enumerable: true, configurable: true });
}

/**
 * Changes to a parsed document, made in place, that can be taken back. The libraries for JSON Patch copy the
 * whole document to do that.
 *
 * A removed member stays as `undefined`, which `JSON.stringify` leaves out, so that undoing keeps the key order.
 */
export class JsonEdit {
  /** Holds the document under the key "", so that the whole of it is a place like any other. */
  readonly #holder: Container;
  readonly #onShift: (count: number) => void;
  readonly #undoSteps: (() => void)[] = [];

  /** `onShift` is told how many items of a list are about to make way, and may throw. */
  constructor(holder: Container, onShift: (count: number) => void) {
    this.#holder = holder;
    this.#onShift = onShift;
  }

  /** Follows a JSON Pointer (RFC 6901). With `isNew`, its last step need not exist yet. */
  find(pointer: string, isNew = false): Place {
    const [first, ...keys] = pointer.split("/").map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
    if (first !== "") throw new Error(`${unmarkNumbers(quote(pointer))} must start with "/"`);
    let place: Place = { parent: this.#holder, key: "" };
    for (const [step, key] of keys.entries()) {
      const parent = valueAt(place);
      const mayBeNew = isNew && step === keys.length - 1;
      if (Array.isArray(parent)) {
        const index = key === "-" ? parent.length : /^(0|[1-9]\d*)$/.test(key) ? Number(key) : Number.NaN;
        if (!(index < parent.length + Number(mayBeNew))) {
          throw new Error(
            `the list has no place ${quote(key)}; it has ${parent.length} items, counted from 0`,
          );
        }
        place = { parent: parent as unknown as Container, key: String(index) };
      } else if (isObject(parent)) {
        place = { parent, key: markKey(key) };
        if (!mayBeNew && valueAt(place) === undefined) throw new Error(`there is no ${quote(key)}`);
      } else throw new Error(`${quote(key)} is looked for in something that is no object or list`);
    }
    return place;
  }

  /** The value at a place, rid of its removed members. Each later reading would otherwise go through them again. */
  readWhole(place: Place): Json {
    const value = valueAt(place) ?? null;
    this.#dropRemoved(value);
    return value;
  }

  #dropRemoved(json: Json | undefined): void {
    if (!json || typeof json !== "object") return;
    const parent = json as Container;
    const values = Object.values(parent);
    for (const value of values) this.#dropRemoved(value);
    if (!values.includes(undefined)) return;
    const members = Object.entries(parent);
    for (const [key, value] of members) if (value === undefined) delete parent[key];
    this.#undoSteps.push(() => {
      for (const [key, value] of members) {
        delete parent[key];
        append(parent, key, value);
      }
    });
  }

  add(place: Place, value: Json): void {
    if (!Array.isArray(place.parent)) this.set(place, value);
    else this.#splice(place.parent, Number(place.key), 0, value);
  }

  remove(place: Place): void {
    if (!Array.isArray(place.parent)) this.set(place, undefined);
    else this.#splice(place.parent, Number(place.key), 1);
  }

  set({ parent, key }: Place, value: Json | undefined): void {
    if (!Object.hasOwn(parent, key)) {
      append(parent, key);
      this.#undoSteps.push(() => delete parent[key]);
    }
    const before = parent[key];
    parent[key] = value;
    this.#undoSteps.push(() => (parent[key] = before));
  }

  undo(): void {
    for (const step of this.#undoSteps.reverse()) step();
  }

  #splice(list: Json[], index: number, count: number, ...added: Json[]): void {
    this.#onShift(list.length - index);
    const removed = list.splice(index, count, ...added);
    this.#undoSteps.push(() => list.splice(index, added.length, ...removed));
  }
}
