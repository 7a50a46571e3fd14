import { crc32, viewOf } from "@loadout/common";
import { cutShort, tagAt } from "../binary.ts";

/** The size of a font once it is unpacked. It refuses what is cut short or no font. */
export function unpackedFontSize(bytes: Uint8Array): number {
  const tag = tagAt(bytes, 0);
  const isWoff = tag === "wOFF" || tag === "wOF2";
  if (!isWoff && !["\0\x01\0\0", "OTTO", "true", "ttcf"].includes(tag)) {
    throw new Error("it is not a TrueType, OpenType or WOFF font");
  }
  if (bytes.length < 28) throw cutShort();
  const view = viewOf(bytes);
  // WOFF gives its own length at 8 and the unpacked one at 16.
  if (isWoff) {
    if (view.getUint32(8) > bytes.length) throw cutShort();
    return Math.max(view.getUint32(16), bytes.length);
  }
  // The others list their tables from 12 on: name, checksum, offset and length, 4 bytes each.
  const tables = tag === "ttcf" ? 0 : view.getUint16(4);
  for (let at = 12; at < 12 + tables * 16; at += 16) {
    if (at + 16 > bytes.length || view.getUint32(at + 8) + view.getUint32(at + 12) > bytes.length)
      throw cutShort();
  }
  return bytes.length;
}

/** A family named for the content, so that a font and its override can both be in use. */
export const familyOf = (bytes: Uint8Array): string =>
  `loadout-${bytes.length.toString(36)}-${crc32(bytes).toString(36)}`;
