// A plugin is a TES4 record and then groups, which hold records and groups. Both have a header of 20
// bytes (Oblivion) or 24 (Skyrim):
//
//   record: signature, u32 size without the header, u32 flags, u32 FormID,     u32 stamp, [u16 form version, u16]
//   group:  "GRUP",    u32 size with the header,    label,     i32 group type, u32 stamp, [u32]
import { LoadoutError, viewOf } from "@loadout/common";
import { damaged } from "../problems.ts";
import { signatureCode, signatureText, u32At } from "./bytes.ts";

/** Where each member of a header starts. */
export const Header = {
  signature: 0,
  size: 4,
  flags: 8,
  label: 8,
  formId: 12,
  groupType: 12,
  formVersion: 20,
} as const;
/** The signature of a group. */
export const GRUP = signatureCode("GRUP");
/** The parent of the TES4 record and of top-level groups. */
export const FILE = -1;
/** How deep groups may nest. The games go five deep. */
export const MAX_DEPTH = 32;

/** Every record and group of a file, numbered in file order. Node 0 is the TES4 record. */
export interface Nodes {
  readonly offsets: Uint32Array;
  readonly parents: Int32Array;
}

/** The size of a file's headers, told by where its HEDR subrecord lies. */
export function headerSizeOf(bytes: Uint8Array): 20 | 24 {
  const signatureAt = (at: number): string => (at + 4 > bytes.length ? "" : signatureText(u32At(bytes, at)));
  if (signatureAt(0) === "TES3")
    throw new LoadoutError("unsupported", "Morrowind plugins have another format");
  if (bytes.length >= 4 && signatureAt(0) !== "TES4")
    throw damaged("not a plugin: offset 0 does not hold TES4");
  if (signatureAt(20) === "HEDR") return 20;
  if (signatureAt(24) === "HEDR") return 24;
  if (bytes.length < 28) throw damaged(`the file is cut short at offset ${bytes.length}, inside its header`);
  throw damaged("not a plugin: there is no HEDR at offset 20 or 24");
}

function overrun(bytes: Uint8Array, at: number, needed: number, end: number, inGroup: boolean): LoadoutError {
  const what = end - at < 4 ? "the header" : signatureText(u32At(bytes, at));
  const outer = inGroup ? "its group" : "the file";
  const cause = inGroup ? "The file is damaged." : "The file is cut short or damaged.";
  return damaged(
    `${what} at offset ${at} needs ${needed} bytes, and ${outer} ends at offset ${end}. ${cause}`,
  );
}

/** Walks the headers, and checks that each record and group lies inside what holds it. */
export function scan(bytes: Uint8Array, headerSize: number): Nodes {
  if (bytes.length >= 2 ** 32) throw new LoadoutError("limit", "a plugin must be smaller than 4 GiB");
  const view = viewOf(bytes);
  // Room for the most that could fit. Pages that are never written cost nothing.
  const offsets = new Uint32Array(Math.floor(bytes.length / headerSize));
  const parents = new Int32Array(offsets.length);
  const outerEnds: number[] = [];
  let count = 0;
  let parent = FILE;
  let end = bytes.length;
  for (let at = 0; at < bytes.length; ) {
    while (at === end) {
      end = outerEnds.pop()!;
      parent = parents[parent]!;
    }
    if (end - at < headerSize) throw overrun(bytes, at, headerSize, end, parent !== FILE);
    const isGroup = view.getUint32(at, true) === GRUP;
    const size = view.getUint32(at + Header.size, true) + (isGroup ? 0 : headerSize);
    if (size > end - at) throw overrun(bytes, at, size, end, parent !== FILE);
    offsets[count] = at;
    parents[count] = parent;
    if (isGroup) {
      if (size < headerSize)
        throw damaged(`the group at offset ${at} claims ${size} bytes, less than its header`);
      if (outerEnds.push(end) > MAX_DEPTH)
        throw damaged(`groups nest more than ${MAX_DEPTH} deep at offset ${at}`);
      parent = count;
      end = at + size;
      at += headerSize;
    } else {
      if (parent === FILE && at > 0) throw damaged(`expected a group at offset ${at}. The file is damaged.`);
      at += size;
    }
    count++;
  }
  return { offsets: offsets.slice(0, count), parents: parents.slice(0, count) };
}
