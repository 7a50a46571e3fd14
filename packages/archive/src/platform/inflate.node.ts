import { constants, crc32, inflateRaw, inflateRawSync } from "node:zlib";
import { type Bytes, joined } from "@loadout/common";
import type { Deflated } from "../formats/deflated.ts";

/** Below this, a trip to the thread pool costs more than the work. */
const POOL_FROM = 512 * 1024;

/** The data of a stream that has stored blocks only: each a type byte, a length, its complement, and the data. */
function storedParts(deflated: Bytes): Bytes[] | undefined {
  const parts: Bytes[] = [];
  let at = 0;
  while (at + 5 <= deflated.length) {
    const length = deflated[at + 1]! | (deflated[at + 2]! << 8);
    const complement = deflated[at + 3]! | (deflated[at + 4]! << 8);
    if (deflated[at]! > 1 || (length ^ complement) !== 0xffff) return undefined;
    if (length > 0) parts.push(deflated.subarray(at + 5, at + 5 + length));
    at += 5 + length;
  }
  // A block of a byte or two takes fewer than five, and an empty one takes two.
  return deflated.length - at <= 2 ? parts : undefined;
}

async function inflateWithZlib(deflated: Bytes, size: number): Promise<Bytes> {
  const options = {
    chunkSize: Math.max(size + 1, constants.Z_MIN_CHUNK),
    maxOutputLength: Math.max(size, 1),
    finishFlush: constants.Z_SYNC_FLUSH,
  };
  const output =
    size < POOL_FROM
      ? inflateRawSync(deflated, options)
      : await new Promise<Buffer>((resolve, reject) => {
          inflateRaw(deflated, options, (error, result) => (error ? reject(error) : resolve(result)));
        });
  return new Uint8Array(output.buffer as ArrayBuffer, output.byteOffset, output.length);
}

/** Inflates, and checks the size and the CRC. The parts may be views of `deflated`, or of a larger buffer. */
export async function inflateParts(deflated: Bytes, { size, crc }: Deflated): Promise<Bytes[]> {
  const parts = (deflated.length > size && storedParts(deflated)) || [await inflateWithZlib(deflated, size)];
  let [length, sum] = [0, 0];
  for (const part of parts) [length, sum] = [length + part.length, crc32(part, sum)];
  if (length !== size || sum !== crc) throw new Error("wrong CRC");
  return parts;
}

/** Like `inflateParts`, in one piece. */
export async function inflate(deflated: Bytes, known: Deflated): Promise<Bytes> {
  return joined(await inflateParts(deflated, known));
}
