// A zip's central directory: for each entry a record of 46 bytes, then its name, extra fields and comment.

import { type Bytes, checkLimit, type Limits, quote, readU64, viewOf } from "@loadout/common";
import type { Source } from "@loadout/source";
import { type ArchiveFile, damaged, unsupported } from "../archive.ts";
import { ListingCount, SPARE_FOLDERS } from "./listing.ts";
import type { Directory } from "./zip-end.ts";
import {
  DEFLATE64,
  DEFLATED,
  extraField,
  LOCAL_HEADER_SIZE,
  SEE_ZIP64,
  Signature,
  STORED,
} from "./zip-layout.ts";
import { decodeLegacyName, decodeUnicodeName } from "./zip-names.ts";

export interface ZipFile extends ArchiveFile {
  /** From the local header at `offset` to the next one. */
  length: number;
  readonly packedSize: number;
  readonly method: number;
  readonly crc: number;
  readonly kind: "file" | "folder" | "link";
  /** Its own path, which a link to it does not share. */
  readonly name: string;
  /** Where its record lies in the directory. */
  readonly recordAt: number;
}

const MADE_ON_UNIX = 3;
const DOS_FOLDER = 0x10;
const METHODS: Record<number, string> = {
  12: "bzip2",
  14: "LZMA",
  93: "Zstandard",
  95: "xz",
  98: "PPMd",
};
/** More than records with the longest names of any file system take, on average. */
const MOST_RECORD_BYTES = 1024;

function parseRecords(bytes: Bytes, shift: number, label: string, limits: Limits): ZipFile[] {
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
    let hasLegacyName = false;
    if (/[^ ->@-~]/.test(path)) {
      const name = bytes.subarray(at + 46, nameEnd);
      const unicode = decodeUnicodeName(name, bytes.subarray(nameEnd, extraEnd));
      hasLegacyName = unicode === undefined;
      path = unicode ?? decodeLegacyName(name);
    }
    const method = view.getUint16(at + 10, true);
    if (view.getUint16(at + 8, true) & 1)
      throw unsupported(label, "is an encrypted zip", "Zip it without a password");
    if (method !== STORED && method !== DEFLATED && method !== DEFLATE64) {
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
    const offset = field(42) + shift;
    const isLink = bytes[at + 5] === MADE_ON_UNIX && view.getUint16(at + 40, true) >>> 12 === 0o12;
    const last = path.at(-1);
    const isFolder = last === "/" || last === "\\" || (size === 0 && (bytes[at + 38]! & DOS_FOLDER) !== 0);
    records.push({
      path,
      name: path,
      recordAt: at,
      size,
      offset,
      length: 0,
      packedSize,
      method,
      crc: view.getUint32(at + 16, true),
      kind: isLink ? "link" : isFolder ? "folder" : "file",
    });
    if (hasLegacyName) Object.assign(records.at(-1)!, { hasLegacyName });
    count.add(!isFolder, path.length);
    at = extraEnd + view.getUint16(at + 32, true);
  }
  return records;
}

/** Every entry, folders included, in the order in which they lie. */
export async function readZipDirectory(
  source: Source,
  directory: Directory,
  limits: Limits,
): Promise<ZipFile[]> {
  const { label } = source;
  const { count, offset, length, shift } = directory;
  if (count > 2 * limits.files + SPARE_FOLDERS) checkLimit(limits, "files", count, label);
  let records: ZipFile[];
  try {
    if (length > Math.max(count, 65_536) * MOST_RECORD_BYTES) throw new RangeError("it is too long");
    records = parseRecords(await source.read(offset, length), shift, label, limits);
    // Writers without zip64 let the count wrap.
    if (records.length % 65_536 !== count % 65_536) throw new RangeError("entries are missing");
  } catch (error) {
    throw error instanceof RangeError ? damaged(label, "the zip's directory is wrong", error) : error;
  }
  records.sort((a, b) => a.offset - b.offset);
  for (let i = 0; i < records.length; i++) {
    const record = records[i]!;
    record.length = (records[i + 1]?.offset ?? offset) - record.offset;
    if (record.length < LOCAL_HEADER_SIZE + record.packedSize)
      throw damaged(label, `${quote(record.path)} overlaps another entry`);
  }
  return records;
}
