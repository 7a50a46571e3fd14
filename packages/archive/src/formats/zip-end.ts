// The end of a zip: the central directory; in zip64 an end record and its locator; then the end record,
// and a comment of up to 65,535 bytes. See PKWARE's APPNOTE, section 4.3.

import { readU64, viewOf } from "@loadout/common";
import type { Source } from "@loadout/source";
import { unsupported } from "../archive.ts";
import { Signature } from "./zip-layout.ts";

const END_SIZE = 22;
const LOCATOR_SIZE = 20;
const END64_SIZE = 56;

/** Where the central directory lies. */
export interface Directory {
  readonly count: number;
  readonly offset: number;
  readonly length: number;
  /** Bytes before the zip that its own offsets do not count. */
  readonly shift: number;
}

/** `end` is where the directory must end, so it tells by how much the stated offset is off. */
function directoryEndingAt(end: number, count: number, length: number, statedOffset: number): Directory {
  return { count, length, offset: end - length, shift: end - length - statedOffset };
}

async function readEnd64(source: Source, offset: number): Promise<Directory | undefined> {
  if (!(offset >= 0 && offset < source.knownSize!)) return undefined;
  const end = viewOf(await source.read(offset, END64_SIZE));
  if (end.byteLength < END64_SIZE || end.getUint32(0, true) !== Signature.end64) return undefined;
  return directoryEndingAt(offset, readU64(end, 32), readU64(end, 40), readU64(end, 48));
}

export function splitZip(label: string): Error {
  return unsupported(label, "is one part of a split zip", "Zip the folder as one file");
}

/**
 * Finds the directory of a zip that has at most `mostShift` bytes before it. An end record with a greater
 * shift is that of another zip, which is stored in one that was cut short.
 */
export async function findDirectory(source: Source, mostShift: number): Promise<Directory | undefined> {
  const size = await source.size();
  for (const reach of [1024, LOCATOR_SIZE + END_SIZE + 65_535]) {
    const tailOffset = Math.max(0, size - reach);
    const tail = await source.read(tailOffset, reach);
    const view = viewOf(tail);
    for (let at = tail.length - END_SIZE; at >= (tailOffset === 0 ? 0 : LOCATOR_SIZE); at--) {
      if (view.getUint32(at, true) !== Signature.end) continue;
      const following = tail.length - (at + END_SIZE + view.getUint16(at + 20, true));
      if (following < 0) continue;
      const end = tailOffset + at;
      let directory: Directory | undefined;
      if (at >= LOCATOR_SIZE && view.getUint32(at - LOCATOR_SIZE, true) === Signature.locator64) {
        directory =
          (await readEnd64(source, end - LOCATOR_SIZE - END64_SIZE)) ??
          (await readEnd64(source, readU64(view, at - 12)));
      } else {
        if (view.getUint16(at + 4, true) !== 0) throw splitZip(source.label);
        const count = view.getUint16(at + 10, true);
        directory = directoryEndingAt(
          end,
          count,
          view.getUint32(at + 12, true),
          view.getUint32(at + 16, true),
        );
      }
      if (!directory || directory.shift < 0 || directory.shift > mostShift) continue;
      // With data before it and after it too, it is a file in some other archive, whose start is damaged.
      if (directory.shift === 0 || following === 0) return directory;
    }
  }
  return undefined;
}
