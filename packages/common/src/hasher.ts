export type HashName = "sha256" | "sha384" | "sha512";

export interface Hasher {
  update(bytes: Uint8Array): unknown;
  digest(): Uint8Array | Promise<Uint8Array>;
}
