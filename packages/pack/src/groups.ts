import { fold } from "@loadout/bundle";
import { cleanPath, didYouMean, LoadoutError, quote } from "@loadout/common";
import picomatch from "picomatch";
import type { InputFile } from "./write/writer.ts";

/** Splits files into the groups that `together` asks for, and then the rest. A file joins the first that names it. */
export function groupFiles(
  files: readonly InputFile[],
  together: readonly (string | readonly string[])[],
): InputFile[][] {
  if (together.length === 0) return [[...files]];
  const paths = files.map(({ path }) => fold(cleanPath(path)!));
  const all = new Set(paths);
  const groupOf = new Map<string, number>();
  for (const [group, patterns] of together.entries()) {
    for (const pattern of [patterns].flat()) {
      const folded = fold(pattern).replace(/\/$/, "");
      const matches = all.has(folded) ? undefined : picomatch([folded, `${folded}/**`], { dot: true });
      const matched = matches ? paths.filter((path) => matches(path)) : [folded];
      if (matched.length === 0) {
        const hint = didYouMean(
          pattern,
          files.map(({ path }) => path),
        );
        throw new LoadoutError(
          "not-found",
          `no file matches ${quote(pattern)}, which is to be kept together.${hint}`,
        );
      }
      for (const path of matched) if (!groupOf.has(path)) groupOf.set(path, group);
    }
  }
  const groups = Array.from({ length: together.length + 1 }, (): InputFile[] => []);
  for (const [i, file] of files.entries()) groups[groupOf.get(paths[i]!) ?? together.length]!.push(file);
  return groups;
}
