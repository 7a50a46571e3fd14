// A zip entry: a local header of 30 bytes, its name and extra fields, the data, and maybe a data descriptor.
// Sizes and the CRC come from the central directory, which always has them.

import {
  type Bytes,
  cleanPath,
  crc32,
  inParallel,
  LoadoutError,
  owned,
  quote,
  startsWith,
  viewOf,
} from "@loadout/common";
import { replaced, type Source, type Span, SpanReader } from "@loadout/source";
import { inflate } from "#inflate";
import { type Archive, cutShort, damaged, type OpenContext, type ReadOptions } from "../archive.ts";
import { loadDecoder } from "./decoder.ts";
import { BEST_RATIO } from "./deflated.ts";
import type { OpenFormat } from "./formats.ts";
import { resolveLinks } from "./links.ts";
import { readZipDirectory, type ZipFile } from "./zip-directory.ts";
import { type Directory, findDirectory, splitZip } from "./zip-end.ts";
import { DEFLATE64, LOCAL_HEADER_SIZE, Signature, STORED } from "./zip-layout.ts";
import { namesAreEqual, namesBeginAlike } from "./zip-names.ts";

const LONGEST_HEADER = LOCAL_HEADER_SIZE + 2 * 65_535;
const LONGEST_LINK = 4096;
/** Deflate64 can repeat 65,538 bytes for 18 bits. */
const BEST_RATIO_64 = 29_200;
/** Starts the first part of a split zip, also when there turned out to be no second. */
const SPLIT_MARKER = "PK\x07\x08";

const spanOf = ({ offset, length, packedSize }: ZipFile): Span => ({
  offset,
  length: Math.min(length, LONGEST_HEADER + packedSize),
});

/** Where the data starts, counted from the local header. */
function dataStart(header: Bytes): number {
  const view = viewOf(header);
  if (header.length < LOCAL_HEADER_SIZE || view.getUint32(0, true) !== Signature.local) {
    throw new Error("its header is missing");
  }
  return LOCAL_HEADER_SIZE + view.getUint16(26, true) + view.getUint16(28, true);
}

async function unpack(entry: Bytes, file: ZipFile, label: string): Promise<Bytes> {
  const { name, size, packedSize, method, crc } = file;
  const start = dataStart(entry);
  if (!namesBeginAlike(entry.subarray(LOCAL_HEADER_SIZE), name))
    throw new Error("its header has another name");
  const packed = entry.subarray(start, start + packedSize);
  const isPlain = method === STORED || packedSize === 0;
  if (!isPlain && method !== DEFLATE64) return inflate(packed, { size, crc, unfinished: false });
  const data = isPlain ? packed : await (await loadDecoder("Deflate64", label)).inflate64(packed, size);
  if (data.length !== size || crc32(data) !== crc) throw new Error("wrong CRC");
  return data;
}

/** Some writers store a folder as an empty file. Only the files inside it show that it is none. */
function withoutFolders(files: ZipFile[]): ZipFile[] {
  if (files.every(({ size }) => size > 0)) return files;
  const folders = new Set<string | undefined>();
  for (const file of files) {
    let path = cleanPath(file.path) ?? "";
    for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/")) {
      path = path.slice(0, end);
      if (folders.has(path)) break;
      folders.add(path);
    }
  }
  return files.filter(({ path, size }) => size > 0 || !folders.has(cleanPath(path)));
}

class ZipArchive implements Archive<ZipFile> {
  files: readonly ZipFile[] = [];
  readonly source: Source;
  readonly #directory: Directory;
  /** Folders and links too. */
  readonly #entries: ZipFile[];
  readonly #spans: SpanReader;

  static async open(source: Source, directory: Directory, context: OpenContext): Promise<Archive> {
    const entries = await readZipDirectory(source, directory, context.limits);
    const zip = new ZipArchive(source, directory, entries);
    const links = new Map<string, string>();
    for (const link of entries.filter(({ kind }) => kind === "link")) {
      links.set(
        link.path,
        link.size > LONGEST_LINK ? "" : new TextDecoder().decode(await zip.read(link, {})),
      );
    }
    const files = withoutFolders(entries.filter(({ kind }) => kind === "file"));
    zip.files = resolveLinks(files, links, source.label, context);
    return zip;
  }

  private constructor(source: Source, directory: Directory, entries: ZipFile[]) {
    this.source = source;
    this.#directory = directory;
    this.#entries = entries;
    this.#spans = new SpanReader(source, () => this.files.map(spanOf));
  }

  #failure({ path }: ZipFile, cause: unknown): Error {
    const { changed, label } = this.source;
    return changed ? replaced(label) : damaged(label, `${quote(path)} does not unpack`, cause);
  }

  async read(file: ZipFile, options: ReadOptions): Promise<Bytes> {
    const { size, packedSize, method } = file;
    const mostSize = packedSize * (method === DEFLATE64 ? BEST_RATIO_64 : BEST_RATIO);
    if (size > mostSize || packedSize > size * 2 + LONGEST_HEADER)
      throw this.#failure(file, "its stated size is false");
    const entry = await this.#spans.read(spanOf(file), options);
    try {
      return owned(await unpack(entry, file, this.source.label));
    } catch (error) {
      if (error instanceof LoadoutError && error.code === "unsupported") throw error;
      throw this.#failure(file, error);
    }
  }

  async planReads(files: readonly ZipFile[]): Promise<ReadOptions["plan"]> {
    return this.source.remote ? this.#spans.plan(files.map(spanOf)) : undefined;
  }

  async locate(file: ZipFile): Promise<number | undefined> {
    if (file.method !== STORED) return undefined;
    const header = await this.source.read(file.offset, LOCAL_HEADER_SIZE);
    try {
      if (dataStart(header) + file.size > file.length) throw new Error("its stated size is false");
      return file.offset + dataStart(header);
    } catch (error) {
      throw this.#failure(file, error);
    }
  }

  /** No checksum covers the names in the directory, but each local header repeats one. */
  async verify(): Promise<void> {
    const records = await this.source.read(this.#directory.offset, this.#directory.length);
    const checks = this.#entries.map((entry) => {
      const length = viewOf(records).getUint16(entry.recordAt + 28, true);
      const name = records.subarray(entry.recordAt + 46, entry.recordAt + 46 + length);
      return { entry, name, span: { offset: entry.offset, length: LOCAL_HEADER_SIZE + length } };
    });
    const plan = this.#spans.plan(checks.map(({ span }) => span));
    await inParallel(checks, 4, async ({ entry, name, span }) => {
      const header = await this.#spans.read(span, { plan });
      const isWhole = header.length === span.length && viewOf(header).getUint16(26, true) === name.length;
      if (!isWhole || !namesAreEqual(header.subarray(LOCAL_HEADER_SIZE), name)) {
        throw this.#failure(entry, "its header has another name");
      }
    }).finally(() => plan?.close());
  }

  close(): Promise<void> {
    return this.source.close();
  }
}

export const openZip: OpenFormat = async (source, head, context) => {
  source.checksummed = true;
  const hasMarker = startsWith(head, SPLIT_MARKER) || startsWith(head, "PK00");
  const directory = await findDirectory(source, hasMarker ? SPLIT_MARKER.length : 0);
  if (directory) return ZipArchive.open(source, directory, context);
  if (startsWith(head, SPLIT_MARKER)) throw splitZip(source.label);
  throw cutShort(source.label, "the zip's directory, which comes last, is missing or damaged");
};

/** Opens a zip that something else comes before. Gives nothing if the source does not end as a zip does. */
export async function openZipAfterData(source: Source, context: OpenContext): Promise<Archive | undefined> {
  source.checksummed = true;
  const directory = await findDirectory(source, Number.POSITIVE_INFINITY);
  return directory && ZipArchive.open(source, directory, context);
}
