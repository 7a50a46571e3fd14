import { quote } from "@loadout/common";
import { isObject, type Json } from "./json.ts";
import type { LoadContext } from "./loader.ts";

const BYTES_PER_KEY = 24;

/** Applies a JSON Merge Patch (RFC 7396) over the layers below, sharing whatever it leaves alone. */
export async function mergeOverBelow(
  file: LoadContext,
  patch: Json,
): Promise<{ data: Json; copiedSize: number }> {
  const params = file.params.join(" ");
  // Ignoring a mistyped "merge" would replace the whole file with the patch.
  if (params.toLowerCase() !== "merge")
    throw new Error(`only "merge" can follow "json", not ${quote(params)}`);

  let copiedSize = 0;
  const apply = (target: unknown, changes: Json): Json => {
    if (!isObject(changes)) return changes;
    // A Map and fromEntries never assign to an object, so "__proto__" is a key like any other.
    const merged = new Map(isObject(target) ? Object.entries(target) : []);
    copiedSize += merged.size * BYTES_PER_KEY;
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) merged.delete(key);
      else merged.set(key, apply(merged.get(key), value));
    }
    return Object.fromEntries(merged);
  };
  const data = apply((await file.getBelow())?.data, patch);
  return { data, copiedSize };
}
