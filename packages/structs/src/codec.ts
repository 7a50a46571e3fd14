import { quote } from "@loadout/common";

/** Reads and writes one type, `at` bytes into a struct's image. `view` and `bytes` cover the same memory. */
export interface Codec {
  readonly read: (view: DataView, bytes: Uint8Array, at: number) => unknown;
  /** The image starts as zeros, so nothing is written for `undefined` and `null`. */
  readonly write: (view: DataView, bytes: Uint8Array, at: number, value: unknown) => void;
  /** Where it is set, this reads the same from anybody's bytes, with no view and so no image. */
  readonly readInPlace?: (bytes: Uint8Array, at: number) => unknown;
  /** Set where a number from `min` to `max` is a single `DataView` call, as in `getUint16`. */
  readonly direct?: { readonly accessor: Accessor; readonly min: number; readonly max: number };
}

/** Both ways of reading, for a type that needs no view. */
export function viewless(readInPlace: (bytes: Uint8Array, at: number) => unknown): Omit<Codec, "write"> {
  return { readInPlace, read: (_, bytes, at) => readInPlace(bytes, at) };
}

/** What follows `get` and `set` in the name of a `DataView` method. */
export type Accessor = `${"Int" | "Uint"}${8 | 16 | 32}` | `Float${32 | 64}`;

/** A member of a record. Without a name it is an anonymous union, and is written from the whole record. */
export interface Slot {
  readonly name?: string;
  readonly offset: number;
  readonly codec: Codec;
}

/** Why a value cannot be written. It gathers the path of the field on its way out. */
export class Refusal {
  path = "";
  readonly problem: string;

  constructor(problem: string) {
    this.problem = problem;
  }
}

/** The refusal of a value that is not of the kind, or in the range, that its member takes. */
export function mustBe(wanted: string, value: unknown): Refusal {
  return new Refusal(`must be ${wanted}, not ${show(value)}`);
}

/** Adds a member's name or an element's index to a refusal's path. */
export function within(thrown: unknown, step: string | number | undefined): unknown {
  if (thrown instanceof Refusal && step !== undefined) {
    thrown.path = (typeof step === "number" ? `[${step}]` : `.${step}`) + thrown.path;
  }
  return thrown;
}

/** Whether a value is an array or a typed array. */
export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

/** The value as a list that fits an array. */
export function toList(value: unknown, length: number): ArrayLike<unknown> {
  if (isList(value) && value.length <= length) return value;
  throw mustBe(`a list of at most ${length}`, value);
}

/** The value of a record as an object. A list fills the members in order. */
export function toObject(value: unknown, names: readonly string[]): Record<string, unknown> {
  if (typeof value !== "object") throw mustBe("an object", value);
  if (!isList(value)) return value as Record<string, unknown>;
  return Object.fromEntries(Array.from(toList(value, names.length), (item, i) => [names[i], item]));
}

/** A record's value for a key. What every object inherits, such as `valueOf`, counts as missing. */
export function memberOf(object: Record<string, unknown>, name: string): unknown {
  return name in Object.prototype && !Object.hasOwn(object, name) ? undefined : object[name];
}

function show(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  const kind = kindOf(value);
  return `${/^[AEIO]/.test(kind) ? "an" : "a"} ${kind === "Object" ? "object" : kind}`;
}

/** "Object" for a plain object or an instance of a game's class, and else the built-in kind, such as "Map". */
export function kindOf(value: object): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}
