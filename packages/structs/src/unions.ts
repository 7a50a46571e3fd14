import { quote } from "@loadout/common";
import { type Codec, memberOf, Refusal } from "./codec.ts";

/** One member of a union, which takes its value from these keys of the enclosing object. */
export interface Choice {
  readonly names: readonly string[];
  readonly codec: Codec;
}

/**
 * Writes the members that a value has. Where it has several, as a decoded union does, the bytes must read
 * back as every one of them, so a change to one member alone is refused and not lost.
 */
export function unionWriter(choices: readonly Choice[], size: number): Codec["write"] {
  return (view, bytes, at, value) => {
    const object = value as Record<string, unknown>;
    const isGiven = (name: string): boolean => (memberOf(object, name) ?? undefined) !== undefined;
    const given = choices.filter(({ names }) => names.some(isGiven));
    if (given.length > 1) bytes.set(agreedBytes(given, object, size), at);
    else given[0]?.codec.write(view, bytes, at, object);
  };
}

function agreedBytes(given: readonly Choice[], object: Record<string, unknown>, size: number): Uint8Array {
  const bytes = new Uint8Array(size);
  const view = new DataView(bytes.buffer);
  const read = ({ codec }: Choice): unknown => codec.read(view, bytes, 0);
  let refusal: Refusal | undefined;
  const tryWriting = ({ codec }: Choice): boolean => {
    try {
      codec.write(view, bytes, 0, object);
      return true;
    } catch (thrown) {
      // Bytes that are not UTF-8 decode to text that is too long to write. Another member may supply them.
      if (!(thrown instanceof Refusal)) throw thrown;
      refusal ??= thrown;
      return false;
    }
  };

  // Each member as it reads back when written alone: an enum's name as its number, a double as a float.
  const meanings = new Map<Choice, unknown>();
  for (const member of given) {
    bytes.fill(0);
    if (tryWriting(member)) meanings.set(member, read(member));
  }
  const agrees = (member: Choice): boolean => {
    const found = read(member);
    return isSame(found, object) || isSame(found, meanings.get(member));
  };

  // A bool, a NaN or a text stands for many patterns of bits, so it must not spoil those of an exact member.
  // The second pass restores what it spoiled, and the reverse order helps where bits were only added.
  let odd: Choice | undefined;
  for (const order of [[...given].reverse(), given]) {
    bytes.fill(0);
    for (const member of [...order, ...order])
      if (meanings.has(member) && !agrees(member)) tryWriting(member);
    odd = given.find((member) => !agrees(member));
    if (!odd) return bytes;
  }
  if (!meanings.has(odd!)) throw refusal;
  const names = given.flatMap((member) => member.names).map(quote);
  throw new Refusal(
    `has members of a union that disagree: ${names.join(", ")}. Give only the one to be stored`,
  );
}

/** Whether `given` has all that was decoded. */
function isSame(decoded: unknown, given: unknown): boolean {
  if (typeof decoded !== "object") return Object.is(decoded, given);
  const members = given as Record<string, unknown> | undefined;
  return Object.entries(decoded!).every(([key, value]) => isSame(value, members?.[key]));
}
