import { type Bytes, LoadoutError, onDemand } from "@loadout/common";
import { chunksOf, streamOf } from "@loadout/source";
import type { Decompress } from "../formats/compressed.ts";

const loadMembers = onDemand(() => import("../formats/gzip-members.ts"));

/** A browser inflates all of a write at once, and deflate can grow a thousandfold. */
const SLICE = 64 * 1024;

async function* sliced(chunks: AsyncIterable<Bytes>): AsyncGenerator<Bytes> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += SLICE) yield chunk.subarray(at, at + SLICE);
  }
}

export const decompress: Decompress = async function* (input, label, context) {
  let given = 0;
  try {
    for await (const chunk of chunksOf(
      streamOf(sliced(input())).pipeThrough(new DecompressionStream("gzip")),
    )) {
      given += chunk.length;
      yield chunk;
    }
  } catch (error) {
    if (error instanceof LoadoutError) throw error;
    // DecompressionStream refuses a second member and trailing zeros as it refuses damage.
    const { gunzipMembers } = await loadMembers();
    for await (const chunk of gunzipMembers(input, label, context)) {
      if (chunk.length > given) yield chunk.subarray(given);
      given = Math.max(0, given - chunk.length);
    }
  }
};
