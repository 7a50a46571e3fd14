import { concat, didYouMean, LoadoutError, quote } from "@loadout/common";
import { type Struct, struct } from "@loadout/structs";
import { hasMembers, sameValue } from "../compare.ts";
import { u32At } from "../container/bytes.ts";
import { decodeTerminated, type Encoding, encodeTerminated } from "../container/encoding.ts";
import { type Strings, tableFor } from "../container/strings.ts";
import { badValue, damaged } from "../problems.ts";

/** What a value may need to know about the record that holds it. */
export interface Context {
  /** The record's signature. */
  readonly type: string;
  /** The record's form version: 43 in Skyrim, 44 in SE, 0 in Oblivion. */
  readonly formVersion: number;
  /** The record's fields. While it is being read, those that come earlier in its schema. */
  readonly fields: Readonly<Record<string, unknown>>;
  readonly encoding: Encoding;
  readonly localized: boolean;
  readonly strings: Strings | undefined;
}

/** Gives the FormID that takes the place of another. */
export type IdMap = (formId: number) => number;

/** How the data of one subrecord becomes a JavaScript value, and back. */
export interface Value<T> {
  /** The length of the data, if it is always the same. */
  readonly size?: number;
  /** A new default value. */
  initial(): T;
  read(data: Uint8Array, context: Context, signature: string): T;
  /** `replaced` is the data that the subrecord had before the edit. */
  write(value: T, context: Context, signature: string, replaced?: Uint8Array): Uint8Array;
  /** A copy with its FormIDs replaced, if it can hold any. */
  mapIds?(value: T, map: IdMap): T;
}

/** A value, or a struct from `loadout/structs`. */
export type ValueOrStruct<T> = Value<T> | Struct<T>;

/** Refuses a key that nothing would write, which is most often a typing error. */
export function checkKeys(
  value: unknown,
  known: readonly string[],
): asserts value is Record<string, unknown> {
  if (!hasMembers(value)) throw badValue(`expected an object with ${known.join(", ")}`);
  for (const key of Object.keys(value)) {
    if (!known.includes(key)) throw badValue(`there is no field ${quote(key)}.${didYouMean(key, known)}`);
  }
}

/** Refuses anything but an array. */
export function checkArray(value: unknown): void {
  if (!Array.isArray(value)) throw badValue(`expected an array, not ${typeof value}`);
}

/** A value of one size. Bytes that the data lacks read as zero, and bytes past the size stay. */
function fixed<T>(size: number, decode: (data: Uint8Array) => T, encode: (value: T) => Uint8Array): Value<T> {
  const whole = (data: Uint8Array): Uint8Array =>
    data.length >= size ? data : concat([data, new Uint8Array(size - data.length)]);
  return {
    size,
    initial: () => decode(new Uint8Array(size)),
    read: (data) => decode(whole(data)),
    write(value, _context, _signature, replaced) {
      const fresh = encode(value);
      if (!replaced) return fresh;
      // Only the bytes that the edit changes are touched, so padding and the like stay as they were.
      const patched = whole(replaced).slice();
      const before = encode(decode(patched));
      for (let i = 0; i < size; i++) if (fresh[i] !== before[i]) patched[i] = fresh[i]!;
      if (!sameValue(decode(patched), decode(fresh))) patched.set(fresh);
      return patched;
    },
  };
}

/** Lets a struct stand wherever a value can. */
export function toValue<T>(source: ValueOrStruct<T>): Value<T> {
  if ("read" in source) return source;
  const members = source.fields.map(({ name }) => name);
  return fixed(
    source.size,
    (data) => source.decode(data),
    (value) => {
      checkKeys(value, members);
      return source.encode(value as never);
    },
  );
}

/** A number of any C type that `loadout/structs` knows, such as `scalar<bigint>("uint64_t")`. */
export function scalar<T extends number | bigint | boolean = number>(type: string): Value<T> {
  const layout = struct<{ value: T }>(`${type} value;`);
  return fixed(
    layout.size,
    (data) => layout.decode(data).value,
    (value) => layout.encode({ value } as never),
  );
}

/** An unsigned 8-bit integer. */
export const u8: Value<number> = scalar("uint8_t");
/** A signed 8-bit integer. */
export const i8: Value<number> = scalar("int8_t");
/** An unsigned 16-bit integer. */
export const u16: Value<number> = scalar("uint16_t");
/** A signed 16-bit integer. */
export const i16: Value<number> = scalar("int16_t");
/** An unsigned 32-bit integer. */
export const u32: Value<number> = scalar("uint32_t");
/** A signed 32-bit integer. */
export const i32: Value<number> = scalar("int32_t");
/** A 32-bit float. */
export const f32: Value<number> = scalar("float");

/** A reference to a record, as the plugin stores it: the top byte counts in that plugin's masters. */
export const formId: Value<number> = { ...u32, mapIds: (id, map) => map(id) };

/** Says which members of a struct are FormIDs, so that they are translated between plugins. */
export function withFormIds<T>(source: ValueOrStruct<T>, ...members: (keyof T & string)[]): Value<T> {
  return {
    ...toValue(source),
    mapIds: (value, map) => ({
      ...value,
      ...Object.fromEntries(members.map((member) => [member, map((value[member] ?? 0) as number)])),
    }),
  };
}

/** Text with a closing NUL. */
export const text: Value<string> = {
  initial: () => "",
  read: (data, { encoding }) => decodeTerminated(data, encoding),
  write: (value, { encoding }) => encodeTerminated(value, encoding),
};

/** Text that fills its subrecord, with no NUL. */
export const bareText: Value<string> = {
  initial: () => "",
  read: (data, { encoding }) => encoding.decode(data),
  write: (value, { encoding }) => encoding.encode(value),
};

/** Several texts, each with its NUL, and then one more NUL. */
export const textList: Value<string[]> = {
  initial: () => [],
  read: (data, { encoding }) => encoding.decode(data).split("\0").filter(Boolean),
  write(values, { encoding }) {
    checkArray(values);
    if (values.includes("")) throw badValue("a packed list cannot hold an empty text");
    return concat([...values, ""].map((value) => encodeTerminated(value, encoding)));
  },
};

/** Bytes as they are. */
export const raw: Value<Uint8Array> = {
  initial: () => new Uint8Array(0),
  read: (data) => data.slice(),
  write(value) {
    if (!(value instanceof Uint8Array)) throw badValue("expected a Uint8Array");
    return new Uint8Array(value);
  },
};

/**
 * Text that a localized plugin keeps in its string tables. It reads as a number, the string ID,
 * only when the tables were not given or lack it.
 */
export const localizedText: Value<string | number> = {
  initial: () => "",
  read(data, context, signature) {
    if (!context.localized) return text.read(data, context, signature);
    if (data.length !== 4) throw damaged(`${signature} has ${data.length} bytes, and a string ID has 4`);
    const id = u32At(data, 0);
    return id === 0 ? "" : (context.strings?.get(tableFor(context.type, signature), id) ?? id);
  },
  write(value, context, signature) {
    if (!context.localized) return text.write(value as string, context, signature);
    if (typeof value !== "string" || value === "") return u32.write(value || 0, context, signature);
    if (!context.strings)
      throw badValue("the plugin is localized: read it with its strings to change a text");
    return u32.write(context.strings.add(tableFor(context.type, signature), value), context, signature);
  },
};

/**
 * A value whose layout depends on its record. `pick` also gets the stored data, if there is any.
 * The default and the FormIDs are those of `usual`.
 */
export function choose<T>(
  usual: Value<T>,
  pick: (context: Context, stored: Uint8Array | undefined) => Value<T>,
): Value<T> {
  return {
    initial: usual.initial,
    mapIds: usual.mapIds,
    read: (data, context, signature) => pick(context, data).read(data, context, signature),
    write(value, context, signature, replaced) {
      const chosen = pick(context, replaced);
      return chosen.write(value, context, signature, replaced?.length === chosen.size ? replaced : undefined);
    },
  };
}

/** The size of a value that is to be packed with others. */
export function sizeOf(value: Value<unknown>): number {
  if (value.size) return value.size;
  throw new LoadoutError(
    "bad-argument",
    "a packed array needs a value of fixed size. Use sparse or textList.",
  );
}
