import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { Decompress } from "../formats/compressed.ts";

/** Node's zlib checks each CRC, and takes several members and trailing zeros. */
export const decompress: Decompress = (input) =>
  // A failure also ends the iteration of the stream that is returned.
  pipeline(Readable.from(input(), { highWaterMark: 1 }), createGunzip({ chunkSize: 2 ** 20 }), () => {});
