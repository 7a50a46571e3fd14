// An xz file is one or more streams, each maybe followed by zeros. A stream is a header of 12 bytes, blocks,
// an index of their sizes, and a footer of 12 bytes that has the index's size and ends with "YZ".

import { type Bytes, crc32, startsWith, viewOf } from "@loadout/common";
import type { Source, Span } from "@loadout/source";
import { lengthBeforeZeros } from "./compressed.ts";

const FRAME = 12;
/** Room for over a million blocks. */
const MOST_INDEX_BYTES = 16 * 2 ** 20;

/** The bytes that the blocks take. The index is a zero, a count, and two sizes for each block. */
function lengthOfBlocks(index: Bytes): number {
  let at = 1;
  const readNumber = (): number => {
    for (let value = 0, unit = 1; at < index.length; unit *= 128) {
      const byte = index[at++]!;
      value += (byte & 127) * unit;
      if (byte < 128) return value;
    }
    throw new Error("wrong index");
  };
  let length = 0;
  for (let left = readNumber(); left > 0; left--) {
    length += Math.ceil(readNumber() / 4) * 4;
    readNumber();
  }
  return length;
}

/** A cut file may end with "YZ" by chance. A footer also begins with the CRC of its next six bytes. */
const isFooter = (bytes: Bytes): boolean =>
  startsWith(bytes.subarray(-2), "YZ") && viewOf(bytes).getUint32(0, true) === crc32(bytes.subarray(4, 10));

/** Where each stream lies, first to last. Only the ends tell, so they are found from the back. */
export async function findStreams(source: Source): Promise<Span[]> {
  const streams: Span[] = [];
  for (let end = await source.size(); end > 0; end = streams.at(-1)!.offset) {
    end = await lengthBeforeZeros(source, end);
    const footer = await source.read(Math.max(0, end - FRAME), FRAME);
    if (end < 2 * FRAME || !isFooter(footer)) throw new Error("unexpected end");
    const indexSize = (viewOf(footer).getUint32(4, true) + 1) * 4;
    const indexStart = end - FRAME - indexSize;
    if (indexSize > MOST_INDEX_BYTES || indexStart < FRAME) throw new Error("wrong index");
    const offset = indexStart - lengthOfBlocks(await source.read(indexStart, indexSize)) - FRAME;
    if (!(offset >= 0)) throw new Error("wrong index");
    streams.push({ offset, length: end - offset });
  }
  return streams.reverse();
}
