import { type Bytes, hashOf } from "@loadout/common";
import type { Source } from "@loadout/source";
import { inflate } from "#inflate";
import { type Archive, cutShort, damaged, type OpenContext, untrusted } from "../archive.ts";
import { BEST_RATIO } from "./deflated.ts";
import { SeekableArchive } from "./seekable-archive.ts";
import { SourceBlocks } from "./seekable-blocks.ts";
import { HEADER_SIZE, type Header, type Index, readIndex, TRAILER_SIZE } from "./seekable-layout.ts";
import { TAR_BLOCK } from "./tar-layout.ts";

/** Room for as many files as the limit allows, with long paths, and for the blocks of the largest bundle. */
export function mostIndexBytes({ limits }: OpenContext): number {
  return 2 ** 20 + limits.files * 256 + limits.unpackedBytes / 2 ** 14;
}

export function parseIndex(bytes: Bytes, start: number, label: string, { limits }: OpenContext): Index {
  try {
    return readIndex(bytes, start, limits, label);
  } catch (error) {
    throw error instanceof RangeError ? damaged(label, "its index is wrong", error) : error;
  }
}

export const otherBundle = (label: string): Error =>
  untrusted(label, "it is another bundle, or another version, than the integrity string names");

function checkIndexSize(label: string, { indexBlock: block }: Header, context: OpenContext): void {
  const most = Math.min(mostIndexBytes(context), block.length * BEST_RATIO);
  if (block.size > most || block.length > 2 * block.size)
    throw damaged(label, "its index has an impossible size");
}

export async function fetchIndex(
  source: Source,
  header: Header,
  context: OpenContext,
  checksHash: boolean,
): Promise<Bytes> {
  const { label } = source;
  const { indexBlock: block, indexSize, indexHash } = header;
  checkIndexSize(label, header, context);
  const end = HEADER_SIZE + block.length;
  const deflated = await source.read(HEADER_SIZE, block.length);
  if (deflated.length < block.length) throw cutShort(label, "it ends inside its index");
  context.progress(end, undefined);
  const entry = await inflate(deflated, block).catch((error: unknown) => {
    throw damaged(label, "its index does not unpack", error);
  });
  const index = entry.subarray(TAR_BLOCK, TAR_BLOCK + indexSize);
  if (Math.ceil(indexSize / TAR_BLOCK) + 1 !== block.size / TAR_BLOCK)
    throw damaged(label, "its header is wrong");
  if (checksHash && (await hashOf(index)) !== indexHash)
    throw untrusted(label, "its index does not match its hash");
  return index;
}

/** Gives `undefined` when more follows the bundle, which then has to be read as an ordinary .tar.gz. */
export async function openIndex(
  source: Source,
  header: Header,
  context: OpenContext,
  readBytes: () => Promise<Bytes>,
): Promise<Index | undefined> {
  const { label } = source;
  if ((context.indexHash ?? header.indexHash) !== header.indexHash) {
    throw otherBundle(label);
  }
  source.checksummed = true;
  const index = parseIndex(await readBytes(), HEADER_SIZE + header.indexBlock.length, label, context);
  const last = index.blocks.at(-1)!.span;
  const expected = last.offset + last.length + TRAILER_SIZE;
  // A download whose stated length fits is used while it arrives.
  const size =
    source.remote || source.knownSize === expected ? (source.knownSize ?? expected) : await source.size();
  if (size < expected) throw cutShort(label, `it has ${size} of its ${expected} bytes`);
  if (size === expected) return index;
  source.checksummed = false;
  return undefined;
}

/** Gives `undefined` as `openIndex` does. */
export async function openSeekable(
  source: Source,
  header: Header,
  context: OpenContext,
): Promise<Archive | undefined> {
  const isPinned = context.indexHash !== undefined;
  const index = await openIndex(source, header, context, async () => {
    checkIndexSize(source.label, header, context);
    // The manifest is read next, so one request brings both.
    const indexEnd = HEADER_SIZE + header.indexBlock.length;
    await source.keepHead(Math.min(header.headEnd, indexEnd + context.limits.manifestBytes));
    return fetchIndex(source, header, context, isPinned);
  });
  if (!index) return undefined;
  return new SeekableArchive(
    source,
    index,
    new SourceBlocks(source, index, isPinned ? "integrity" : "crc"),
    context,
  );
}
