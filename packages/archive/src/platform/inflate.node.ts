import { constants, crc32, inflateRaw, inflateRawSync } from "node:zlib";
import type { Bytes } from "../bytes.ts";
import type { Deflated } from "../formats/deflated.ts";

/** Below this, a trip to the thread pool costs more than the work. */
const POOL_FROM = 96 * 1024;

/** Inflates, and checks the size and the CRC. The result may be part of a larger buffer. */
export async function inflate(deflated: Bytes, { size, crc }: Deflated): Promise<Bytes> {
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
  if (output.length !== size || crc32(output) !== crc) throw new Error("wrong CRC");
  return new Uint8Array(output.buffer as ArrayBuffer, output.byteOffset, size);
}
