import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import type { Bytes } from "@loadout/common";
import { deflateMixed, deflateUniform } from "./deflate.ts";

/** What is compressed by itself. */
export interface Piece {
  readonly bytes: Bytes;
  /** Whether it holds several files, of which some may be compressed already. */
  readonly mixed: boolean;
}

export interface Compressed {
  /** Ends with a full flush, so it inflates alone and can be followed by more. */
  readonly deflated: Uint8Array;
  readonly size: number;
  readonly crc: number;
  readonly sha256: Uint8Array;
}

/** Enough work ahead to keep Node's thread pool busy. Each piece under way also has 256 kB of zlib's. */
const MOST_BYTES_AHEAD = 8 * 2 ** 20;
const MOST_PIECES_AHEAD = 64;

export async function compress({ bytes, mixed }: Piece): Promise<Compressed> {
  const deflating = mixed ? deflateMixed(bytes) : deflateUniform(bytes);
  const [crc, sha256] = [crc32(bytes), createHash("sha256").update(bytes).digest()];
  return { deflated: await deflating, size: bytes.length, crc, sha256 };
}

/** Compresses several pieces at once, with bounded memory, and gives them in order. */
export async function* compressAll(pieces: Iterable<Piece>): AsyncGenerator<Compressed> {
  const underWay: Promise<Compressed>[] = [];
  let bytesAhead = 0;
  for (const piece of pieces) {
    const result = compress(piece);
    // Its failure is thrown at its turn, which never comes if the job ends first.
    result.catch(() => {});
    underWay.push(result);
    bytesAhead += piece.bytes.length;
    while (bytesAhead > MOST_BYTES_AHEAD || underWay.length > MOST_PIECES_AHEAD) {
      const oldest = await underWay.shift()!;
      bytesAhead -= oldest.size;
      yield oldest;
    }
  }
  yield* underWay;
}
