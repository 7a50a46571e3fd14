import { cleanPath, LoadoutError, quote } from "@loadout/common";
import type { ArchiveFile, OpenContext } from "../archive.ts";

const MOST_HOPS = 8;
const MOST_WARNINGS = 100;

export function leftOut(label: string, path: string): LoadoutError {
  return new LoadoutError(
    "unsupported",
    `${label}: ${quote(path)} is left out: it leads to no file in the bundle.`,
  );
}

/** Adds each symbolic link (path to target) that leads to a file of the archive, as that file. */
export function resolveLinks<File extends ArchiveFile>(
  files: readonly File[],
  links: ReadonlyMap<string, string>,
  label: string,
  context: OpenContext,
): readonly File[] {
  if (links.size === 0) return files;
  const byPath = new Map(files.map((file) => [cleanPath(file.path), file]));
  const targets = new Map([...links].map(([path, target]) => [cleanPath(path), target]));
  let warnings = 0;
  const linked = [...links.keys()].flatMap((path) => {
    let at = cleanPath(path);
    for (let hops = 0; at !== undefined && targets.has(at) && hops < MOST_HOPS; hops++) {
      const target = targets.get(at)!;
      at = cleanPath(target.startsWith("/") ? target : `${at}/../${target}`);
    }
    const file = at === undefined ? undefined : byPath.get(at);
    if (!file && warnings++ < MOST_WARNINGS) context.warn(leftOut(label, path));
    return file ? [{ ...file, path }] : [];
  });
  return [...files, ...linked];
}
