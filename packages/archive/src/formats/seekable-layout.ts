// The header and the index of a seekable .tgz. docs/seekable-tgz.md specifies both.

import { type Bytes, checkLimit, type Limits, startsWith, toBase64, viewOf } from "@loadout/common";
import type { Span } from "@loadout/source";
import type { Deflated } from "./deflated.ts";
import { IndexListing } from "./seekable-listing.ts";

export const FORMAT_VERSION = 1;
export const INTEGRITY_PREFIX = "index-sha256-";
/** A gzip header with no time, and one extra field, "LO", of 56 bytes. */
export const MAGIC = "\x1f\x8b\x08\x04\0\0\0\0\0\xff\x3c\0LO\x38\0";
export const HEADER_SIZE = 72;
/** The final deflate block, and gzip's CRC and length. */
export const TRAILER_SIZE = 10;
export const MOST_BLOCK_BYTES = 4 * 2 ** 20;

export interface Header {
  /** The block that holds the index, as a tar entry. */
  readonly indexBlock: Span & Deflated;
  readonly indexSize: number;
  /** The end of the manifest's blocks, which opening reads along with the index. */
  readonly headEnd: number;
  /** Base64. Only a claim until the index has been hashed. */
  readonly indexHash: string;
}

export interface Block extends Deflated {
  /** Where its inflated bytes lie in the tar, counted from the end of the index entry. */
  readonly offset: number;
  /** Where its deflated bytes lie in the file. */
  readonly span: Span;
  readonly number: number;
}

export interface Index {
  readonly blocks: readonly Block[];
  readonly listing: IndexListing;
  /** The SHA-256 of a block's inflated bytes, in base64. */
  hashOf(block: Block): string;
}

/** Gives `undefined` for any other file, and for a later version, which still reads as a plain .tar.gz. */
export function readHeader(head: Bytes): Header | undefined {
  if (head.length < HEADER_SIZE || !startsWith(head, MAGIC)) return undefined;
  const field = (n: number): number => viewOf(head).getUint32(MAGIC.length + 4 * n, true);
  if (field(0) !== FORMAT_VERSION) return undefined;
  return {
    indexBlock: { offset: HEADER_SIZE, length: field(1), size: field(2), crc: field(3), unfinished: true },
    indexSize: field(4),
    headEnd: field(5),
    indexHash: toBase64(head.subarray(40, HEADER_SIZE)),
  };
}

/** Throws a `RangeError` for an index that contradicts itself. `start` is where the first block lies. */
export function readIndex(bytes: Bytes, start: number, limits: Limits, label: string): Index {
  const view = viewOf(bytes);
  const u32 = (at: number): number => view.getUint32(at, true);
  const [blockCount, fileCount] = [u32(4), u32(8)];
  checkLimit(limits, "files", fileCount, label);
  const filesAt = 12 + 12 * blockCount;
  const hashesAt = filesAt + 12 * fileCount;
  const pathsAt = hashesAt + 32 * blockCount;
  if (u32(0) !== FORMAT_VERSION || pathsAt > bytes.length) throw new RangeError("wrong counts");

  const blocks: Block[] = [];
  let tarSize = 0;
  for (let number = 0, at = start; number < blockCount; number++) {
    const length = u32(12 + 4 * number);
    const size = u32(12 + 4 * (blockCount + number));
    if (size === 0 || size > MOST_BLOCK_BYTES || length > 2 * MOST_BLOCK_BYTES)
      throw new RangeError("wrong block size");
    const crc = u32(12 + 4 * (2 * blockCount + number));
    blocks.push({ offset: tarSize, size, crc, unfinished: true, span: { offset: at, length }, number });
    tarSize += size;
    at += length;
  }

  const listing = new IndexListing(fileCount, bytes.subarray(filesAt, hashesAt), bytes.subarray(pathsAt));
  if (listing.end >= tarSize) throw new RangeError("files lie past the last block");
  const hashes = bytes.slice(hashesAt, pathsAt);
  return {
    blocks,
    listing,
    hashOf: ({ number }) => toBase64(hashes.subarray(32 * number, 32 * number + 32)),
  };
}
