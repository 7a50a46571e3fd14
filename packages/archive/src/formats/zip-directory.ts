// The end of a zip: the central directory, with a record for each entry; in zip64 an end record and its
// locator; then the end record, and a comment of up to 65,535 bytes. See PKWARE's APPNOTE, section 4.3.

import { type Bytes, checkLimit, crc32, type Limits, quote, readU64, viewOf } from "@loadout/common";
import type { Source } from "@loadout/source";
import { type ArchiveFile, cutShort, damaged, unsupported } from "../archive.ts";
import { ListingCount, SPARE_FOLDERS } from "./listing.ts";

export const Signature = {
  local: 0x04034b50,
  central: 0x02014b50,
  end: 0x06054b50,
  end64: 0x06064b50,
  locator64: 0x07064b50,
} as const;
export const STORED = 0;
export const DEFLATED = 8;
/** In a 32-bit field: the true value is in the zip64 extra field. */
export const SEE_ZIP64 = 0xffffffff;

export interface ZipFile extends ArchiveFile {
  /** From the local header at `offset` to the next one. */
  length: number;
  readonly packedSize: number;
  readonly method: number;
  readonly crc: number;
  readonly kind: "file" | "folder" | "link";
  /** Its own path, which a link to it does not share. */
  readonly name: string;
}

const MADE_ON_UNIX = 3;
const DOS_FOLDER = 0x10;
const METHODS: Record<number, string> = {
  9: "Deflate64",
  12: "bzip2",
  14: "LZMA",
  93: "Zstandard",
  95: "xz",
  98: "PPMd",
};
/** The upper half of code page 437, which the format prescribes for names that are not UTF-8. */
const CP437 =
  "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐└┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u00a0";
/** More than records with the longest names of any file system take, on average. */
const MOST_RECORD_BYTES = 1024;
const utf8 = new TextDecoder();

interface Directory {
  readonly count: number;
  readonly offset: number;
  readonly length: number;
}

async function findDirectory(source: Source): Promise<Directory> {
  const size = await source.size();
  for (const reach of [1024, 22 + 65_535 + 20]) {
    const tail = await source.read(Math.max(0, size - reach), reach);
    const view = viewOf(tail);
    for (let at = tail.length - 22; at >= (tail.length === size ? 0 : 20); at--) {
      if (view.getUint32(at, true) !== Signature.end) continue;
      if (at + 22 + view.getUint16(at + 20, true) > tail.length) continue;
      if (at >= 20 && view.getUint32(at - 20, true) === Signature.locator64) {
        const end = viewOf(await source.read(Math.min(size, readU64(view, at - 12)), 56));
        if (end.byteLength < 56 || end.getUint32(0, true) !== Signature.end64) continue;
        return { count: readU64(end, 32), length: readU64(end, 40), offset: readU64(end, 48) };
      }
      if (view.getUint16(at + 4, true) !== 0) {
        throw unsupported(source.label, "is one part of a split zip", "Zip the folder as one file");
      }
      const [length, offset] = [view.getUint32(at + 12, true), view.getUint32(at + 16, true)];
      // A zip that is stored in a cut one has an end record too, which does not fit its place.
      if (offset + length === size - tail.length + at)
        return { count: view.getUint16(at + 10, true), length, offset };
    }
  }
  throw cutShort(source.label, "the zip's directory, which comes last, is missing or damaged");
}

function extraField(extra: Bytes, id: number): Bytes | undefined {
  const view = viewOf(extra);
  for (let at = 0; at + 4 <= extra.length; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) === id) return extra.subarray(at + 4, at + 4 + view.getUint16(at + 2, true));
  }
  return undefined;
}

/** macOS writes UTF-8 without saying so, and Windows its old code page, at best with a Unicode copy. */
function decodeName(name: Bytes, extra: Bytes): string {
  const copy = extraField(extra, 0x7075);
  if (copy && copy.length > 5 && viewOf(copy).getUint32(1, true) === crc32(name))
    return utf8.decode(copy.subarray(5));
  const text = utf8.decode(name);
  if (!text.includes("\ufffd")) return text;
  return Array.from(name, (byte) => (byte < 128 ? String.fromCharCode(byte) : CP437[byte - 128])).join("");
}

function parseRecords(bytes: Bytes, label: string, limits: Limits): ZipFile[] {
  const view = viewOf(bytes);
  // One call for all names: where a name is ASCII, its characters lie at the offsets of its bytes.
  const text = new TextDecoder("latin1").decode(bytes);
  const records: ZipFile[] = [];
  const count = new ListingCount(limits, label);
  for (let at = 0; at < bytes.length; ) {
    if (view.getUint32(at, true) !== Signature.central) throw new RangeError("no record here");
    const nameEnd = at + 46 + view.getUint16(at + 28, true);
    const extraEnd = nameEnd + view.getUint16(at + 30, true);
    let path = text.slice(at + 46, nameEnd);
    if (/[^ ->@-~]/.test(path))
      path = decodeName(bytes.subarray(at + 46, nameEnd), bytes.subarray(nameEnd, extraEnd));
    const method = view.getUint16(at + 10, true);
    if (view.getUint16(at + 8, true) & 1)
      throw unsupported(label, "is an encrypted zip", "Zip it without a password");
    if (method !== STORED && method !== DEFLATED) {
      const what = `is a zip that compresses ${quote(path)} with ${METHODS[method] ?? `method ${method}`}`;
      throw unsupported(label, what, "Zip it with ordinary Deflate");
    }
    let wideAt = -8;
    const field = (offset: number): number => {
      const value = view.getUint32(at + offset, true);
      const wide = value === SEE_ZIP64 && extraField(bytes.subarray(nameEnd, extraEnd), 1);
      if (!wide) return value;
      wideAt += 8;
      return readU64(viewOf(wide), wideAt);
    };
    const size = field(24);
    const packedSize = field(20);
    const offset = field(42);
    const isLink = bytes[at + 5] === MADE_ON_UNIX && view.getUint16(at + 40, true) >>> 12 === 0o12;
    const last = path.at(-1);
    const isFolder = last === "/" || last === "\\" || (size === 0 && (bytes[at + 38]! & DOS_FOLDER) !== 0);
    records.push({
      path,
      name: path,
      size,
      offset,
      length: 0,
      packedSize,
      method,
      crc: view.getUint32(at + 16, true),
      kind: isLink ? "link" : isFolder ? "folder" : "file",
    });
    count.add(!isFolder, path.length);
    at = extraEnd + view.getUint16(at + 32, true);
  }
  return records;
}

/** Every entry, folders included, in the order in which they lie. */
export async function readZipDirectory(source: Source, limits: Limits): Promise<ZipFile[]> {
  const { label } = source;
  const { count, offset, length } = await findDirectory(source);
  if (count > 2 * limits.files + SPARE_FOLDERS) checkLimit(limits, "files", count, label);
  let records: ZipFile[];
  try {
    if (offset + length > source.knownSize!) throw new RangeError("it lies past the end");
    if (length > Math.max(count, 65_536) * MOST_RECORD_BYTES) throw new RangeError("it is too long");
    records = parseRecords(await source.read(offset, length), label, limits);
    // Writers without zip64 let the count wrap.
    if (records.length % 65_536 !== count % 65_536) throw new RangeError("entries are missing");
  } catch (error) {
    throw error instanceof RangeError ? damaged(label, "the zip's directory is wrong", error) : error;
  }
  records.sort((a, b) => a.offset - b.offset);
  for (let i = 0; i < records.length; i++) {
    const record = records[i]!;
    record.length = (records[i + 1]?.offset ?? offset) - record.offset;
    if (record.length < 30 + record.packedSize)
      throw damaged(label, `${quote(record.path)} overlaps another entry`);
  }
  return records;
}
