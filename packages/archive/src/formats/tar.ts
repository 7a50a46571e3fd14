// tar: for each entry a 512-byte header, then its data padded to 512; two blocks of zeros at the end.

import { checkLimit, cleanPath, LoadoutError, quote } from "@loadout/common";
import { Window } from "@loadout/source";
import { type ArchiveFile, damaged, type OpenContext, unsupported } from "../archive.ts";
import type { OpenFormat } from "./formats.ts";
import { resolveLinks } from "./links.ts";
import { ListingCount } from "./listing.ts";
import { storedArchive } from "./stored.ts";
import { type PaxRecords, type TarHeader, tarDecoder } from "./tar-header.ts";
import { isTarHeader, isZeros, octalAt, padded, TAR_BLOCK, TAR_END } from "./tar-layout.ts";

/** Headers whose data describes what follows: pax's two, and GNU's long names. */
const EXTENSIONS = "xgLKN";
/** Room for a long name, a long link and extended attributes. */
const MOST_HEADER_BYTES = 16 * 2 ** 20;
/** Writers pad the end to a record. */
const USUAL_RECORD = 10_240;
const LARGEST_RECORD = 2 * 2 ** 20;

const utf8 = new TextDecoder("utf-8", { ignoreBOM: true });

/** Nearly every header is that of a file with a short name. This reads one five times as fast as the codec. */
function plainFileHeader(block: Uint8Array): TarHeader | undefined {
  const size = octalAt(block, 124, 12);
  const hasShortName = block[99] === 0 && block[345] === 0;
  if (block[156] !== 0x30 || !hasShortName || Number.isNaN(size) || !isTarHeader(block)) return undefined;
  const name = utf8.decode(block.subarray(0, block.indexOf(0)));
  return name.endsWith("/") ? undefined : { name, size, type: "file" };
}

function decodeHeader(block: Uint8Array, label: string): TarHeader {
  let header: TarHeader | null;
  try {
    header = tarDecoder.decode(block, "utf-8", true);
  } catch (error) {
    throw damaged(label, "a tar header is wrong", error);
  }
  if (header && Number.isSafeInteger(header.size) && header.size >= 0) return header;
  throw damaged(label, "a tar header is wrong");
}

/** Adds what an extension says of the next entry. GNU's long names are put as pax does, which outranks them. */
function extend(pax: PaxRecords, flag: string, data: Uint8Array): void {
  if (flag === "x") Object.assign(pax, tarDecoder.decodePax(data));
  else pax[flag === "K" ? "linkpath" : "path"] ??= tarDecoder.decodeLongPath(data, "utf-8");
}

function withPax(header: TarHeader, pax: PaxRecords, label: string): TarHeader {
  if (Object.keys(pax).some((key) => key.startsWith("GNU.sparse.")))
    throw sparse(label, pax["GNU.sparse.name"] ?? pax.path ?? header.name);
  if (pax.size && !/^0*\d{1,15}$/.test(pax.size)) throw damaged(label, "a tar header is wrong");
  return {
    type: header.type,
    name: pax.path || header.name,
    linkname: pax.linkpath || header.linkname,
    size: Number(pax.size || header.size),
  };
}

function sparse(label: string, name: string): LoadoutError {
  const advice = "Make the archive again without --sparse";
  return unsupported(label, `holds ${quote(name)} as a sparse tar entry`, advice);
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
  visit: (header: TarHeader, offset: number) => void,
): Promise<number> {
  const count = new ListingCount(limits, label);
  let pax: PaxRecords | undefined;
  for (let at = 0, entryStart = 0; ; ) {
    const block = await window.read(at, TAR_BLOCK);
    if (block.length < TAR_BLOCK) throw noEndMarker(label);
    if (at === entryStart && block[0] === 0 && isZeros(block)) return at;
    const flag = String.fromCharCode(block[156]!);
    let header = plainFileHeader(block) ?? decodeHeader(block, label);
    at += TAR_BLOCK;
    if (EXTENSIONS.includes(flag)) {
      const end = at + padded(header.size);
      if (end - entryStart > MOST_HEADER_BYTES) throw damaged(label, "a tar header is too long");
      // A global pax header has nothing that matters here. A tar of no entries may still have one.
      if (flag !== "g") extend((pax ??= {}), flag, await window.read(at, header.size));
      else if (at === TAR_BLOCK) entryStart = end;
      at = end;
      continue;
    }
    if (pax) header = withPax(header, pax, label);
    pax = undefined;
    if (flag === "M")
      throw unsupported(label, "is one volume of a split tar", "Make the archive as one file");
    if (flag === "S") throw sparse(label, header.name);
    const length = header.type === "directory" ? 0 : padded(header.size);
    // The oldest tars mark a folder by its name alone. GNU's D is a folder's listing, and V a label.
    const isFile = header.type !== "directory" && !header.name.endsWith("/") && flag !== "D" && flag !== "V";
    count.add(isFile, header.name.length + (header.linkname?.length ?? 0));
    checkLimit(limits, "unpackedBytes", at + length, label);
    if (isFile) visit(header, at);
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
  const links = new Map<string, string>();
  const add = (file: ArchiveFile): void => {
    files.push(file);
    links.delete(file.path);
  };
  // Only hard links need the files by path, and few archives have any.
  const byPath = new Map<string | undefined, ArchiveFile>();
  let indexed = 0;
  const earlierFile = (path: string): ArchiveFile | undefined => {
    for (; indexed < files.length; indexed++) byPath.set(cleanPath(files[indexed]!.path), files[indexed]!);
    return byPath.get(cleanPath(path) ?? "");
  };
  const end = await walk(window, label, context, (header, offset) => {
    const { name: path, type, size } = header;
    const linkname = header.linkname ?? "";
    if (type === "symlink") links.set(path, linkname);
    // Like a link that leads nowhere, these are left out with a warning.
    else if (type === "fifo" || type === "character-device" || type === "block-device") links.set(path, "/");
    // POSIX has a type that is not known read as a file.
    else if (type !== "link") add({ path, size, offset });
    else {
      const target = earlierFile(linkname);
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
