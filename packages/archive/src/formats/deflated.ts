import { type Bytes, viewOf } from "@loadout/common";

/** What is known of a raw deflate stream before it is inflated. */
export interface Deflated {
  readonly size: number;
  readonly crc: number;
  /** It ends with a flush, and lacks a final block. */
  readonly unfinished: boolean;
}

/** An empty block that ends a deflate stream. */
export const FINAL_BLOCK: Bytes = Uint8Array.of(3, 0);

/** Deflate cannot shrink data further than this, so a larger stated size is false. */
export const BEST_RATIO = 1032;

/** What ends a gzip member. */
export function gzipTrailer(crc: number, size: number): Bytes {
  const trailer = new Uint8Array(8);
  viewOf(trailer).setUint32(0, crc, true);
  viewOf(trailer).setUint32(4, size, true);
  return trailer;
}
