import type { ArchiveFile } from "@loadout/archive";
import { cleanPath, isJunk, LoadoutError, quote } from "@loadout/common";
import { fold, nameOf } from "./names.ts";

/** A file under its path from the bundle's root. */
export interface BundleFile {
  readonly path: string;
  readonly folded: string;
  readonly stored: ArchiveFile;
}

/** Files that differ in extension or spelling alone, by folded path. Few names have more than one file. */
export type Namesakes = Map<string, BundleFile[]>;

/** Matches only paths that are clean, ASCII and no junk, as nearly all are. */
const PLAIN = /^(?:[^\W_][\w +(),.-]*\/)*[^\W_][\w +(),.-]*(?<!\.db|\.ini)$/i;
const MOST_SPELLINGS = 256;

/** A bundle's files, by their folded path without its extension: the name that a loose pack gives them. */
export class FileTable {
  readonly #names = new Map<string, BundleFile | Namesakes>();

  /** Leaves out junk, and refuses a path that leads out of the bundle. */
  static of(files: readonly ArchiveFile[], label: string): FileTable {
    const table = new FileTable();
    for (const stored of files) {
      if (stored.path.length < 4096 && PLAIN.test(stored.path)) {
        table.put(stored.path, stored, stored.path.toLowerCase());
        continue;
      }
      const path = cleanPath(stored.path);
      if (!path) {
        throw new LoadoutError(
          "bad-archive",
          `${label}: the path ${quote(stored.path)} leads outside the bundle.`,
        );
      }
      if (path.includes("\ufffd") && table.get(path)?.path === path) {
        const message = `${label}: several names are not UTF-8 and read as ${quote(path)}. Rename the files.`;
        throw new LoadoutError("bad-archive", message);
      }
      if (!isJunk(path)) table.put(path, stored);
    }
    return table;
  }

  named(name: string): BundleFile | Namesakes | undefined {
    return this.#names.get(name);
  }

  names(): Iterable<string> {
    return this.#names.keys();
  }

  spellingsOf(folded: string): readonly BundleFile[] {
    const found = this.#names.get(nameOf(folded));
    return (found instanceof Map ? found.get(folded) : found?.folded === folded && [found]) || [];
  }

  /** The file with this very spelling if there is one, else any other spelling of it. */
  get(path: string, folded: string = fold(path)): BundleFile | undefined {
    const spellings = this.spellingsOf(folded);
    return (spellings.length > 1 && spellings.find((it) => it.path === path)) || spellings[0];
  }

  has(folded: string): boolean {
    return this.spellingsOf(folded).length > 0;
  }

  *foldedPaths(): Iterable<string> {
    for (const found of this.#names.values()) {
      if (found instanceof Map) yield* found.keys();
      else yield found.folded;
    }
  }

  all(): BundleFile[] {
    return [...this.#names.values()].flatMap((found) =>
      found instanceof Map ? [...found.values()].flat() : found,
    );
  }

  /** Adds a file, or replaces the one with its very path. */
  put(path: string, stored: ArchiveFile, folded: string = fold(path)): void {
    const name = nameOf(folded);
    const file = { path, folded, stored };
    if (this.#names.has(name)) this.#respell(folded, path, file);
    else this.#names.set(name, file);
  }

  delete(path: string): void {
    this.#respell(fold(path), path);
  }

  #respell(folded: string, path: string, file?: BundleFile): void {
    const name = nameOf(folded);
    const found = this.#names.get(name)!;
    const namesakes: Namesakes = found instanceof Map ? found : new Map([[found.folded, [found]]]);
    const spellings = (namesakes.get(folded) ?? []).filter((other) => other.path !== path).concat(file ?? []);
    if (spellings.length > MOST_SPELLINGS) {
      throw new LoadoutError("limit", `${quote(path)} has over ${MOST_SPELLINGS} spellings in one bundle.`);
    }
    // Sorted, so that the choice does not depend on the order of an archive.
    spellings.sort((a, b) => (a.path < b.path ? 1 : -1));
    if (spellings.length > 0) namesakes.set(folded, spellings);
    else namesakes.delete(folded);
    this.#names.set(name, namesakes);
  }
}
