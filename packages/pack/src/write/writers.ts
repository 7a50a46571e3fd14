import { writePixlPack } from "./pixl-pack.ts";
import { writeSeekable } from "./seekable.ts";
import { writeTar } from "./tar.ts";
import type { Writer } from "./writer.ts";
import { writeZip } from "./zip.ts";

/** A format that can be written, named by its extension. */
export type PackFormat = "tgz" | "tar" | "zip" | "pp";

export const writers: Readonly<Record<PackFormat, Writer>> = {
  tgz: writeSeekable,
  tar: writeTar,
  zip: writeZip,
  pp: writePixlPack,
};
