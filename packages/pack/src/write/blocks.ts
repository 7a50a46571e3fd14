import { createHash } from "node:crypto";
import { MOST_BLOCK_BYTES, padded, TAR_BLOCK } from "@loadout/archive";
import { type Bytes, concat } from "@loadout/common";
import type { Piece } from "./compress.ts";
import { tarHeader } from "./tar.ts";
import { type InputFile, PIECE } from "./writer.ts";

/** A file of this size or more has blocks of its own. */
const LARGE = 32 * 1024;
/** A block of small files has at least this size. To read one file is to inflate its block, so few are much larger. */
const LEAST_SHARED = 12 * 1024;
/** By how much such a block goes past that size, on average. */
const MEAN_EXCESS = 8 * 1024;

/** A file as it was placed, with the length of the tar header before it. */
export interface Placed {
  readonly file: InputFile;
  readonly headerLength: number;
}

/** Depends on this file alone, so that soon after a changed file the boundaries are the old ones again. */
function mayEndBlock({ path, size }: InputFile): boolean {
  const draw = createHash("sha256").update(path).digest().readUInt32LE() / 2 ** 32;
  return draw < (TAR_BLOCK + padded(size)) / MEAN_EXCESS;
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
    const endsBlock = file.size < LARGE && sharedSize >= LEAST_SHARED && mayEndBlock(file);
    if (!(full || endsBlock || file === group.at(-1))) continue;
    if (shared.length > 0) yield { bytes: concat(shared), mixed: true };
    for (const waiting of large) for (const bytes of entryOf(waiting, placed)) yield { bytes, mixed: false };
    [shared, sharedSize, large] = [[], 0, []];
  }
}
