import { type Codec, memberOf, Refusal } from "./codec.ts";

/** One member of a union, which takes its value from these keys of the enclosing object. */
export interface Choice {
  readonly names: readonly string[];
  readonly codec: Codec;
}

/**
 * Writes the first member that the value has, as cdata does. A decoded union has all its members, and the
 * first may not cover every byte, so a later one is preferred where it agrees with it and holds more.
 */
export function unionWriter(choices: readonly Choice[], size: number): Codec["write"] {
  return (view, bytes, at, value) => {
    const object = value as Record<string, unknown>;
    const isGiven = (name: string): boolean => (memberOf(object, name) ?? undefined) !== undefined;
    const [first, ...others] = choices.filter(({ names }) => names.some(isGiven));
    if (!first) return;
    first.codec.write(view, bytes, at, object);
    if (others.length === 0) return;

    const meaning = (): unknown => first.codec.read(view, bytes, at);
    const wanted = meaning();
    const region = bytes.subarray(at, at + size);
    let best = region.slice();
    for (const other of others) {
      try {
        region.fill(0);
        other.codec.write(view, bytes, at, object);
        if (bitsSet(region) > bitsSet(best) && isSame(meaning(), wanted)) best = region.slice();
      } catch (thrown) {
        if (!(thrown instanceof Refusal)) throw thrown;
      }
    }
    region.set(best);
  };
}

function bitsSet(bytes: Uint8Array): number {
  let count = 0;
  for (let byte of bytes) for (; byte; byte &= byte - 1) count++;
  return count;
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object") return Object.is(a, b);
  return Object.entries(a!).every(([key, value]) => isSame(value, (b as Record<string, unknown>)[key]));
}
