// A compressed record holds the u32 inflated size, then a zlib stream.
import { LoadoutError } from "@loadout/common";
import {
  deflate,
  Z_FINISH,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit,
  zlibInflateReset,
} from "pako";
import { damaged } from "../problems.ts";
import { concat, u32At, viewOf } from "./bytes.ts";

const MAX_INFLATED = 64 * 2 ** 20;
const BEST_DEFLATE_RATIO = 1032;
const NOTHING = new Uint8Array(0);

// Setting up a stream costs more than inflating a typical record.
let shared: ZStream | undefined;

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
  if (shared) zlibInflateReset(shared);
  else {
    shared = new ZStream();
    zlibInflateInit(shared);
  }
  // The spare byte tells a stream that is too long from one that is cut.
  const output = new Uint8Array(size + 1);
  Object.assign(shared, { input: stored, next_in: 4, avail_in: stored.length - 4 });
  Object.assign(shared, { output, next_out: 0, avail_out: output.length });
  const ended = zlibInflate(shared, Z_FINISH) === Z_STREAM_END;
  shared.input = shared.output = NOTHING;
  const made = shared.next_out;
  if (made > size) throw damaged(`it inflates to more than the ${size} bytes that it declares`);
  if (!ended) throw damaged(`its compressed data is damaged (${shared.msg || "it ends early"})`);
  if (made < size) throw damaged(`it inflates to ${made} bytes, not the ${size} that it declares`);
  return output.subarray(0, size);
}

/** Compresses as the games' editors do, with stock zlib's output, at the level of what it replaces. */
export function deflateRecord(data: Uint8Array, replaced?: Uint8Array): Uint8Array {
  checkSize(data.length);
  const level = replaced?.[5] === 0xda ? 9 : 6;
  const stored = concat([new Uint8Array(4), deflate(data, { level, legacyHash: true })]);
  viewOf(stored).setUint32(0, data.length, true);
  return stored;
}
