// A modio file is a run of signed 32-bit little-endian cells:
//   version, the file's length in cells, the number of tags
//   for each tag: the tag, and where its block starts, in cells from the first block
//   for each tag, a block: the tag, its length, its cells
import { LoadoutError } from "@loadout/common";
import { showTag } from "./tags.ts";

const HEADER = 3;

/** What a save holds: its version, and each tag's cells in the file's order. */
export interface Contents {
  readonly version: number;
  readonly blocks: Map<number, Int32Array>;
}

/** Reads a file. There is no checksum, so every count and position must agree with the others. */
export function readModio(bytes: Uint8Array, name: string): Contents {
  const damaged = (problem: string): LoadoutError =>
    new LoadoutError(
      "bad-save",
      `${name} is damaged, or is not a save: ${problem}. It has been left as it is; restore it from a copy, or remove it with deleteSave.`,
    );
  if (!(bytes instanceof Uint8Array)) throw damaged("it is not stored as bytes");
  if (bytes.length < HEADER * 4) throw damaged(`it has only ${bytes.length} bytes`);
  const cells = new Int32Array(new Uint8Array(bytes).buffer, 0, Math.floor(bytes.length / 4));
  const [version, length, count] = cells as unknown as [number, number, number];
  if (length * 4 !== bytes.length)
    throw damaged(`it has ${bytes.length} bytes, but its header says ${length * 4}`);
  if (count < 0 || HEADER + count * 4 > length) throw damaged(`it has no room for its ${count} tags`);

  const blocks = new Map<number, Int32Array>();
  const body = HEADER + count * 2;
  let at = body;
  for (let entry = HEADER; entry < body; entry += 2) {
    const tag = cells[entry]!;
    const size = cells[at + 1] ?? -1;
    if (cells[entry + 1] !== at - body || cells[at] !== tag)
      throw damaged(`${showTag(tag)} is not where it is listed`);
    if (size < 0 || at + 2 + size > length) throw damaged(`${showTag(tag)} runs past the end`);
    if (blocks.has(tag)) throw damaged(`${showTag(tag)} is there twice`);
    blocks.set(tag, cells.subarray(at + 2, at + 2 + size));
    at += 2 + size;
  }
  // With no tags, modio still writes one directory entry, which means nothing.
  if (at !== length && !(count === 0 && length === HEADER + 2))
    throw damaged(`${length - at} cells belong to no tag`);
  return { version, blocks };
}

/** Writes a file. */
export function writeModio({ version, blocks }: Contents): Uint8Array {
  const body = HEADER + blocks.size * 2;
  let length = body;
  for (const block of blocks.values()) length += 2 + block.length;
  const cells = new Int32Array(length);
  cells.set([version, length, blocks.size]);
  let [entry, at] = [HEADER, body];
  for (const [tag, block] of blocks) {
    cells[entry++] = tag;
    cells[entry++] = at - body;
    cells[at++] = tag;
    cells[at++] = block.length;
    cells.set(block, at);
    at += block.length;
  }
  return new Uint8Array(cells.buffer);
}
