import { type Bytes, describe, isMachineFailure, LoadoutError, quote } from "@loadout/common";
import { type JsonDocument, openJsonDocument } from "@loadout/resource";
import type { Recipe } from "../stack/recipe.ts";
import type { Attempt } from "./attempt.ts";
import { fileError, isTransient } from "./fallback.ts";

/** Reads a JSON file, and lays its patches over it. A patch that does not apply is left out whole. */
export async function readPatched(attempt: Attempt, recipe: Recipe, isOwnFile: boolean): Promise<Bytes> {
  const { whole, winner, patches } = recipe;
  const { options, loads } = attempt.load;
  const original = !whole && (await options?.original?.());
  const bytes = whole
    ? await attempt.readFile(whole, isOwnFile)
    : original
      ? new Uint8Array(original)
      : undefined;
  const target = quote((whole ?? winner).entry.path);
  // A `merge` line may begin a file. A loose patch is for one that exists.
  if (!bytes && !patches.some((patch) => "entry" in patch))
    throw new LoadoutError("not-found", `it is a patch for ${target}, which no bundle has.`);

  let document: JsonDocument;
  try {
    document = await openJsonDocument(bytes, whole?.supplier.bundle.limits ?? loads.settings.limits);
  } catch (error) {
    if (isMachineFailure(error)) throw error;
    // The file may be no JSON at all. If it is broken JSON, its loader says so.
    const reason = `${target} cannot be patched, as it is no JSON: ${describe(error)}`;
    for (const patch of patches) attempt.refuse(fileError(patch, "", reason));
    return bytes!;
  }
  for (const patch of patches) {
    const { bundle, fallback } = patch.supplier;
    try {
      await document.apply(await attempt.readFile(patch), bundle.limits);
      attempt.use(patch);
    } catch (thrown) {
      const error = fileError(patch, `cannot patch ${target}: `, thrown);
      if (isTransient(error) || !(fallback || (thrown as Error).name === "FailedOperation")) throw error;
      attempt.refuse(error);
    }
  }
  return document.toBytes();
}
