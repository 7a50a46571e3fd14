// A modio file is a run of signed 32-bit little-endian cells:
//   version, the file's length in cells, the number of tags
//   for each tag: the tag, and where its block starts, in cells from the first block
//   for each tag, a block: the tag, its length, its cells
// Loadout adds one more cell, the CRC-32 of all the others. The length does not count it, and modio
// never reads past the last block.
import { crc32, owned } from "@loadout/common";
import { bytesOf, type Contents } from "./contents.ts";
import { showTag } from "./tags.ts";

const HEADER = 3;

/** Why some bytes are not a save. */
export class Damage extends Error {}

/** Reads a file, and shares its memory. It may have no checksum, so its counts and positions must agree too. */
export function readModio(bytes: Uint8Array): Contents {
  if (!(bytes instanceof Uint8Array)) throw new Damage("it is not stored as bytes");
  if (bytes.length < HEADER * 4) throw new Damage(`it has only ${bytes.length} bytes`);
  const cells = new Int32Array(owned(bytes).buffer, 0, Math.floor(bytes.length / 4));
  const [version, length, count] = cells as unknown as [number, number, number];
  if (bytes.length === (length + 1) * 4) {
    if (cells[length] !== checksumOf(cells.subarray(0, length))) throw new Damage("its checksum is wrong");
  } else if (bytes.length !== length * 4) {
    throw new Damage(`it has ${bytes.length} bytes, but its header says ${length * 4}`);
  }
  if (count < 0 || HEADER + count * 4 > length) throw new Damage(`it has no room for its ${count} tags`);

  const blocks = new Map<number, Int32Array>();
  const body = HEADER + count * 2;
  let at = body;
  for (let entry = HEADER; entry < body; entry += 2) {
    const tag = cells[entry]!;
    const size = cells[at + 1] ?? -1;
    if (cells[entry + 1] !== at - body || cells[at] !== tag)
      throw new Damage(`${showTag(tag)} is not where it is listed`);
    if (size < 0 || at + 2 + size > length) throw new Damage(`${showTag(tag)} runs past the end`);
    if (blocks.has(tag)) throw new Damage(`${showTag(tag)} is there twice`);
    blocks.set(tag, cells.subarray(at + 2, at + 2 + size));
    at += 2 + size;
  }
  // With no tags, modio still writes one directory entry, which means nothing.
  if (at !== length && !(count === 0 && length === HEADER + 2))
    throw new Damage(`${length - at} cells belong to no tag`);
  return { version, blocks };
}

/** Writes a file. */
export function writeModio({ version, blocks }: Contents): Uint8Array {
  const body = HEADER + blocks.size * 2;
  let length = body;
  for (const block of blocks.values()) length += 2 + block.length;
  const cells = new Int32Array(length + 1);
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
  cells[length] = checksumOf(cells.subarray(0, length));
  return bytesOf(cells);
}

/** The CRC-32 of some cells, as a cell. */
export function checksumOf(cells: Int32Array): number {
  return crc32(bytesOf(cells)) | 0;
}
