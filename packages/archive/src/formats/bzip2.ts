/// <reference path="./unbzip2-stream.d.ts" />

import { type Bytes, concat } from "@loadout/common";
import bzip2 from "unbzip2-stream/lib/bzip2.js";
import type { Decompress } from "./compressed.ts";

const BLOCK_UNIT = 100_000;
/** The decoder cannot pause inside a block, so it is given more than the largest block takes. */
const LOOK_AHEAD = 12 * BLOCK_UNIT;
const CHUNK = 256 * 1024;

/** Bits from the most significant down, as the decoder asks for them. `null` skips to a byte's start. */
class BitReader {
  bytes: Bytes = new Uint8Array();
  position = 0;

  get rest(): Bytes {
    return this.bytes.subarray(this.position >>> 3);
  }

  add(chunks: readonly Bytes[]): void {
    this.bytes = concat([this.rest, ...chunks]);
    this.position &= 7;
  }

  readonly read = (count: number | null): number => {
    const end = count === null ? (this.position + 7) & ~7 : this.position + count;
    if (end > this.bytes.length * 8) throw new Error("unexpected end");
    let value = 0;
    for (let at = this.position; at < end; ) {
      const taken = Math.min(8 - (at & 7), end - at);
      at += taken;
      value = (value << taken) | ((this.bytes[(at - 1) >>> 3]! >>> (-at & 7)) & ((1 << taken) - 1));
    }
    this.position = end;
    return value;
  };
}

/** Only the library's block decoder is used: its stream wrapper needs Node's built-ins. */
export const decompress: Decompress = async function* (input) {
  const bits = new BitReader();
  const chunks = input();
  const refill = async (): Promise<void> => {
    const more: Bytes[] = [];
    for (let have = bits.rest.length; have < LOOK_AHEAD; have += more.at(-1)!.length) {
      const next = await chunks.next();
      if (next.done) break;
      more.push(next.value);
    }
    if (more.length > 0) bits.add(more);
  };
  const scratch = new Int32Array(9 * BLOCK_UNIT);
  const full: Bytes[] = [];
  let chunk = new Uint8Array(CHUNK);
  let filled = 0;
  const write = (byte: number): void => {
    chunk[filled++] = byte;
    if (filled < CHUNK) return;
    full.push(chunk);
    chunk = new Uint8Array(CHUNK);
    filled = 0;
  };

  try {
    // Parallel compressors write several streams, one after another.
    for (await refill(); bits.rest.some((byte) => byte !== 0); await refill()) {
      const blockSize = bzip2.header(bits.read) * BLOCK_UNIT;
      for (let crc: number | null = 0; crc !== null; await refill()) {
        crc = bzip2.decompress(bits.read, write, scratch, blockSize, crc);
        yield* full.splice(0);
      }
    }
    yield chunk.subarray(0, filled);
  } finally {
    await chunks.return(undefined);
  }
};
