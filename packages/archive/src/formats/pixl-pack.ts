// pixl-pack: u16 count, u64 size of entry 0, then u64 size and u64 offset of each further entry.
// An entry is a descriptor of at most 255 bytes, a NUL and the content. Its size counts all three.

import { type Bytes, checkLimit, readU64, viewOf } from "@loadout/common";
import { Window } from "@loadout/source";
import { type ArchiveFile, cutShort, damaged } from "../archive.ts";
import type { OpenFormat } from "./formats.ts";
import { storedArchive } from "./stored.ts";

export const MOST_DESCRIPTOR_BYTES = 255;

export const headerSize = (count: number): number => 16 * count - 6;

/** The sizes in as much of the table as `bytes` holds, or `undefined` if the offsets do not add up. */
function readSizes(bytes: Bytes): number[] | undefined {
  const view = viewOf(bytes);
  const count = view.getUint16(0, true);
  const sizes = [readU64(view, 2)];
  for (let end = sizes[0]!; sizes.length < count && headerSize(sizes.length + 1) <= bytes.length; ) {
    const at = headerSize(sizes.length);
    if (readU64(view, at + 8) !== end) return undefined;
    sizes.push(readU64(view, at));
    end += sizes.at(-1)!;
  }
  return count > 0 && sizes.every((size) => size > 0 && size < 2 ** 48) ? sizes : undefined;
}

/** There is no magic number, so the start of the table must add up. */
export function isPixlPack(head: Bytes): boolean {
  if (head.length < headerSize(1)) return false;
  const sizes = readSizes(head.subarray(0, headerSize(2)));
  return sizes?.length === Math.min(2, viewOf(head).getUint16(0, true));
}

export const openPixlPack: OpenFormat = async (source, head, context) => {
  const { label } = source;
  if (source.remote) await source.size();
  const count = viewOf(head).getUint16(0, true);
  checkLimit(context.limits, "files", count, label);
  const window = new Window(source, head);
  const sizes = readSizes(await window.read(0, headerSize(count)));
  if (!sizes) throw damaged(label, "the offsets in its pixl-pack table do not add up");
  if (sizes.length < count) throw cutShort(label, "it ends inside its pixl-pack table");
  const total = sizes.reduce((sum, size) => sum + size, headerSize(count));
  checkLimit(context.limits, "unpackedBytes", total, label);
  // Asking for the size would unpack everything that follows, however much that is.
  const end = source.remote ? source.knownSize! - total + 1 : (await source.read(total - 1, 2)).length;
  if (end < 1) throw cutShort(label, `its pixl-pack table lists ${total} bytes`);
  if (end > 1) throw damaged(label, `it is longer than the ${total} bytes that its pixl-pack table lists`);

  const decoder = new TextDecoder();
  const files: ArchiveFile[] = [];
  const seen = new Set<string>();
  let offset = headerSize(count);
  for (const [index, size] of sizes.entries()) {
    const start = await window.read(offset, Math.min(size, MOST_DESCRIPTOR_BYTES + 1));
    const length = start.indexOf(0);
    if (length < 0)
      throw damaged(label, `the name of pixl-pack entry ${index} does not end within 255 bytes`);
    const path = decoder.decode(start.subarray(0, length));
    // In this format the first of two equal names counts. Names that are not UTF-8 only look equal.
    if (!seen.has(path) || path.includes("\ufffd")) {
      files.push({ path, size: size - length - 1, offset: offset + length + 1 });
    }
    seen.add(path);
    offset += size;
  }
  return storedArchive(source, files);
};
