import { concat } from "@loadout/common";
import type { Subrecord } from "../container/subrecords.ts";
import { badValue, damaged, locate } from "../problems.ts";
import { type Block, read, write } from "./block.ts";
import { type Blocks, type Fields, Group } from "./group.ts";
import { required, unlessDefault } from "./presence.ts";
import { checkArray, sizeOf, toValue, type Value, type ValueOrStruct } from "./values.ts";

/** Options of an array. */
export interface ArrayOptions<T> {
  /** Sorts the array when it is written after a change: ascending, or by a comparison. */
  sort?: NoInfer<T> extends number | bigint | string
    ? true | ((a: T, b: T) => number)
    : (a: T, b: T) => number;
}

function inOrder<T>(items: readonly T[], options: ArrayOptions<T>): T[] {
  checkArray(items);
  const hole = items.findIndex((item) => item === undefined || item === null);
  if (hole >= 0) throw badValue(`item ${hole} is missing. Remove items with splice.`);
  const sort = options.sort as true | ((a: T, b: T) => number) | undefined;
  if (!sort) return [...items];
  return items.toSorted(sort === true ? (a, b) => (a < b ? -1 : Number(a > b)) : sort);
}

/** An array in one subrecord. Unless it is `required`, an empty one is not written. */
export function packed<T>(
  signature: string,
  source: ValueOrStruct<T>,
  options: ArrayOptions<T> & { required?: boolean } = {},
): Block<T[]> {
  const value = toValue(source);
  const size = sizeOf(value);
  const array: Value<T[]> = {
    initial: () => [],
    read(data, context) {
      if (data.length % size)
        throw damaged(`${signature} has ${data.length} bytes, not a multiple of ${size}`);
      const itemAt = (i: number): T =>
        value.read(data.subarray(i * size, (i + 1) * size), context, signature);
      return Array.from({ length: data.length / size }, (_, i) => itemAt(i));
    },
    write(items, context, _signature, replaced) {
      const before = (i: number): Uint8Array | undefined =>
        replaced?.length === items.length * size ? replaced.subarray(i * size, (i + 1) * size) : undefined;
      return concat(
        inOrder(items, options).map((item, i) => value.write(item, context, signature, before(i))),
      );
    },
    mapIds: (items, map) => items.map((item) => value.mapIds?.(item, map) ?? item),
  };
  return (options.required ? required : unlessDefault)(signature, array, { keep: "last" });
}

const keyOf = (value: unknown): string =>
  JSON.stringify(value, (_key, member) => (typeof member === "bigint" ? `${member}` : member));

/** For each item, the old one that it was: an equal one, wherever it stood, or else the one in its place. */
function origins<T>(items: readonly T[], old: readonly T[]): (number | undefined)[] {
  const [keys, oldKeys] = [items.map(keyOf), old.map(keyOf)];
  const moved = new Map<string, number[]>();
  for (let i = old.length - 1; i >= 0; i--) {
    const key = oldKeys[i]!;
    if (key !== keys[i] && !moved.get(key)?.push(i)) moved.set(key, [i]);
  }
  const equal = keys.map((key, i) => (key === oldKeys[i] ? i : moved.get(key)?.pop()));
  const taken = new Set(equal);
  return equal.map((origin, i) => origin ?? (i < old.length && !taken.has(i) ? i : undefined));
}

/** An array whose items each have their own subrecords. */
function list<T>(
  item: Block<T>,
  split: (parts: readonly Subrecord[]) => Subrecord[][],
  options: ArrayOptions<T>,
): Block<T[]> {
  return {
    signatures: new Map([...item.signatures.keys()].map((signature) => [signature, true])),
    initial: () => [],
    decode: (parts, context) => split(parts).map((entry) => item.decode(entry, context)),
    encode(given, context, replaced = []) {
      const items = inOrder(given, options);
      const old = split(replaced);
      const from = origins(
        items,
        old.map((entry) => item.decode(entry, context)),
      );
      const entries = items.map((value, i) => {
        try {
          return write(item, value, context, old[from[i] ?? -1]);
        } catch (error) {
          throw locate(error, `item ${i}`);
        }
      });
      const parts = entries.flat();
      const reread = split(parts);
      const merged = entries.findIndex((entry, i) => entry.length !== reread[i]?.length);
      if (merged >= 0)
        throw badValue(`item ${merged} could not be told from its neighbours. Set its first field.`);
      return parts;
    },
    mapIds: (items, map) => items.map((value) => item.mapIds(value, map)),
  };
}

/** An array with one subrecord for each item. */
export function sparse<T>(
  signature: string,
  value: ValueOrStruct<T>,
  options: ArrayOptions<T> = {},
): Block<T[]> {
  return list(required(signature, value), (parts) => parts.map((part) => [part]), options);
}

/** An array with a group of subrecords for each item. */
export function repeated<B extends Blocks>(
  blocks: B,
  options: ArrayOptions<Fields<B>> = {},
): Block<Fields<B>[]> {
  const members = new Group(blocks);
  return list(members as Block<unknown> as Block<Fields<B>>, (parts) => members.split(parts), options);
}

/**
 * Puts a subrecord with the number of items before an array. Unless it is `required`, a count of 0 is
 * not written. On reading, the items decide.
 */
export function counted<T>(
  signature: string,
  size: Value<number>,
  array: Block<T[]>,
  options: { required?: boolean } = {},
): Block<T[]> {
  const count = (options.required ? required : unlessDefault)(signature, size);
  const isItem = (part: Subrecord): boolean => part.type !== signature;
  return {
    signatures: new Map([[signature, false], ...array.signatures]),
    initial: () => [],
    decode: (parts, context) => read(array, parts.filter(isItem), context),
    encode(items, context, replaced) {
      const parts = array.encode(items, context, replaced?.filter(isItem));
      const oldCount = replaced?.filter((part) => !isItem(part));
      try {
        return [...write(count, items.length, context, oldCount?.length ? oldCount : undefined), ...parts];
      } catch (error) {
        throw locate(error, `${signature} cannot count ${items.length} items`);
      }
    },
    mapIds: array.mapIds,
  };
}
