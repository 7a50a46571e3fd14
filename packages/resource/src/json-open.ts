import { type Limits, onDemand } from "@loadout/common";
import type { JsonDocument } from "./json-patch.ts";

const loadPatching = onDemand(() => import("./json-patch.ts"));

/** `JsonDocument.open`, with the code for patches loaded on demand. */
export async function openJsonDocument(bytes: Uint8Array | undefined, limits: Limits): Promise<JsonDocument> {
  const { JsonDocument } = await loadPatching();
  return JsonDocument.open(bytes, limits);
}
