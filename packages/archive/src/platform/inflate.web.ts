import type { Bytes } from "@loadout/common";
import { type Deflated, FINAL_BLOCK, gzipTrailer } from "../formats/deflated.ts";

const GZIP_HEADER = Uint8Array.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0);
/** A browser inflates all of a write at once, and deflate can grow a thousandfold. */
const SLICE = 64 * 1024;

/** Inflates, and checks the size and the CRC. Framed as gzip, the CRC is checked by native code. */
export async function inflate(deflated: Bytes, { size, crc, unfinished }: Deflated): Promise<Bytes> {
  const parts = [GZIP_HEADER];
  for (let at = 0; at < deflated.length; at += SLICE) parts.push(deflated.subarray(at, at + SLICE));
  if (unfinished) parts.push(FINAL_BLOCK);
  parts.push(gzipTrailer(crc, size));

  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  // A failure also rejects the read below.
  Promise.all([...parts.map((part) => writer.write(part)), writer.close()]).catch(() => {});
  const reader = readable.getReader();
  const output = new Uint8Array(size);
  for (let at = 0; ; ) {
    const { value } = await reader.read();
    if (!value) return output;
    if (at + value.length > size) {
      await reader.cancel();
      throw new Error("it inflates past its stated size");
    }
    output.set(value, at);
    at += value.length;
  }
}

export async function inflateParts(deflated: Bytes, known: Deflated): Promise<Bytes[]> {
  return [await inflate(deflated, known)];
}
