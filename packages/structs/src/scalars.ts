import type { PacketType, ScalarType } from "./c-types.ts";
import { type Accessor, type Codec, mustBe, viewless } from "./codec.ts";

const FLOAT_MAX = 3.4028234663852886e38;

const floatBits = /* @__PURE__ */ new Int32Array(1);
const float = /* @__PURE__ */ new Float32Array(floatBits.buffer);

// None calls another, so that the engine's budget for inlining covers a whole packet.
const IN_PLACE: Partial<Record<Accessor, Codec["readInPlace"]>> = {
  Uint8: (b, at) => b[at],
  Int8: (b, at) => (b[at]! << 24) >> 24,
  Uint16: (b, at) => b[at]! | (b[at + 1]! << 8),
  Int16: (b, at) => b[at]! | ((b[at + 1]! << 24) >> 16),
  Int32: (b, at) => b[at]! | (b[at + 1]! << 8) | (b[at + 2]! << 16) | (b[at + 3]! << 24),
  Uint32: (b, at) => (b[at]! | (b[at + 1]! << 8) | (b[at + 2]! << 16) | (b[at + 3]! << 24)) >>> 0,
  Float32(b, at) {
    floatBits[0] = b[at]! | (b[at + 1]! << 8) | (b[at + 2]! << 16) | (b[at + 3]! << 24);
    return float[0];
  },
};

/** The codec of a scalar that fills whole bytes. */
export function scalarCodec(type: ScalarType): Codec {
  const bits = type.size * 8;
  if (type.kind === "float") return floatCodec(bits);
  if (type.kind === "bool") return bitFieldCodec(type, 0, bits);
  const { check, min, max } = integerRange(type, bits);
  const name = `${type.kind === "signed" ? "Int" : "Uint"}${bits}`;
  if (bits < 64) return directCodec(name as Accessor, min, max, (value) => Number(check(value)));
  const signed = type.kind === "signed";
  return {
    read: (view, _, at) => (signed ? view.getBigInt64(at, true) : view.getBigUint64(at, true)),
    write: (view, _, at, value) => view.setBigUint64(at, BigInt(check(value)), true),
  };
}

/** The codec of `width` bits that start `shift` bits into a byte. */
export function bitFieldCodec(type: ScalarType, shift: number, width: number): Codec {
  const span = Math.ceil((shift + width) / 8);
  const signed = type.kind === "signed";
  const isBool = type.kind === "bool";
  const check = isBool ? toBit : integerRange(type, width).check;
  if (type.size === 8 || span > 4) {
    const mask = BigInt.asUintN(width, -1n) << BigInt(shift);
    return {
      ...viewless((bytes, at) => {
        let word = 0n;
        for (let i = span; i--; ) word = (word << 8n) | BigInt(bytes[at + i]!);
        const value = (signed ? BigInt.asIntN : BigInt.asUintN)(width, word >> BigInt(shift));
        return type.size === 8 ? value : Number(value);
      }),
      write(_, bytes, at, value) {
        const word = (BigInt(check(value)) << BigInt(shift)) & mask;
        for (let i = 0; i < span; i++) bytes[at + i]! |= Number((word >> BigInt(i * 8)) & 255n);
      },
    };
  }
  const unused = 32 - width;
  return {
    ...viewless((bytes, at) => {
      let word = 0;
      for (let i = span; i--; ) word = (word << 8) | bytes[at + i]!;
      word <<= unused - shift;
      return isBool ? word >>> unused !== 0 : signed ? word >> unused : word >>> unused;
    }),
    write(_, bytes, at, value) {
      const word = (Number(check(value)) << unused) >>> (unused - shift);
      for (let i = 0; i < span; i++) bytes[at + i]! |= word >>> (i * 8);
    },
  };
}

/** The codec of a packet's first byte. */
export function packetCodec({ name, number }: PacketType): Codec {
  return { ...viewless(() => name), write: (view, _, at) => view.setUint8(at, number) };
}

function directCodec(accessor: Accessor, min: number, max: number, check: (value: unknown) => number): Codec {
  const get: (at: number, little: true) => number = DataView.prototype[`get${accessor}`];
  const set: (at: number, value: number, little: true) => void = DataView.prototype[`set${accessor}`];
  return {
    direct: { accessor, min, max },
    readInPlace: IN_PLACE[accessor],
    read: (view, _, at) => get.call(view, at, true),
    write(view, _, at, value) {
      set.call(
        view,
        at,
        typeof value === "number" && value >= min && value <= max ? value : check(value),
        true,
      );
    },
  };
}

function floatCodec(bits: number): Codec {
  const max = bits === 32 ? FLOAT_MAX : Number.MAX_VALUE;
  return directCodec(`Float${bits}` as Accessor, -max, max, (value) => {
    const number = Number(toNumeric(value, "a number"));
    if (bits === 64 || !Number.isFinite(number) || Number.isFinite(Math.fround(number))) return number;
    throw mustBe("a float from -3.4e38 to 3.4e38", value);
  });
}

interface IntegerRange {
  readonly min: number;
  readonly max: number;
  /** Gives the integer for a value, without its fraction as in C, or refuses it. */
  readonly check: (value: unknown) => number | bigint;
}

function integerRange({ kind, constants }: ScalarType, bits: number): IntegerRange {
  // Powers of two are exact as doubles, and comparing a bigint with a number is exact.
  const limit = 2 ** (kind === "signed" ? bits - 1 : bits);
  const min = kind === "signed" ? -limit : 0;
  const range = `a number from ${BigInt(min)} to ${BigInt(limit) - 1n}`;
  const wanted = constants ? `${range} or one of ${[...constants.keys()].slice(0, 20).join(", ")}` : range;
  const check = (value: unknown): number | bigint => {
    const named = typeof value === "string" ? constants?.get(value) : undefined;
    const numeric = named ?? toNumeric(value, wanted);
    const integer = typeof numeric === "number" ? Math.trunc(numeric) : numeric;
    if (integer >= min && integer < limit) return integer;
    throw mustBe(wanted, value);
  };
  return { min, max: limit - 1, check };
}

function toBit(value: unknown): number {
  return Number(toNumeric(value, "true or false")) === 0 ? 0 : 1;
}

function toNumeric(value: unknown, wanted: string): number | bigint {
  if (typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "boolean" || value === undefined || value === null) return value ? 1 : 0;
  throw mustBe(wanted, value);
}
