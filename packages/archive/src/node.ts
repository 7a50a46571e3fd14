// What only Node can do: writing archives, and reading folders and indexes for tools.

import { writePixlPack } from "./write/pixl-pack.ts";
import { writeSeekable } from "./write/seekable.ts";
import { writeTar } from "./write/tar.ts";
import type { Writer } from "./write/writer.ts";
import { writeZip } from "./write/zip.ts";

export { leftOut } from "./formats/links.ts";
export { downloadFor, sharesBlocks } from "./formats/seekable-update.ts";
export { DiskFolder } from "./sources/folder.node.ts";
export { isPartial, Output } from "./write/output.ts";
export type { InputFile } from "./write/writer.ts";

/** A format that can be written, named by its extension. */
export type PackFormat = "tgz" | "tar" | "zip" | "pp";

export const writers: Readonly<Record<PackFormat, Writer>> = {
  tgz: writeSeekable,
  tar: writeTar,
  zip: writeZip,
  pp: writePixlPack,
};
