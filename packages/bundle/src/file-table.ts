import { type ArchiveFile, cleanPath, isJunk } from "@loadout/archive";
import { LoadoutError, quote } from "@loadout/errors";
import { fold } from "./names.ts";

/** A file under its path from the bundle's root. */
export interface BundleFile {
  readonly path: string;
  readonly stored: ArchiveFile;
}

/** Matches every path that is junk, unclean or more than ASCII. Most are none of these. */
const NEEDS_CARE = /[^ -9;-[\]-~]|(?:^|\/)(?:[./]|__M|$)|\.db$|\.ini$/i;

/** A bundle's files by folded path. */
export class FileTable {
  readonly #files = new Map<string, BundleFile>();
  /** Files that differ in spelling alone, which few bundles have. */
  readonly #spellings = new Map<string, BundleFile[]>();

  /** Leaves out junk, and refuses a path that leads out of the bundle. */
  static of(files: readonly ArchiveFile[], label: string): FileTable {
    const table = new FileTable();
    for (const stored of files) {
      if (!NEEDS_CARE.test(stored.path)) {
        table.put({ path: stored.path, stored }, stored.path.toLowerCase());
        continue;
      }
      const path = cleanPath(stored.path);
      if (!path)
        throw new LoadoutError(
          "bad-archive",
          `${label}: the path ${quote(stored.path)} leads outside the bundle.`,
        );
      if (path.includes("\ufffd") && table.get(path)?.path === path) {
        const message = `${label}: several names are not UTF-8 and read as ${quote(path)}. Rename the files.`;
        throw new LoadoutError("bad-archive", message);
      }
      if (!isJunk(path)) table.put({ path, stored });
    }
    return table;
  }

  get size(): number {
    return this.#files.size;
  }

  /** The file with this very spelling if there is one, else any other spelling of it. */
  get(path: string, folded: string = fold(path)): BundleFile | undefined {
    const file = this.#files.get(folded);
    return file && this.#spellings.size > 0
      ? (this.spellingsOf(folded).find((it) => it.path === path) ?? file)
      : file;
  }

  has(folded: string): boolean {
    return this.#files.has(folded);
  }

  spellingsOf(folded: string): readonly BundleFile[] {
    const file = this.#files.get(folded);
    return file ? (this.#spellings.get(folded) ?? [file]) : [];
  }

  foldedPaths(): Iterable<string> {
    return this.#files.keys();
  }

  all(): BundleFile[] {
    if (this.#spellings.size === 0) return [...this.#files.values()];
    return [...this.#files.keys()].flatMap((folded) => this.spellingsOf(folded));
  }

  /** Adds a file, or replaces the one with its very path. */
  put(file: BundleFile, folded: string = fold(file.path)): void {
    if (this.#files.has(folded)) this.#respell(folded, file.path, file);
    else this.#files.set(folded, file);
  }

  delete(path: string): void {
    this.#respell(fold(path), path);
  }

  #respell(folded: string, path: string, file?: BundleFile): void {
    const spellings = this.spellingsOf(folded).filter((other) => other.path !== path);
    if (file) spellings.push(file);
    if (spellings.length > 256)
      throw new LoadoutError("limit", `${quote(path)} has over 256 spellings in one bundle.`);
    // Sorted, so that the choice does not depend on the order of an archive.
    spellings.sort((a, b) => (a.path < b.path ? 1 : -1));
    if (spellings.length > 1) this.#spellings.set(folded, spellings);
    else this.#spellings.delete(folded);
    if (spellings[0]) this.#files.set(folded, spellings[0]);
    else this.#files.delete(folded);
  }

  /** The one folder that holds every file, folded and with its slash, if there is such a folder. */
  loneFolder(): string | undefined {
    let folder: string | undefined;
    for (const path of this.#files.keys()) {
      folder ??= path.slice(0, path.indexOf("/") + 1);
      if (!folder || !path.startsWith(folder)) return undefined;
    }
    return folder;
  }

  /** The same files, without the first folder of their paths. */
  unwrapped(): FileTable {
    const table = new FileTable();
    for (const { path, stored } of this.all()) table.put({ path: path.slice(path.indexOf("/") + 1), stored });
    return table;
  }
}
