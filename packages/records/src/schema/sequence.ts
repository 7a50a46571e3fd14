// Values of varying length that follow one another inside a single subrecord, as in VMAD.

import { concat } from "@loadout/common";
import { hasMembers } from "../compare.ts";
import { damaged, locate } from "../problems.ts";
import { type Context, checkArray, checkKeys, type IdMap, type Value } from "./values.ts";

/** Takes bytes from the front of a subrecord. */
class Reader {
  readonly context: Context;
  readonly #data: Uint8Array;
  #at = 0;

  constructor(data: Uint8Array, context: Context) {
    this.#data = data;
    this.context = context;
  }

  get left(): number {
    return this.#data.length - this.#at;
  }

  take(length: number): Uint8Array {
    if (length > this.left)
      throw damaged(`${length} bytes are needed at byte ${this.#at}, and ${this.left} are left`);
    this.#at += length;
    return this.#data.subarray(this.#at - length, this.#at);
  }
}

/** Collects the bytes of a subrecord. */
export interface Writer {
  readonly context: Context;
  readonly chunks: Uint8Array[];
}

/** One step of a sequence. */
export interface Step<T> {
  read(from: Reader): T;
  write(to: Writer, value: T): void;
}

/** A value of fixed size. */
export function step<T>(value: Value<T>): Step<T> {
  return {
    read: (from) => value.read(from.take(value.size!), from.context, ""),
    write: (to, given) => void to.chunks.push(value.write(given, to.context, "")),
  };
}

/** A length, then that many bytes of text. */
export function sizedText(length: Step<number>): Step<string> {
  return {
    read: (from) => from.context.encoding.decode(from.take(length.read(from))),
    write(to, value) {
      const bytes = to.context.encoding.encode(value);
      length.write(to, bytes.length);
      to.chunks.push(bytes);
    },
  };
}

/** Reads a number of items. A false count runs out of bytes before it costs memory. */
export function readItems<T>(from: Reader, count: number, item: Step<T>): T[] {
  const items: T[] = [];
  while (items.length < count) items.push(item.read(from));
  return items;
}

/** A count, then that many items. */
export function sizedList<T>(count: Step<number>, item: Step<T>): Step<T[]> {
  return {
    read: (from) => readItems(from, count.read(from), item),
    write(to, items) {
      checkArray(items);
      count.write(to, items.length);
      for (const value of items) item.write(to, value);
    },
  };
}

/** Named steps, in order. */
export function shape<T extends object>(steps: { [K in keyof T]-?: Step<T[K]> }): Step<T> {
  const keys = Object.keys(steps) as (keyof T & string)[];
  return {
    read(from) {
      const value = {} as T;
      for (const key of keys) value[key] = steps[key].read(from);
      return value;
    },
    write(to, value: T) {
      checkKeys(value as unknown, keys);
      for (const key of keys) {
        try {
          steps[key].write(to, value[key]);
        } catch (error) {
          throw locate(error, key);
        }
      }
    },
  };
}

function mapIds<T>(value: T, map: IdMap): T {
  if (Array.isArray(value)) return value.map((item) => mapIds(item, map)) as T;
  if (!hasMembers(value)) return value;
  const members = Object.entries(value);
  return Object.fromEntries(
    members.map(([key, member]) => [key, key === "formId" ? map(member as number) : mapIds(member, map)]),
  ) as T;
}

/** A subrecord that is one sequence. Its FormIDs are the members named `formId`. */
export function sequence<T>(whole: Step<T>, initial: () => T): Value<T> {
  return {
    initial,
    mapIds,
    read: (data, context) => whole.read(new Reader(data, context)),
    write(value, context, _signature, replaced) {
      const chunks: Uint8Array[] = [];
      whole.write({ context, chunks }, value);
      if (!replaced) return concat(chunks);
      // Bytes after the end of the sequence stay.
      const old = new Reader(replaced, context);
      whole.read(old);
      return concat([...chunks, old.take(old.left)]);
    },
  };
}
