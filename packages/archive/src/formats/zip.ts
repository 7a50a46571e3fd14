// A zip entry: a local header of 30 bytes, its name and extra fields, the data, and maybe a data descriptor.
// Sizes and the CRC come from the central directory, which always has them.

import { type Bytes, crc32, owned, quote, viewOf } from "@loadout/common";
import { replaced, type Span, SpanReader } from "@loadout/source";
import { inflate } from "#inflate";
import { type Archive, damaged, type ReadOptions } from "../archive.ts";
import { BEST_RATIO } from "./deflated.ts";
import type { OpenFormat } from "./formats.ts";
import { resolveLinks } from "./links.ts";
import { readZipDirectory, Signature, STORED, type ZipFile } from "./zip-directory.ts";

const LONGEST_HEADER = 30 + 2 * 65_535;
const LONGEST_LINK = 4096;

const spanOf = ({ offset, length, packedSize }: ZipFile): Span => ({
  offset,
  length: Math.min(length, LONGEST_HEADER + packedSize),
});

/** No checksum covers names, but the local header repeats them. Writers vary only in what is not plain ASCII. */
function namesAgree(local: Bytes, name: string): boolean {
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    if (code > 126 || code === 92 || local[i]! > 126 || local[i] === 92) return true;
    if (code !== local[i]) return false;
  }
  return true;
}

async function unpack(entry: Bytes, { name, size, packedSize, method, crc }: ZipFile): Promise<Bytes> {
  const view = viewOf(entry);
  if (view.getUint32(0, true) !== Signature.local) throw new Error("its header is missing");
  if (!namesAgree(entry.subarray(30), name)) throw new Error("its header has another name");
  const start = 30 + view.getUint16(26, true) + view.getUint16(28, true);
  const data = entry.subarray(start, start + packedSize);
  if (method !== STORED && packedSize > 0) return inflate(data, { size, crc, unfinished: false });
  if (data.length !== size || crc32(data) !== crc) throw new Error("wrong CRC");
  return data;
}

export const openZip: OpenFormat = async (source, _head, context) => {
  source.checksummed = true;
  const files: ZipFile[] = [];
  const spans = new SpanReader(source, () => files.map(spanOf));
  const read = async (file: ZipFile, options: ReadOptions): Promise<Bytes> => {
    const problem = (cause: unknown): Error =>
      source.changed
        ? replaced(source.label)
        : damaged(source.label, `${quote(file.path)} does not unpack`, cause);
    const possible =
      file.size <= file.packedSize * BEST_RATIO && file.packedSize <= file.size * 2 + LONGEST_HEADER;
    if (!possible) throw problem("its stated size is false");
    const entry = await spans.read(spanOf(file), options);
    try {
      return owned(await unpack(entry, file));
    } catch (error) {
      throw problem(error);
    }
  };

  const links = new Map<string, string>();
  for (const file of await readZipDirectory(source, context.limits)) {
    if (file.kind === "link")
      links.set(file.path, file.size > LONGEST_LINK ? "" : new TextDecoder().decode(await read(file, {})));
    else if (file.kind === "file") files.push(file);
  }
  const archive: Archive<ZipFile> = {
    files: resolveLinks(files, links, source.label, context),
    source,
    read,
    planReads: async (wanted) => (source.remote ? spans.plan(wanted.map(spanOf)) : undefined),
    close: () => source.close(),
  };
  return archive;
};
