import { hashOf, inParallel, pace } from "@loadout/common";
import { decompress } from "#gunzip";
import { damaged, type OpenContext } from "../archive.ts";
import { decodingError } from "./compressed.ts";
import type { SeekableArchive } from "./seekable-archive.ts";

/** Checks what reading the files does not: every SHA-256, and that it is sound gzip to its last byte. */
export async function verifySeekable(archive: SeekableArchive, context: OpenContext): Promise<void> {
  const { source, index } = archive;
  const plan = await archive.planBlocks(index.blocks);
  await inParallel(index.blocks, 4, async (block) => {
    await pace();
    const bytes = await archive.readBlock(block, `tar bytes from ${block.offset}`, { plan });
    if ((await hashOf(bytes)) !== index.hashOf(block)) {
      throw damaged(source.label, `block ${block.number} does not match its SHA-256`);
    }
  }).finally(() => plan?.close());
  try {
    for await (const _ of decompress(
      () => source.stream(0, Number.POSITIVE_INFINITY),
      source.label,
      context,
    ));
  } catch (error) {
    throw decodingError(source.label, "gzip", error);
  }
}
