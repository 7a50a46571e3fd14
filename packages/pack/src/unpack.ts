import {
  closeSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  rmdirSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import type { BundleSource } from "@loadout/bundle";
import { checkLimit, inParallel, LoadoutError, listProblems, pace, quote, wrapError } from "@loadout/common";
import { type ToolOptions, withArchive } from "./with-archive.ts";
import { Output } from "./write/output.ts";

/** Options of `unpack`. */
export interface UnpackOptions extends ToolOptions {
  /** Replace files that are already there. Without it, nothing is written if any is. */
  readonly overwrite?: boolean;
}

/** Windows refuses these, takes them as devices or as streams of another file, or drops their last character. */
const UNSAFE_ON_WINDOWS = /[<>:"|?*\p{Cc}]|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)|[. ](\/|$)/iu;

/** Linux's limit, which no other system's default exceeds. */
const LONGEST_PATH = 4096;

/** Makes files and folders, and can take them away again. */
class Additions {
  readonly #undo: (() => void)[] = [];

  folder(path: string): void {
    if (existsSync(path) || dirname(path) === path) return;
    this.folder(dirname(path));
    mkdirSync(path, { recursive: true });
    this.#undo.push(() => rmdirSync(path));
  }

  /** It fails if the file exists: two names of a bundle can be one on a disk that ignores letter case. */
  file(path: string, bytes: Uint8Array): void {
    const fd = openSync(path, "wx");
    this.#undo.push(() => unlinkSync(path));
    try {
      writeFileSync(fd, bytes);
    } finally {
      closeSync(fd);
    }
  }

  undo(): void {
    for (const step of this.#undo.reverse()) {
      try {
        step();
      } catch {
        // Somebody else has put a file there or taken one away. The first failure is the one to report.
      }
    }
  }
}

/** Finds every obstacle before the first byte is written. */
function findObstacles(folder: string, paths: readonly string[], overwrite: boolean): string[] {
  const problems: string[] = [];
  const files = new Set(paths);
  const parents = new Set<string>();
  for (const path of paths) {
    if (path.length > LONGEST_PATH) return [`${quote(path)} is too long a path.`];
    for (let at = path.indexOf("/"); at >= 0; at = path.indexOf("/", at + 1)) parents.add(path.slice(0, at));
    if (process.platform === "win32" && UNSAFE_ON_WINDOWS.test(path))
      problems.push(`Windows does not allow ${quote(path)}.`);
  }
  for (const parent of parents) {
    if (files.has(parent)) return [`the bundle has ${quote(parent)} both as a file and as a folder.`];
    // A link could lead anywhere.
    if (lstatSync(join(folder, parent), { throwIfNoEntry: false })?.isDirectory() === false) {
      return [`${join(folder, parent)} is in the way: it is a file or a link, not a folder.`];
    }
  }
  for (const path of paths) {
    const found = lstatSync(join(folder, path), { throwIfNoEntry: false });
    if (found?.isDirectory()) problems.push(`${join(folder, path)} is in the way: it is a folder.`);
    else if (found && !overwrite)
      problems.push(`${join(folder, path)} exists. Unpack elsewhere, or ask to overwrite.`);
  }
  return problems;
}

/**
 * Writes a bundle's files into a folder, and gives their number. It makes no links and follows none.
 * When it fails, it removes the files that it added.
 */
export function unpack(source: BundleSource, folder: string, options: UnpackOptions = {}): Promise<number> {
  const { signal, onProgress, overwrite = false } = options;
  return withArchive(source, options, async (archive, files, limits) => {
    const plan = await archive.planReads?.(files.map(({ stored }) => stored));
    const added = new Additions();
    try {
      const problems = findObstacles(
        folder,
        files.map(({ path }) => path),
        overwrite,
      );
      if (problems.length > 0) {
        const more = problems.length > 20 ? `\n  And ${problems.length - 20} more.` : "";
        throw new LoadoutError(
          "conflict",
          `nothing was unpacked: ${listProblems(problems.slice(0, 20))}${more}`,
        );
      }
      for (const { path, stored } of files) checkLimit(limits, "resourceBytes", stored.size, quote(path));
      for (const parent of new Set([folder, ...files.map(({ path }) => dirname(join(folder, path)))])) {
        added.folder(parent);
      }
      const total = files.reduce((sum, { stored }) => sum + stored.size, 0);
      let loaded = 0;
      await inParallel(files, 4, async ({ path, stored }) => {
        await pace();
        signal?.throwIfAborted();
        const bytes = await archive.read(stored, { plan, signal });
        const target = join(folder, path);
        if (overwrite && lstatSync(target, { throwIfNoEntry: false })) replaceFile(target, bytes);
        else added.file(target, bytes);
        loaded += bytes.length;
        onProgress?.({ loaded, total });
      });
      return files.length;
    } catch (error) {
      added.undo();
      signal?.throwIfAborted();
      throw wrapError(error, "io", `cannot unpack into ${folder}`);
    } finally {
      plan?.close();
    }
  });
}

/** By renaming, which replaces a link itself and not what it leads to. */
function replaceFile(path: string, bytes: Uint8Array): void {
  const output = new Output(path);
  try {
    output.append(bytes);
    output.commit();
  } catch (error) {
    output.discard();
    throw error;
  }
}
