import { createInflateRaw, inflateRawSync } from "node:zlib";
import { concat, viewOf } from "@loadout/common";
import type { DecodedImage } from "./platform.node.ts";
import { readPngChunks } from "./png-chunks.ts";
import { type PngFormat, PngRows } from "./png-rows.ts";

/** The bit depths that each colour type may have: grey, RGB, palette, grey with alpha, and RGBA. */
const DEPTHS: Record<number, number[]> = {
  0: [1, 2, 4, 8, 16],
  2: [8, 16],
  3: [1, 2, 4, 8],
  4: [8, 16],
  6: [8, 16],
};
/** Chromium's limit. */
const LONGEST_SIDE = 1_000_000;
/** A larger picture is inflated a piece at a time on another thread, so that it is never in memory twice. */
const PIECE_BYTES = 2 ** 20;

/** Decodes a PNG that is not cut. It takes and refuses the same files as Chromium. */
export async function decodePng(png: Uint8Array): Promise<DecodedImage> {
  const chunks = readPngChunks(png);
  const format = formatOf(chunks);
  const rows = new PngRows(format);
  const parts = chunks.filter(({ name }) => name === "IDAT").map(({ data }) => data);
  // Past zlib's header. Its checksum is not read: the chunks have their own, and some tools get it wrong.
  const deflated = (parts.length === 1 ? parts[0]! : concat(parts)).subarray(2);
  const whole = rows.pixels.length < PIECE_BYTES && inflateSmall(deflated, rows.pixels.length);
  if (whole) rows.add(whole);
  else {
    for await (const piece of createInflateRaw({ chunkSize: PIECE_BYTES }).end(deflated)) {
      rows.add(piece);
      if (rows.isComplete) break;
    }
  }
  if (!rows.isComplete) throw new Error("rows are missing");
  return { width: format.width, height: format.height, data: new Uint8ClampedArray(rows.pixels.buffer) };
}

/** Gives nothing for data that is damaged or longer than its picture. Going piece by piece tells which. */
function inflateSmall(deflated: Uint8Array, size: number): Uint8Array | undefined {
  try {
    return inflateRawSync(deflated, { chunkSize: 64 + size + (size >> 2), maxOutputLength: 3 * size });
  } catch {
    return undefined;
  }
}

// IHDR is: width (4), height (4), bit depth, colour type, compression, filtering, interlacing.
function formatOf(chunks: readonly { name: string; data: Uint8Array }[]): PngFormat {
  const find = (wanted: string): Uint8Array | undefined => chunks.find(({ name }) => name === wanted)?.data;
  const header = chunks[0]!.data;
  const [width, height] = [viewOf(header).getUint32(0), viewOf(header).getUint32(4)];
  const [depth = 0, colorType = 0, compression, filtering, interlacing = 0] = header.subarray(8);
  const palette = find("PLTE");
  const isValid =
    chunks[0]!.name === "IHDR" &&
    [width, height].every((side) => side > 0 && side <= LONGEST_SIDE) &&
    DEPTHS[colorType]?.includes(depth) &&
    (colorType !== 3 || palette) &&
    !(compression || filtering || interlacing > 1);
  if (!isValid) throw new Error("bad IHDR chunk");
  return { width, height, depth, colorType, isInterlaced: interlacing === 1, palette, alpha: find("tRNS") };
}
