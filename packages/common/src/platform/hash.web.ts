import type { Bytes } from "../bytes.ts";
import type { Hasher, HashName } from "../hasher.ts";
import { onDemand } from "../on-demand.ts";

const loadHashes = onDemand(() => import("@noble/hashes/sha2.js"));

export async function sha256(bytes: Bytes): Promise<Uint8Array> {
  // Pages served over plain HTTP have no crypto.subtle.
  if (crypto.subtle) return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hasher = await createHasher("sha256");
  hasher.update(bytes);
  return hasher.digest();
}

/** Hashes piece by piece, which crypto.subtle cannot. */
export async function createHasher(name: HashName): Promise<Hasher> {
  const { sha256, sha384, sha512 } = await loadHashes();
  return { sha256, sha384, sha512 }[name].create();
}
