// A compressed record holds the u32 inflated size, then a zlib stream.
import { concat, describe, LoadoutError, viewOf } from "@loadout/common";
import { unzlibSync, zlibSync } from "fflate";
import { damaged } from "../problems.ts";
import { u32At } from "./bytes.ts";

const MAX_INFLATED = 64 * 2 ** 20;
const BEST_DEFLATE_RATIO = 1032;

function checkSize(size: number): void {
  if (size <= MAX_INFLATED) return;
  throw new LoadoutError(
    "limit",
    `it inflates to ${size} bytes, and the limit for a record is ${MAX_INFLATED}`,
  );
}

/** The subrecord bytes of a compressed record. It never produces more than the record declares. */
export function inflateRecord(stored: Uint8Array): Uint8Array {
  if (stored.length < 4) throw damaged("it is marked as compressed and has no inflated size");
  const size = u32At(stored, 0);
  if (size > stored.length * BEST_DEFLATE_RATIO) {
    throw damaged(`its ${stored.length} bytes cannot inflate to the ${size} that it declares`);
  }
  checkSize(size);
  let data: Uint8Array;
  try {
    // fflate drops what does not fit, so the spare byte is what shows a stream that is too long.
    data = unzlibSync(stored.subarray(4), { out: new Uint8Array(size + 1) });
  } catch (error) {
    throw damaged(`its compressed data is damaged (${describe(error)})`);
  }
  if (data.length > size) throw damaged(`it inflates to more than the ${size} bytes that it declares`);
  if (data.length < size)
    throw damaged(`it inflates to ${data.length} bytes, not the ${size} that it declares`);
  if (!hasChecksum(stored, adler32(data)))
    throw damaged("its compressed data is damaged (the checksum is wrong)");
  return data;
}

/** The checksum that ends a zlib stream. fflate does not compare it. */
function adler32(data: Uint8Array): number {
  const MODULUS = 65521;
  // So many bytes can be summed before the sums outgrow 31 bits.
  const RUN = 3800;
  let [low, high] = [1, 0];
  for (let at = 0; at < data.length; ) {
    for (const end = Math.min(at + RUN, data.length); at < end; at++) {
      low += data[at]!;
      high += low;
    }
    low %= MODULUS;
    high %= MODULUS;
  }
  return high * 2 ** 16 + low;
}

/** Searches from the end, because the record may be padded after its stream. */
function hasChecksum(stored: Uint8Array, checksum: number): boolean {
  const view = viewOf(stored);
  for (let at = stored.length - 4; at > 4; at--) if (view.getUint32(at) === checksum) return true;
  return false;
}

/** The stored form of a record's subrecord bytes. */
export function deflateRecord(data: Uint8Array): Uint8Array {
  checkSize(data.length);
  const stored = concat([new Uint8Array(4), zlibSync(data, { level: 9 })]);
  viewOf(stored).setUint32(0, data.length, true);
  return stored;
}
