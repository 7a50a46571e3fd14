import type { Bytes } from "@loadout/common";
import { crc32 } from "@loadout/common";
import type { Source } from "@loadout/source";
import { Spool } from "@loadout/source";
import { Gunzip } from "fflate";
import { damaged } from "../archive.ts";
import { type Decompress, lengthBeforeZeros } from "./compressed.ts";
import { gzipTrailer } from "./deflated.ts";

const SLICE = 16 * 1024;

async function hasTrailerAt(source: Source, offset: number, trailer: Bytes): Promise<boolean> {
  const found = await source.read(Math.max(0, offset), 8);
  return trailer.every((byte, i) => byte === found[i]);
}

/** Inflates gzip of several members or with trailing zeros. fflate checks no CRC, so this does. */
export const gunzipMembers: Decompress = async function* (input, label, context) {
  const source = new Spool(label, input, context);
  try {
    // Some of the zeros may belong to the last trailer.
    const end = await lengthBeforeZeros(source, await source.size());
    const output: Bytes[] = [];
    const ended: [offset: number, trailer: Bytes][] = [];
    let crc = 0;
    let size = 0;
    const gunzip = new Gunzip((chunk) => {
      crc = crc32(chunk, crc);
      size += chunk.length;
      output.push(chunk as Bytes);
    });
    gunzip.onmember = (offset) => {
      ended.push([offset - 8, gzipTrailer(crc, size)]);
      crc = size = 0;
    };
    for (let at = 0; at < end; at += SLICE) {
      gunzip.push(await source.read(at, Math.min(SLICE, end - at)));
      for (const [offset, trailer] of ended.splice(0)) {
        if (!(await hasTrailerAt(source, offset, trailer))) throw new Error("wrong CRC");
      }
      yield* output.splice(0);
    }
    const trailer = gzipTrailer(crc, size);
    const significant = trailer.findLastIndex((byte) => byte !== 0) + 1;
    // An empty member's trailer is all zeros, and so is the last byte of its data.
    const offset = significant === 0 ? end + 1 : end - significant;
    if (!(await hasTrailerAt(source, offset, trailer)))
      throw damaged(label, "its gzip data is cut short, or its CRC is wrong");
  } finally {
    await source.close();
  }
};
