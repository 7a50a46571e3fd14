import { LoadoutError, quote } from "@loadout/common";

/** The same memory as a plain `Uint8Array`, whose `slice` copies. A Node `Buffer`'s does not. */
export function plain(bytes: Uint8Array): Uint8Array {
  return new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The little-endian u32 at an offset that the caller has checked. */
export function u32At(bytes: Uint8Array, at: number): number {
  return (bytes[at]! | (bytes[at + 1]! << 8) | (bytes[at + 2]! << 16) | (bytes[at + 3]! << 24)) >>> 0;
}

/** The four characters of a signature that was read as a u32. */
export function signatureText(code: number): string {
  return String.fromCharCode(code & 255, (code >>> 8) & 255, (code >>> 16) & 255, code >>> 24);
}

/** A signature as the u32 that holds it. Any byte is allowed: Skyrim's IMAD numbers its subrecords. */
export function signatureCode(text: string): number {
  let code = 0;
  for (let i = 3; i >= 0; i--) code = code * 256 + (String(text).charCodeAt(i) & 255);
  if (signatureText(code) === text) return code;
  throw new LoadoutError(
    "bad-argument",
    `a signature has four characters, as "WEAP" does, not ${quote(String(text))}`,
  );
}
