// tar: for each entry a 512-byte header, then its data padded to 512; two blocks of zeros at the end.

import { LoadoutError, quote } from "@loadout/errors";
import { extract, type Header } from "tar-stream";
import { type ArchiveFile, cutShort, damaged, type OpenContext, unsupported } from "../archive.ts";
import { checkLimit } from "../limits.ts";
import { cleanPath } from "../paths.ts";
import { Window } from "../sources/window.ts";
import type { OpenFormat } from "./formats.ts";
import { resolveLinks } from "./links.ts";
import { storedArchive } from "./stored.ts";
import { isZeros, padded, TAR_BLOCK, TAR_END } from "./tar-layout.ts";

const FILLER = new Uint8Array(2 ** 20);
const GNU_SPARSE = "S".charCodeAt(0);
/** Writers pad the end to a record, which is far smaller than this. */
const MOST_PADDING = 16 * 2 ** 20;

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

function refuseSparse(label: string, header: Header, block: Uint8Array): void {
  const pax = (header.pax ?? {}) as Record<string, string>;
  if (block[156] !== GNU_SPARSE && !Object.keys(pax).some((key) => key.startsWith("GNU.sparse."))) return;
  const name = quote(pax["GNU.sparse.name"] ?? header.name);
  throw unsupported(label, `holds ${name} as a sparse tar entry`, "Make the archive again without --sparse");
}

/** Calls `visit` with each entry and the offset of its data. Gives the offset of the end marker. */
async function walk(
  window: Window,
  label: string,
  { limits }: OpenContext,
  visit: (header: Header, offset: number) => void,
): Promise<number> {
  const parser = new HeaderParser(label);
  let entries = 0;
  for (let at = 0, entryStart = 0; ; ) {
    const block = await window.read(at, TAR_BLOCK);
    if (block.length < TAR_BLOCK) throw cutShort(label, "the tar archive lacks its end marker");
    if (at === entryStart && isZeros(block)) return at;
    if (at - entryStart > MOST_PADDING) throw damaged(label, "a tar header has no entry");
    const header = await parser.feed(block);
    at += TAR_BLOCK;
    if (!header) continue;
    refuseSparse(label, header, block);
    const length = header.type === "directory" ? 0 : padded(header.size);
    if (header.type !== "directory") checkLimit(limits, "files", ++entries, label);
    checkLimit(limits, "unpackedBytes", at + length, label);
    visit(header, at);
    await parser.skip(length);
    entryStart = at += length;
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
  };
  const end = await walk(window, label, context, ({ name: path, type, size, linkname }, offset) => {
    if (type === "file" || type === "contiguous-file") {
      // The oldest tars mark a folder by its name alone.
      if (!path.endsWith("/")) add({ path, size, offset });
    } else if (type === "symlink") links.set(path, linkname ?? "");
    else if (type === "link") {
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
  const marker = await window.read(end, TAR_END);
  if (marker.length < TAR_END) throw cutShort(label, "the tar archive lacks its end marker");
  if (!isZeros(marker)) throw damaged(label, "a tar header is blank");
  if (!source.remote && (await source.read(end + MOST_PADDING, 1)).length > 0) {
    throw damaged(label, `over ${MOST_PADDING} bytes follow the end of the tar archive`);
  }
  return storedArchive(source, resolveLinks(files, links, label, context));
};
