import { closeSync, fstatSync, openSync, readSync, realpathSync, statSync } from "node:fs";
import { leftOut } from "@loadout/archive";
import { isJunk, LoadoutError, quote } from "@loadout/common";
import { DiskFolder } from "@loadout/source/node";
import { isPartial } from "./write/output.ts";
import type { InputFile } from "./write/writer.ts";

/** A file to pack that is not on disk. Text is stored as UTF-8. */
export interface PackEntry {
  readonly path: string;
  readonly data: Uint8Array | string;
}

export function inputOf({ path, data }: PackEntry): InputFile {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  return {
    path,
    size: bytes.length,
    readInto: (target, offset) => target.set(bytes.subarray(offset, offset + target.length)),
  };
}

/** The files of a folder, without an earlier output that lies in it. */
export async function inputsIn(
  path: string,
  output: string,
  warn: (warning: LoadoutError) => void,
): Promise<InputFile[]> {
  const folder = new DiskFolder(path);
  const earlier = statSync(output, { throwIfNoEntry: false });
  const root = realpathSync.native(path);
  const listed = await folder.list((skipped) => warn(leftOut(path, skipped)));
  return listed.flatMap(({ path: name, size }) => {
    const isEarlier = size === earlier?.size && folder.realPath(name) === realpathSync.native(output);
    if (isEarlier || isPartial(name) || isJunk(name)) return [];
    let modified: number | undefined;
    const readInto = (target: Uint8Array, offset: number): void => {
      const fd = openSync(`${root}/${name}`, "r");
      try {
        const count = readSync(fd, target, 0, target.length, offset);
        const stats = fstatSync(fd);
        modified ??= stats.mtimeMs;
        if (count === target.length && stats.size === size && stats.mtimeMs === modified) return;
        throw new LoadoutError("changed", `${path}: ${quote(name)} changed while it was packed. Pack again.`);
      } finally {
        closeSync(fd);
      }
    };
    return [{ path: name, size, readInto }];
  });
}
