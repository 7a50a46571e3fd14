export type {
  Archive,
  ArchiveFile,
  FileChange,
  JobOptions,
  Listing,
  OpenContext,
  Progress,
  ReadOptions,
} from "./archive.ts";
export { FINAL_BLOCK } from "./formats/deflated.ts";
export { leftOut } from "./formats/links.ts";
export { headerSize, MOST_DESCRIPTOR_BYTES } from "./formats/pixl-pack.ts";
export { fetchIndex, openIndex, parseIndex } from "./formats/seekable.ts";
export { SeekableArchive } from "./formats/seekable-archive.ts";
export { type BlockContent, type BlockReader, SourceBlocks } from "./formats/seekable-blocks.ts";
export {
  type Block,
  FORMAT_VERSION,
  HEADER_SIZE,
  INTEGRITY_PREFIX,
  type Index,
  MAGIC,
  MOST_BLOCK_BYTES,
  readHeader,
} from "./formats/seekable-layout.ts";
export { tarEncoder } from "./formats/tar-header.ts";
export { padded, TAR_BLOCK, TAR_END } from "./formats/tar-layout.ts";
export { DEFLATED, SEE_ZIP64, Signature } from "./formats/zip-layout.ts";
export type { NestedFile } from "./nested.ts";
export { type ArchiveHost, openArchive, openSource, type SourceOptions } from "./open.ts";
