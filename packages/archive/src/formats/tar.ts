// tar: for each entry a 512-byte header, then its data padded to 512; two blocks of zeros at the end.

import { checkLimit, cleanPath, LoadoutError, quote } from "@loadout/common";
import { Window } from "@loadout/source";
import { extract, type Header } from "tar-stream";
import { type ArchiveFile, damaged, type OpenContext, unsupported } from "../archive.ts";
import type { OpenFormat } from "./formats.ts";
import { resolveLinks } from "./links.ts";
import { ListingCount } from "./listing.ts";
import { storedArchive } from "./stored.ts";
import { isTarHeader, isZeros, padded, TAR_BLOCK, TAR_END } from "./tar-layout.ts";

const FILLER = new Uint8Array(2 ** 20);
/** Headers whose data describes what follows: pax's two, and GNU's long names. */
const EXTENSIONS = "xgLKN";
/** Room for a long name, a long link and extended attributes. */
const MOST_HEADER_BYTES = 16 * 2 ** 20;
/** Writers pad the end to a record. */
const USUAL_RECORD = 10_240;
const LARGEST_RECORD = 2 * 2 ** 20;

/** tar-stream, fed one header at a time. It is given zeros for the data, which is never read. */
class HeaderParser {
  readonly #stream = extract({ allowUnknownFormat: true, highWaterMark: 0 } as object);
  #header: Header | undefined;
  #settle: (error?: Error) => void = () => {};

  constructor(label: string) {
    this.#stream.on("entry", (header, data, next) => {
      this.#header = header;
      data.resume();
      next();
    });
    this.#stream.on("drain", () => this.#settle());
    this.#stream.on("error", (error) => this.#settle(damaged(label, "a tar header is wrong", error)));
  }

  /** Gives the header that these bytes complete, if they do. */
  feed(bytes: Uint8Array): Promise<Header | undefined> {
    this.#header = undefined;
    return new Promise((resolve, reject) => {
      this.#settle = (error) => (error ? reject(error) : resolve(this.#header));
      this.#stream.write(bytes);
    });
  }

  async skip(length: number): Promise<void> {
    for (let left = length; left > 0; left -= FILLER.length) await this.feed(FILLER.subarray(0, left));
  }
}

function refuseUnreadable(label: string, header: Header, flag: string): void {
  const pax = (header.pax ?? {}) as Record<string, string>;
  if (flag === "M") throw unsupported(label, "is one volume of a split tar", "Make the archive as one file");
  if (flag !== "S" && !Object.keys(pax).some((key) => key.startsWith("GNU.sparse."))) return;
  const name = quote(pax["GNU.sparse.name"] ?? header.name);
  throw unsupported(label, `holds ${name} as a sparse tar entry`, "Make the archive again without --sparse");
}

/** The padded length of an extension's data. Only a plain number is sure to be read alike by tar-stream. */
function extensionLength(block: Uint8Array, label: string): number {
  const size = String.fromCharCode(...block.subarray(124, 136));
  if (isTarHeader(block) && /^ *[0-7]+[ \0]*$/.test(size)) return padded(Number.parseInt(size, 8));
  throw damaged(label, "a tar header is wrong");
}

/** A download that stops between two entries looks exactly like a tar whose writer left the marker out. */
function noEndMarker(label: string): LoadoutError {
  const advice = "Download it again. If you know it to be whole, unpack it with tar and pack it again";
  return new LoadoutError("bad-archive", `${label} is cut short: it lacks tar's end marker. ${advice}.`);
}

/** Calls `visit` with each entry but folders, and the offset of its data. Gives the offset of the end marker. */
async function walk(
  window: Window,
  label: string,
  { limits }: OpenContext,
  visit: (header: Header, offset: number) => void,
): Promise<number> {
  const parser = new HeaderParser(label);
  const count = new ListingCount(limits, label);
  for (let at = 0, entryStart = 0; ; ) {
    const block = await window.read(at, TAR_BLOCK);
    if (block.length < TAR_BLOCK) throw noEndMarker(label);
    if (at === entryStart && isZeros(block)) return at;
    const flag = String.fromCharCode(block[156]!);
    if (EXTENSIONS.includes(flag)) {
      const length = TAR_BLOCK + extensionLength(block, label);
      if (at + length - entryStart > MOST_HEADER_BYTES) throw damaged(label, "a tar header is too long");
      // A global pax header has nothing that matters here, and tar-stream would copy it for every entry.
      // It loses its place at an empty one.
      if (flag !== "g" && length > TAR_BLOCK) await parser.feed(await window.read(at, length));
      at += length;
      // A tar of no entries may still have a global header.
      if (flag === "g" && entryStart === 0 && at === length) entryStart = at;
      continue;
    }
    const header = await parser.feed(block);
    at += TAR_BLOCK;
    if (!header || !Number.isSafeInteger(header.size)) throw damaged(label, "a tar header is wrong");
    refuseUnreadable(label, header, flag);
    const length = header.type === "directory" ? 0 : padded(header.size);
    // The oldest tars mark a folder by its name alone. GNU's D is a folder's listing, and V a label.
    const isFile = header.type !== "directory" && !header.name.endsWith("/") && flag !== "D" && flag !== "V";
    count.add(isFile, header.name.length + (header.linkname?.length ?? 0));
    checkLimit(limits, "unpackedBytes", at + length, label);
    if (isFile) visit(header, at);
    await parser.skip(length);
    entryStart = at += length;
  }
}

/** Zeros also stand where a download has not written yet, so the end must look like an end. */
async function checkEnd(window: Window, end: number, label: string): Promise<void> {
  const marker = await window.read(end, TAR_END);
  if (marker.length < TAR_END) throw noEndMarker(label);
  if (!isZeros(marker)) throw damaged(label, "a tar header is blank");
  const most = end === 0 ? USUAL_RECORD : TAR_END + LARGEST_RECORD;
  for (let at = TAR_END; ; at += TAR_BLOCK) {
    const block = await window.read(end + at, TAR_BLOCK);
    if (block.length === 0) return;
    if (at >= most)
      throw damaged(label, "it goes on after a stretch of zeros, as an unfinished download does");
    // Old writers pad with whatever was in their buffer, so only a header counts.
    if (isTarHeader(block)) throw damaged(label, "a part is blank, or two tar archives were joined");
  }
}

export const openTar: OpenFormat = async (source, head, context) => {
  const { label } = source;
  // A host whose ranges cannot be trusted is found out before any of them is used.
  if (source.remote) await source.size();
  const window = new Window(source, head);
  const files: ArchiveFile[] = [];
  const earlier = new Map<string | undefined, ArchiveFile>();
  const links = new Map<string, string>();
  const add = (file: ArchiveFile): void => {
    files.push(file);
    earlier.set(cleanPath(file.path), file);
    links.delete(file.path);
  };
  const end = await walk(window, label, context, ({ name: path, type, size, linkname }, offset) => {
    if (type === "symlink") links.set(path, linkname ?? "");
    // Like a link that leads nowhere, these are left out with a warning.
    else if (type === "fifo" || type === "character-device" || type === "block-device") links.set(path, "/");
    // POSIX has a type that is not known read as a file.
    else if (type !== "link") add({ path, size, offset });
    else {
      const target = earlier.get(cleanPath(linkname ?? "") ?? "");
      if (target) add({ ...target, path });
      else if (links.has(linkname)) links.set(path, links.get(linkname)!);
      else
        throw new LoadoutError(
          "bad-archive",
          `${label}: ${quote(path)} links to a file outside the archive.`,
        );
    }
  });
  await checkEnd(window, end, label);
  return storedArchive(source, resolveLinks(files, links, label, context));
};
