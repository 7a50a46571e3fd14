import type { Bytes } from "../bytes.ts";
import type { Hasher, HashName } from "../hasher.ts";
import { LoadoutError } from "../loadout-error.ts";
import { onDemand } from "../on-demand.ts";

const loadSha256 = onDemand(() => import("../sha256.ts"));

export async function sha256(bytes: Bytes): Promise<Uint8Array> {
  // Pages served over plain HTTP have no crypto.subtle.
  if (crypto.subtle) return new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const hasher = await createHasher("sha256");
  hasher.update(bytes);
  return hasher.digest();
}

/** Hashes SHA-256 piece by piece. The others are left to crypto.subtle, which needs all the bytes at once. */
export async function createHasher(name: HashName): Promise<Hasher> {
  if (name === "sha256") return new (await loadSha256()).Sha256();
  if (!crypto.subtle)
    throw new LoadoutError(
      "unsupported",
      `a page needs HTTPS to check ${name}. Give a sha256 value instead.`,
    );
  const pieces: Bytes[] = [];
  return {
    update: (bytes) => pieces.push(bytes.slice()),
    async digest() {
      const whole = await new Blob(pieces.splice(0)).arrayBuffer();
      return new Uint8Array(await crypto.subtle.digest(name.replace("sha", "SHA-"), whole));
    },
  };
}
