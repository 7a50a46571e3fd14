import type { Limits } from "@loadout/common";
import type { JsonDocument } from "./json-patch.ts";

/** `JsonDocument.open`, with the code for patches loaded on demand. */
export async function openJsonDocument(bytes: Uint8Array | undefined, limits: Limits): Promise<JsonDocument> {
  const { JsonDocument } = await import("./json-patch.ts");
  return JsonDocument.open(bytes, limits);
}
