import { concat } from "@loadout/common";
import { struct } from "@loadout/structs";
import { hasMembers, sameBytes, sameValue } from "../compare.ts";
import { signatureCode } from "../container/bytes.ts";
import type { Block } from "./block.ts";
import { type Context, toValue, type ValueOrStruct } from "./values.ts";

/** Options of a block that is one subrecord. */
export interface SingleOptions<T> {
  /** The value when the subrecord is absent. Without it: zero, empty, or a struct of those. */
  default?: NoInfer<T>;
  /** Which subrecord counts when a record has the signature twice. */
  keep?: "first" | "last";
}

function single<T>(signature: string, source: ValueOrStruct<T>, options: SingleOptions<T>): Block<T> {
  signatureCode(signature);
  const value = toValue(source);
  const { default: fallback } = options;
  const index = options.keep === "last" ? -1 : 0;
  return {
    signatures: new Map([[signature, false]]),
    initial: () => (fallback === undefined ? value.initial() : structuredClone(fallback)),
    decode(parts, context) {
      const { data } = parts.at(index)!;
      if (fallback === undefined || data.length >= (value.size ?? 0))
        return value.read(data, context, signature);
      const rest = value.write(fallback, context, signature).subarray(data.length);
      return value.read(concat([data, rest]), context, signature);
    },
    encode(given, context, replaced = []) {
      const whole = hasMembers(fallback) && hasMembers(given) ? { ...fallback, ...given } : given;
      const part = {
        type: signature,
        data: value.write(whole, context, signature, replaced.at(index)?.data),
      };
      return replaced.length > 0 ? replaced.with(index, part) : [part];
    },
    mapIds: (given, map) => value.mapIds?.(given, map) ?? given,
  };
}

/** A subrecord that is always written. */
export function required<T>(
  signature: string,
  value: ValueOrStruct<T>,
  options: SingleOptions<T> = {},
): Block<T> {
  return single(signature, value, { keep: "last", ...options });
}

/** A subrecord that is written if it was read or set, whatever its value. Otherwise it is `undefined`. */
export function optional<T>(
  signature: string,
  value: ValueOrStruct<T>,
  options: Pick<SingleOptions<T>, "keep"> = {},
): Block<T | undefined> {
  const block = single(signature, value, options);
  return {
    ...block,
    initial: () => undefined,
    encode: (given, context, replaced) => (given === undefined ? [] : block.encode(given, context, replaced)),
  };
}

/** How many 32-bit floats lie between two numbers. */
function floatSteps(a: number, b: number): number {
  const [x, y] = Array.from(new Int32Array(Float32Array.of(a, b).buffer), (bits) =>
    bits < 0 ? -(bits & 0x7fffffff) : bits,
  );
  return Math.abs(x! - y!);
}

/**
 * A subrecord that is written unless it holds the default.
 * With `near`, a float within two steps of the default counts as the default.
 */
export function unlessDefault<T>(
  signature: string,
  value: ValueOrStruct<T>,
  options: SingleOptions<T> & { near?: boolean } = {},
): Block<T> {
  const block = single(signature, value, options);
  const isDefault = (given: T, context: Context): boolean => {
    const initial = block.initial();
    if (given === initial || sameValue(given, initial)) return true;
    if (options.near && typeof given === "number") return floatSteps(given, initial as number) <= 2;
    // 0.1 and the float that it rounds to are the same value, and so are structs with members left out.
    if (value.size === undefined) return false;
    return sameBytes(block.encode(given, context)[0]!.data, block.encode(initial, context)[0]!.data);
  };
  return {
    ...block,
    encode: (given, context, replaced) =>
      isDefault(given, context) ? [] : block.encode(given, context, replaced),
  };
}

/** The overrides of one magic effect, in a plugin for Oblivion Magic Extender. */
export interface Efix {
  /** Which of the other members apply: 0x100 is the base cost, 0x200 the resistance. */
  mask: number;
  flags: number;
  baseCost: number;
  resistance: number;
  reserved: Uint8Array;
}

const efixData = optional(
  "EFIX",
  struct("uint32_t mask, flags; float baseCost; uint32_t resistance; uint8_t reserved[16];"),
) as Block<Efix | undefined>;

/** OBME's `EFIX` subrecord, which is written only while its mask is not 0. */
export const efix: Block<Efix | undefined> = {
  ...efixData,
  encode: (value, context, replaced) => (value?.mask ? efixData.encode(value, context, replaced) : []),
};
