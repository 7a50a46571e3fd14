import type { Bytes } from "../bytes.ts";
import type { Hasher, HashName } from "../hasher.ts";

// Loading node:crypto takes milliseconds, which most programs need not spend.
const crypto = (): typeof import("node:crypto") => process.getBuiltinModule("node:crypto");

export async function sha256(bytes: Bytes): Promise<Uint8Array> {
  return crypto().createHash("sha256").update(bytes).digest();
}

export async function createHasher(name: HashName): Promise<Hasher> {
  return crypto().createHash(name);
}
