import { crc32 } from "node:zlib";
import { MOST_BLOCK_BYTES, padded, TAR_BLOCK } from "@loadout/archive";
import { type Bytes, concat } from "@loadout/common";
import type { Piece } from "./compress.ts";
import { tarHeader } from "./tar.ts";
import { type InputFile, PIECE } from "./writer.ts";

/** A file of this size or more has blocks of its own. */
const LARGE = 32 * 1024;
/** Blocks of small files have at least this size, and about twice that on average. */
const REACH = 11 * 1024;

/** A file as it was placed, with the length of the tar header before it. */
export interface Placed {
  readonly file: InputFile;
  readonly headerLength: number;
}

/**
 * The small files after which a block ends. Each file draws a number from its path, and the lowest within
 * reach ends a block. So blocks are of much the same size, and a change moves no boundary out of its reach.
 */
function blockEnds(small: readonly InputFile[]): Set<InputFile> {
  let end = 0;
  const marks = small.map(({ path, size }) => {
    end += TAR_BLOCK + padded(size);
    // The product scatters the CRCs of numbered files.
    return { end, draw: Math.imul(crc32(path), 0x9e3779b1) };
  });
  const isLowest = (i: number, step: number): boolean => {
    const own = marks[i]!;
    for (let j = i + step; marks[j] && Math.abs(marks[j]!.end - own.end) < REACH; j += step)
      if (marks[j]!.draw < own.draw) return false;
    return true;
  };
  return new Set(small.filter((_, i) => isLowest(i, -1) && isLowest(i, 1)));
}

/** A file's tar entry, in pieces. A small file's is one piece. */
function* entryOf(file: InputFile, placed: Placed[]): Generator<Bytes> {
  const header = tarHeader(file.path, file.size);
  placed.push({ file, headerLength: header.length });
  for (let at = 0; at === 0 || at < file.size; at += PIECE) {
    const start = at === 0 ? header.length : 0;
    const length = Math.min(PIECE, file.size - at);
    const piece = new Uint8Array(start + padded(length));
    if (at === 0) piece.set(header);
    file.readInto(piece.subarray(start, start + length), at);
    yield piece;
  }
}

/** Cuts a group's tar entries into blocks, and adds its files to `placed` in the order in which they lie. */
export function* blocksOf(group: readonly InputFile[], placed: Placed[]): Generator<Piece> {
  const ends = blockEnds(group.filter(({ size }) => size < LARGE));
  let shared: Bytes[] = [];
  let sharedSize = 0;
  // Large files wait until the shared block around them ends, so that they do not split it.
  let large: InputFile[] = [];
  for (const file of group) {
    if (file.size >= LARGE) large.push(file);
    else {
      shared.push(...entryOf(file, placed));
      sharedSize += shared.at(-1)!.length;
    }
    const full = sharedSize > MOST_BLOCK_BYTES / 2;
    if (!(full || ends.has(file) || file === group.at(-1))) continue;
    if (shared.length > 0) yield { bytes: concat(shared), mixed: true };
    for (const waiting of large) for (const bytes of entryOf(waiting, placed)) yield { bytes, mixed: false };
    [shared, sharedSize, large] = [[], 0, []];
  }
}
