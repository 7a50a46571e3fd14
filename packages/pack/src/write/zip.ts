import { DEFLATED, FINAL_BLOCK, SEE_ZIP64, Signature } from "@loadout/archive";
import { type Bytes, concat, LoadoutError, quote } from "@loadout/common";
import { compressAll, type Piece } from "./compress.ts";
import { joinCrc } from "./crc-join.ts";
import { u16, u32, u64 } from "./fields.ts";
import { type InputFile, piecesOf, type Writer } from "./writer.ts";

const UTF8_NAMES = 0x800;
/** 1 January 1980, the first date that a zip can hold. */
const NO_DATE = 0x21;
const MADE_ON_UNIX = 0x300;
const PLAIN_FILE = 0o100644 * 2 ** 16;
/** The header is placed before the packed size is known, so there is room for data that grows. */
const WIDE_FROM = SEE_ZIP64 - 2 ** 24;

interface Entry {
  readonly name: Bytes;
  readonly size: number;
  readonly offset: number;
  packedSize: number;
  crc: number;
}

/** What the local header and the central record have in common, and what follows both. */
function describeEntry(entry: Entry, central: boolean): [fields: Bytes, name: Bytes, extra: Bytes] {
  const wide = entry.size >= WIDE_FROM || entry.offset >= WIDE_FROM;
  const values = central ? [entry.size, entry.packedSize, entry.offset] : [entry.size, entry.packedSize];
  const extra = wide ? concat([u16([1, values.length * 8]), u64(values)]) : new Uint8Array();
  const fields = concat([
    u16([wide ? 45 : 20, UTF8_NAMES, DEFLATED, 0, NO_DATE]),
    u32([entry.crc, wide ? SEE_ZIP64 : entry.packedSize, wide ? SEE_ZIP64 : entry.size]),
    u16([entry.name.length, extra.length]),
  ]);
  return [fields, entry.name, extra];
}

const localHeader = (entry: Entry): Bytes => concat([u32([Signature.local]), ...describeEntry(entry, false)]);

function centralRecord(entry: Entry): Bytes {
  const [fields, name, extra] = describeEntry(entry, true);
  const place = u32([PLAIN_FILE, extra.length > 0 ? SEE_ZIP64 : entry.offset]);
  return concat([
    u32([Signature.central]),
    u16([MADE_ON_UNIX | 45]),
    fields,
    u16([0, 0, 0]),
    place,
    name,
    extra,
  ]);
}

function endRecords(count: number, offset: number, length: number): Bytes {
  const shortCount = Math.min(count, 0xffff);
  const place = [length, offset].map((value) => Math.min(value, SEE_ZIP64));
  const end = [u32([Signature.end]), u16([0, 0, shortCount, shortCount]), u32(place), u16([0])];
  if (count < 0xffff && offset + length < SEE_ZIP64) return concat(end);
  const end64 = [
    u32([Signature.end64]),
    u64([44]),
    u16([45, 45]),
    u32([0, 0]),
    u64([count, count, length, offset]),
  ];
  return concat([...end64, u32([Signature.locator64, 0]), u64([offset + length]), u32([1]), ...end]);
}

function* allPieces(files: readonly InputFile[]): Generator<Piece> {
  for (const file of files) for (const bytes of piecesOf(file)) yield { bytes, mixed: false };
}

export const writeZip: Writer = async ({ groups, output, pause }) => {
  const files = groups.flat();
  const pieces = compressAll(allPieces(files));
  const records: Bytes[] = [];
  try {
    for (const { path, size } of files) {
      const entry: Entry = {
        name: new TextEncoder().encode(path),
        size,
        offset: output.length,
        packedSize: 0,
        crc: 0,
      };
      if (entry.name.length > 0xffff)
        throw new LoadoutError("limit", `the name ${quote(path)} is too long for a zip.`);
      output.length += localHeader(entry).length;
      let done = 0;
      do {
        const piece = (await pieces.next()).value!;
        output.append(piece.deflated);
        entry.packedSize += piece.deflated.length;
        entry.crc = done === 0 ? piece.crc : joinCrc(entry.crc, piece.crc, piece.size);
        done += piece.size;
        await pause();
      } while (done < size);
      output.append(FINAL_BLOCK);
      entry.packedSize += FINAL_BLOCK.length;
      output.writeAt(entry.offset, localHeader(entry));
      records.push(centralRecord(entry));
    }
  } finally {
    await pieces.return(undefined);
  }
  const directory = concat(records);
  output.append(concat([directory, endRecords(records.length, output.length, directory.length)]));
  return undefined;
};
