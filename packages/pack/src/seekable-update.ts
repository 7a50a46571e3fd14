import type { Archive, ArchiveFile } from "@loadout/archive";
import { HEADER_SIZE, SeekableArchive } from "@loadout/archive";

/** Whether two files are sure to be equal without reading them: they lie alike in equal blocks. */
export function sharesBlocks(
  first: Archive,
  firstFile: ArchiveFile,
  second: Archive,
  secondFile: ArchiveFile,
): boolean {
  const layoutOf = (archive: SeekableArchive, file: ArchiveFile): string =>
    archive
      .blocksOf(file)
      .map((block) => `${archive.index.hashOf(block)} ${file.offset - block.offset}`)
      .join();
  if (!(first instanceof SeekableArchive && second instanceof SeekableArchive)) return false;
  return layoutOf(first, firstFile) === layoutOf(second, secondFile);
}

/** The bytes of `after` that a cache which has all of `before` still fetches. Only seekable bundles save any. */
export function downloadFor(before: Archive, after: Archive, size: number): number {
  if (!(before instanceof SeekableArchive && after instanceof SeekableArchive)) return size;
  const hashes = ({ index }: SeekableArchive): string[] => index.blocks.map(index.hashOf);
  const [oldHashes, newHashes] = [hashes(before), hashes(after)];
  if (oldHashes.join() === newHashes.join()) return HEADER_SIZE;
  const cached = new Set(oldHashes);
  const { blocks } = after.index;
  return blocks.reduce(
    (sum, { span }, i) => sum + (cached.has(newHashes[i]!) ? 0 : span.length),
    blocks[0]!.span.offset,
  );
}
