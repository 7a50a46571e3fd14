import { hasMembers } from "../compare.ts";
import type { Subrecord } from "../container/subrecords.ts";
import type { AnyFields } from "../schema/schema.ts";
import type { IdMap } from "../schema/values.ts";
import { Draft } from "./draft.ts";
import type { Source } from "./source.ts";

/** A copy of a record's fields with their FormIDs replaced, and the subrecords that no field covers. */
export function contentsOf(
  source: Source,
  node: number,
  map: IdMap,
): { fields?: AnyFields; subrecords: Subrecord[] } {
  return source.at(node, () => {
    const draft = Draft.peek(source, node);
    const all = draft.current();
    const layout = source.schema(source.type(node))?.layout;
    return {
      fields: layout?.mapIds(draft.decode(all), map),
      subrecords: all.filter(({ type }) => !layout?.signatures.has(type)),
    };
  });
}

/** The shortest decimal that gives the same 32-bit float: 0.9, not 0.8999999761581421. */
function shortest(float: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const rounded = Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded;
  }
  return float;
}

/** A decoded value as JSON can hold it. */
export function jsonSafe(value: unknown): unknown {
  if (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)))
    return String(value);
  if (typeof value === "number") return Number.isInteger(value) ? value : shortest(value);
  if (value instanceof Uint8Array)
    return Array.from(value, (byte) => byte.toString(16).padStart(2, "0")).join("");
  if (Array.isArray(value)) return value.map(jsonSafe);
  if (!hasMembers(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, jsonSafe(member)]));
}
