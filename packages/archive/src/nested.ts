import { type Bytes, checkLimit } from "@loadout/common";
import { SliceSource, type Source, Spool } from "@loadout/source";
import type { Archive, ArchiveFile, OpenContext } from "./archive.ts";

/** A file of an open archive, to be opened as an archive itself. */
export interface NestedFile {
  readonly outer: Archive;
  readonly file: ArchiveFile;
  /** Names it in messages. */
  readonly label: string;
  /** Keeps the outer archive open until the function that it gives is called. */
  retain(): () => Promise<void>;
}

/** Reads a stored file in place. Any other is unpacked once, as a compressed archive is. */
export async function reachNested(nested: NestedFile, context: OpenContext): Promise<Source> {
  const { outer, file, label } = nested;
  const offset = await outer.locate?.(file);
  if (offset !== undefined)
    return new SliceSource(outer.source!, { offset, length: file.size }, label, nested.retain());
  checkLimit(context.limits, "resourceBytes", file.size, label);
  // A folder's file is not unpacked, and its size is its own.
  if (outer.source) context.expansion.add(file.size, context.limits, label);
  const unread = [await outer.read(file, {})];
  // The spool moves the bytes into the budget or out of memory, so nothing else may keep them.
  async function* produce(): AsyncGenerator<Bytes> {
    yield unread.pop()!;
  }
  return Object.assign(new Spool(label, produce, context), { knownSize: file.size });
}
