import { type Bytes, viewOf } from "@loadout/common";

export const Signature = {
  local: 0x04034b50,
  central: 0x02014b50,
  end: 0x06054b50,
  end64: 0x06064b50,
  locator64: 0x07064b50,
} as const;
export const STORED = 0;
export const DEFLATED = 8;
export const DEFLATE64 = 9;
/** In a 32-bit field: the true value is in the zip64 extra field. */
export const SEE_ZIP64 = 0xffffffff;
/** Of a local header, before its name. */
export const LOCAL_HEADER_SIZE = 30;

/** Finds one of an entry's extra fields. Each has an id and a length of 16 bits, then its data. */
export function extraField(extra: Bytes, id: number): Bytes | undefined {
  const view = viewOf(extra);
  for (let at = 0; at + 4 <= extra.length; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) === id) return extra.subarray(at + 4, at + 4 + view.getUint16(at + 2, true));
  }
  return undefined;
}
