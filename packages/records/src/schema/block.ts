import { sameValue } from "../compare.ts";
import type { Subrecord } from "../container/subrecords.ts";
import type { Context, IdMap } from "./values.ts";

/** One field of a record: the subrecords that hold it, and the rules for writing them. */
export interface Block<T> {
  /** Its signatures, each with whether it is meant to occur more than once. */
  readonly signatures: ReadonlyMap<string, boolean>;
  /** A new value for when it has no subrecords. */
  initial(): T;
  /** Reads its subrecords, of which there is at least one. */
  decode(parts: readonly Subrecord[], context: Context): T;
  /** Its subrecords for a value. Those of `replaced` that need no change are returned themselves. */
  encode(value: T, context: Context, replaced?: readonly Subrecord[]): readonly Subrecord[];
  /** A copy with its FormIDs replaced. */
  mapIds(value: T, map: IdMap): T;
}

/** The value of a block's subrecords, if it has any, or else its default. */
export function read<T>(block: Block<T>, parts: readonly Subrecord[], context: Context): T {
  return parts.length > 0 ? block.decode(parts, context) : block.initial();
}

/**
 * The subrecords for a value. What the file has stays when it already means that value, even where the
 * block would write it another way. Without `stored`, the value is new and every rule applies.
 */
export function write<T>(
  block: Block<T>,
  value: T | undefined,
  context: Context,
  stored?: readonly Subrecord[],
): readonly Subrecord[] {
  const wanted = value ?? block.initial();
  if (stored && sameValue(read(block, stored, context), wanted)) return stored;
  return block.encode(wanted, context, stored);
}
