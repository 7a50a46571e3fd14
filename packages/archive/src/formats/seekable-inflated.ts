import { hashOf, INDEX_PATH, startsWith } from "@loadout/common";
import { readAll, Spool } from "@loadout/source";
import { untrusted } from "../archive.ts";
import type { OpenFormat } from "./formats.ts";
import { mostIndexBytes, otherBundle, parseIndex } from "./seekable.ts";
import { storedArchive } from "./stored.ts";
import { octalAt, padded, TAR_BLOCK } from "./tar-layout.ts";

/** Opens, with `integrity`, a seekable bundle that a host has inflated. Every block is checked now. */
export const openInflated: OpenFormat = async (original, head, context) => {
  const { label } = original;
  const indexSize = octalAt(head, 124, 12);
  if (!startsWith(head, `${INDEX_PATH}\0`) || !(indexSize <= mostIndexBytes(context))) {
    throw untrusted(label, "its index is missing. It was repacked, or it is another bundle");
  }
  // Only a copy is sure to give the same bytes after they have been checked.
  const source =
    original instanceof Spool
      ? original
      : context.track(new Spool(label, (signal) => readAll(original, context, signal), context));
  const bytes = await source.read(TAR_BLOCK, indexSize);
  if ((await hashOf(bytes)) !== context.indexHash) {
    throw otherBundle(label);
  }
  const index = parseIndex(bytes, 0, label, context);
  const start = TAR_BLOCK + padded(indexSize);
  for (const block of index.blocks) {
    if ((await hashOf(await source.read(start + block.offset, block.size))) !== index.hashOf(block)) {
      throw untrusted(label, "its files do not match its index, which is stale. It was changed or repacked");
    }
  }
  await source.size();
  if (source !== original) await original.close();
  return storedArchive(
    source,
    index.listing.all().map((file) => ({ ...file, offset: start + file.offset })),
  );
};
