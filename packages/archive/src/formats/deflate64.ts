import { type Bytes, pace } from "@loadout/common";
import { chunksOf, streamOf } from "@loadout/source";
// @ts-expect-error zip.js has no types for this file, the only one of it that is needed.
import { DecompressionStreamZlib } from "../../../../node_modules/@zip.js/zip.js/lib/core/streams/zlib-js/zlib-streams.min.js";

/** The decoder inflates all of a write at once, and Deflate64 can grow 29,000-fold. */
const SLICE = 1024;

/** Inflates what Windows Explorer writes for large files. It stops at the first byte past `size`. */
export async function inflate64(packed: Bytes, size: number): Promise<Bytes> {
  async function* slices(): AsyncGenerator<Bytes> {
    for (let at = 0; at < packed.length; at += SLICE) {
      await pace();
      yield packed.subarray(at, at + SLICE);
    }
  }
  const decoder = new DecompressionStreamZlib("deflate64-raw") as TransformStream<Bytes, Bytes>;
  const output = new Uint8Array(size);
  let length = 0;
  for await (const chunk of chunksOf(streamOf(slices()).pipeThrough(decoder))) {
    if (length + chunk.length > size) throw new Error("it inflates past its stated size");
    output.set(chunk, length);
    length += chunk.length;
  }
  return output.subarray(0, length);
}
