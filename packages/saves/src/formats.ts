import { didYouMean, LoadoutError, quote } from "@loadout/common";
import type { Struct } from "@loadout/structs";
import { bytesOf } from "./contents.ts";
import { isCell } from "./tags.ts";

/** How a value is kept in cells. Both directions throw rather than lose anything. */
interface Format {
  toCells(value: unknown): Int32Array;
  fromCells(cells: Int32Array): unknown;
}

const cells: Format = {
  toCells(value) {
    if (value instanceof Int32Array) return value.slice();
    return copyNumbers(value, Int32Array, isCell, 'a 32-bit integer (for fractions, pass "floats")');
  },
  fromCells: (stored) => stored.slice(),
};

const fitsFloat = (value: unknown): boolean =>
  typeof value === "number" && Number.isFinite(value) === Number.isFinite(Math.fround(value));

const floats: Format = {
  toCells: (value) => new Int32Array(copyNumbers(value, Float32Array, fitsFloat, "a 32-bit float").buffer),
  fromCells: (stored) => new Float32Array(stored.slice().buffer),
};

// Pawn's ordinary string: a character in each cell, then 0.
const string: Format = {
  toCells(value) {
    const text = checkText(value);
    const stored = new Int32Array(text.length + 1);
    let length = 0;
    for (const character of text) stored[length++] = character.codePointAt(0)!;
    return stored.subarray(0, length + 1);
  },
  fromCells(stored) {
    const codes = beforeZero(stored);
    let text = "";
    for (let at = 0; at < codes.length; at += 4096) {
      text += Reflect.apply(String.fromCodePoint, undefined, codes.subarray(at, at + 4096));
    }
    return text;
  },
};

const encoder = /* @__PURE__ */ new TextEncoder();
const decoder = /* @__PURE__ */ new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

// Pawn's packed string: four bytes in each cell, the first most significant, then a 0 byte.
const packedString: Format = {
  toCells(value) {
    const bytes = encoder.encode(checkText(value));
    const stored = new Int32Array((bytes.length >> 2) + 1);
    new Uint8Array(stored.buffer).set(bytes);
    return reverseBytes(stored);
  },
  fromCells: (stored) => decoder.decode(beforeZero(new Uint8Array(reverseBytes(stored.slice()).buffer))),
};

const json: Format = {
  toCells(value) {
    const text = JSON.stringify(value, refuseLoss);
    if (text === undefined) throw new TypeError(`JSON cannot hold ${typeof value}`);
    return packedString.toCells(text);
  },
  fromCells: (stored) => JSON.parse(packedString.fromCells(stored) as string),
};

const NAMED = new Map(Object.entries({ floats, string, "packed-string": packedString, json }));

/** The format that `push` or `read` was given. */
export function formatOf(as: string | Struct<unknown> | undefined): Format {
  if (as === undefined) return cells;
  if (typeof as !== "string") return structFormat(as);
  const format = NAMED.get(as);
  if (format) return format;
  throw new LoadoutError(
    "bad-argument",
    `there is no format named ${quote(as)}.${didYouMean(as, NAMED.keys())}`,
  );
}

function structFormat(struct: Struct<unknown>): Format {
  const length = Math.ceil(struct.size / 4);
  return {
    toCells(value) {
      const stored = new Int32Array(length);
      struct.encodeInto(value, new Uint8Array(stored.buffer));
      return stored;
    },
    fromCells(stored) {
      if (stored.length !== length) {
        throw new RangeError(
          `it has ${stored.length} cells and the struct takes ${length}, so it was saved in another form`,
        );
      }
      return struct.decode(bytesOf(stored));
    },
  };
}

function copyNumbers<List extends Int32Array | Float32Array>(
  value: unknown,
  List: new (length: number) => List,
  fits: (item: unknown) => boolean,
  wanted: string,
): List {
  if (!Array.isArray(value) && !(ArrayBuffer.isView(value) && "length" in value)) {
    throw new TypeError('it is not a list of numbers. For other values, pass "string", "json" or a struct');
  }
  const items = value as ArrayLike<number>;
  const list = new List(items.length);
  for (let i = 0; i < items.length; i++) {
    if (!fits(items[i])) throw new RangeError(`element ${i} is ${quote(String(items[i]))}, not ${wanted}`);
    list[i] = items[i]!;
  }
  return list;
}

function checkText(value: unknown): string {
  if (typeof value !== "string") throw new TypeError("it is not a string");
  if (/[\0\p{Surrogate}]/u.test(value)) {
    throw new RangeError('a Pawn string cannot hold a NUL or half of a surrogate pair, but "json" can');
  }
  return value;
}

function beforeZero<List extends Int32Array | Uint8Array>(list: List): List {
  const end = list.indexOf(0);
  return end < 0 ? list : (list.subarray(0, end) as List);
}

function reverseBytes(stored: Int32Array): Int32Array {
  const view = new DataView(stored.buffer);
  for (let i = 0; i < stored.length; i++) view.setInt32(i * 4, stored[i]!);
  return stored;
}

const BOXED = / (String|Number|Boolean)]/;

/** Refuses what `JSON.stringify` would silently turn into `null`, `{}` or an object of numbered keys. */
function refuseLoss(key: string, value: unknown): unknown {
  const lost = lostInJson(value);
  if (lost) throw new TypeError(`JSON cannot hold ${lost}${key && ` at key ${quote(key)}`}`);
  return value;
}

function lostInJson(value: unknown): string | undefined {
  if (typeof value === "number") return Number.isFinite(value) ? undefined : String(value);
  if (typeof value !== "object" || value === null || Array.isArray(value)) return undefined;
  const kind = Object.prototype.toString.call(value);
  if (kind === "[object Object]" || BOXED.test(kind)) return undefined;
  // A Promise, a Map, a Blob and their like keep what they hold out of their keys.
  const hasData = !ArrayBuffer.isView(value) && Object.keys(value).length > 0;
  return hasData ? undefined : `the ${kind.slice("[object ".length, -1)}`;
}
