// A record's data is a run of: signature, u16 length, data. Longer data is announced by an XXXX
// subrecord that holds the u32 length.
import { LoadoutError, viewOf } from "@loadout/common";
import { sameBytes } from "../compare.ts";
import { badValue, damaged } from "../problems.ts";
import { signatureCode, signatureText, u32At } from "./bytes.ts";

/** One subrecord, not decoded. */
export interface Subrecord {
  /** Its four-character signature. */
  type: string;
  data: Uint8Array;
  /** Set when the file gave short data an `XXXX` length, so that it is written that way again. */
  oversize?: boolean;
}

const HEADER = 6;
const LONGEST = 0xffff;
const MAX_SUBRECORDS = 250_000;
const XXXX = signatureCode("XXXX");

function checkCount(count: number): void {
  if (count > MAX_SUBRECORDS)
    throw new LoadoutError("limit", `it has more than ${MAX_SUBRECORDS} subrecords`);
}

/** Splits a record's data, or its start as far as the first subrecord of type `until`. Nothing is copied. */
export function splitSubrecords(data: Uint8Array, until?: string): Subrecord[] {
  const subrecords: Subrecord[] = [];
  let announced: number | undefined;
  for (let at = 0; at < data.length || announced !== undefined; ) {
    const start = at + HEADER;
    if (start > data.length) throw damaged(`its data ends inside a subrecord's header, at byte ${at}`);
    const code = u32At(data, at);
    const type = signatureText(code);
    const length = announced ?? data[at + 4]! | (data[at + 5]! << 8);
    if (length > data.length - start) {
      throw damaged(
        `${type} at byte ${at} of its data claims ${length} bytes, and ${data.length - start} are left`,
      );
    }
    if (code === XXXX) {
      if (length !== 4 || announced !== undefined)
        throw damaged(`XXXX at byte ${at} of its data is malformed`);
      announced = u32At(data, start);
    } else {
      const subrecord: Subrecord = { type, data: data.subarray(start, start + length) };
      if (announced !== undefined && length <= LONGEST) subrecord.oversize = true;
      checkCount(subrecords.push(subrecord));
      if (type === until) break;
      announced = undefined;
    }
    at = start + length;
  }
  return subrecords;
}

const isOversize = ({ data, oversize }: Subrecord): boolean => oversize === true || data.length > LONGEST;

/** The data of a record that holds these subrecords. */
export function joinSubrecords(subrecords: readonly Subrecord[]): Uint8Array {
  checkCount(subrecords.length);
  let size = 0;
  for (const subrecord of subrecords) {
    if (subrecord.type === "XXXX") throw badValue("leave XXXX out: it is written wherever it is needed");
    if (!(subrecord.data instanceof Uint8Array))
      throw badValue(`${subrecord.type} needs a Uint8Array as data`);
    size += HEADER + subrecord.data.length + (isOversize(subrecord) ? HEADER + 4 : 0);
  }
  const bytes = new Uint8Array(size);
  const view = viewOf(bytes);
  let at = 0;
  for (const subrecord of subrecords) {
    const { type, data } = subrecord;
    if (isOversize(subrecord)) {
      view.setUint32(at, XXXX, true);
      view.setUint16(at + 4, 4, true);
      view.setUint32(at + HEADER, data.length, true);
      at += HEADER + 4;
    } else {
      view.setUint16(at + 4, data.length, true);
    }
    view.setUint32(at, signatureCode(type), true);
    bytes.set(data, at + HEADER);
    at += HEADER + data.length;
  }
  return bytes;
}

/** Whether two lists hold the same subrecords in the same order. */
export function sameSubrecords(a: readonly Subrecord[], b: readonly Subrecord[]): boolean {
  return (
    a.length === b.length &&
    a.every(({ type, data }, i) => type === b[i]!.type && sameBytes(data, b[i]!.data))
  );
}

/** A copy that shares no memory with the original. */
export function copySubrecords(subrecords: readonly Subrecord[]): Subrecord[] {
  return splitSubrecords(joinSubrecords(subrecords));
}
