import type { ArchiveFile, Listing } from "@loadout/archive";
import { cleanPath, isJunk, LoadoutError, pace, quote } from "@loadout/common";
import { Backlog } from "./backlog.ts";
import { extensionAt, fold, nameOf } from "./names.ts";

/** A file under its path from the bundle's root. */
export interface BundleFile {
  readonly path: string;
  readonly folded: string;
  readonly stored: ArchiveFile;
}

/** Files that differ in extension or spelling alone, by folded path. Few names have more than one file. */
export type Namesakes = Map<string, BundleFile[]>;

/** Matches only paths that are clean, ASCII and no junk, as nearly all are. A NUL ends each in a listing. */
const PLAIN = /[a-z\d][\w !&'+(),.@-]*(?:\/[a-z\d][\w !&'+(),.@-]*){0,64}(?<!\.db|\.ini)(?=\0|$)/iy;
const MOST_SPELLINGS = 256;
const SAMPLES = 8;

/** Whether the path at this stretch of the text needs no check and folds letter by letter. */
function isPlain(text: string, start: number, end: number): boolean {
  PLAIN.lastIndex = start;
  return PLAIN.test(text) && PLAIN.lastIndex === end;
}

const filesOf = (found: BundleFile | Namesakes): BundleFile[] =>
  found instanceof Map ? [...found.values()].flat() : [found];

/** A bundle's files, by their folded path without its extension: the name that a loose pack gives them. */
export class FileTable {
  #names = new Map<string, BundleFile | Namesakes>();
  /** The files of a listing that nobody has asked for yet. */
  #unread: { readonly backlog: Backlog; readonly listing: Listing } | undefined;

  /** Leaves out junk, and refuses a path that leads out of the bundle. */
  static of(files: readonly ArchiveFile[] | Listing, label: string): FileTable {
    const table = new FileTable();
    if ("paths" in files) table.#addListing(files, label);
    else {
      for (const stored of files) {
        if (isPlain(stored.path, 0, stored.path.length)) table.#addPlain(stored);
        else table.#addChecked(stored, label);
      }
    }
    return table;
  }

  #addListing(listing: Listing, label: string): void {
    const { count, paths, pathStarts } = listing;
    const backlog = new Backlog(count, (number) => this.#addPlain(listing.at(number)));
    this.#unread = { backlog, listing };
    for (let number = 0; number < count; number++) {
      const start = pathStarts[number]!;
      const end = pathStarts[number + 1]! - 1;
      if (isPlain(paths, start, end)) backlog.add(number, paths, start, extensionAt(paths, start, end));
      else this.#addChecked(listing.at(number), label);
    }
  }

  #addChecked(stored: ArchiveFile, label: string): void {
    const path = cleanPath(stored.path);
    if (!path)
      throw new LoadoutError(
        "bad-archive",
        `${label}: the path ${quote(stored.path)} leads outside the bundle.`,
      );
    if (path.includes("\ufffd") && this.get(path)?.path === path) {
      const message = `${label}: several names are not UTF-8 and read as ${quote(path)}. Rename the files.`;
      throw new LoadoutError("bad-archive", message);
    }
    if (!isJunk(path)) this.put(path, stored);
  }

  #addPlain(stored: ArchiveFile): void {
    this.put(stored.path, stored, stored.path.toLowerCase());
  }

  /** Every name, in the order of the archive, whatever has been asked for before. */
  #allNames(): Map<string, BundleFile | Namesakes> {
    if (!this.#unread) return this.#names;
    this.#unread.backlog.readAll();
    this.#unread = undefined;
    const withOffsets = Array.from(this.#names, (named) => ({
      named,
      at: filesOf(named[1])[0]?.stored.offset ?? 0,
    }));
    this.#names = new Map(withOffsets.sort((a, b) => a.at - b.at).map(({ named }) => named));
    return this.#names;
  }

  /** Does in paced steps what the first listing would do in one. */
  async readAll(): Promise<void> {
    const listing = this.#unread?.listing;
    const names = new Map<string, BundleFile | Namesakes>();
    for (let number = 0; listing && number < listing.count; number++) {
      await pace();
      const name = nameOf(fold(cleanPath(listing.at(number).path)!));
      const found = this.named(name);
      if (found) names.set(name, found);
    }
    if (this.#unread) [this.#names, this.#unread] = [names, undefined];
  }

  named(name: string): BundleFile | Namesakes | undefined {
    this.#unread?.backlog.readNamed(name);
    return this.#names.get(name);
  }

  names(): Iterable<string> {
    return this.#allNames().keys();
  }

  spellingsOf(folded: string): readonly BundleFile[] {
    const found = this.named(nameOf(folded));
    return (found instanceof Map ? found.get(folded) : found?.folded === folded && [found]) || [];
  }

  /** The file with this very spelling if there is one, else any other spelling of it. */
  get(path: string, folded: string = fold(path)): BundleFile | undefined {
    const spellings = this.spellingsOf(folded);
    return (spellings.length > 1 && spellings.find((it) => it.path === path)) || spellings[0];
  }

  has(folded: string): boolean {
    const found = this.named(nameOf(folded));
    return found instanceof Map ? found.has(folded) : found?.folded === folded;
  }

  *foldedPaths(): Iterable<string> {
    for (const found of this.#allNames().values()) {
      if (found instanceof Map) yield* found.keys();
      else yield found.folded;
    }
  }

  /** A few folded paths from all over the archive, and then every one. A search that ends early is then quick. */
  *foldedPathsSampledFirst(): Iterable<string> {
    const listing = this.#unread?.listing;
    for (let i = 0; listing && i <= SAMPLES; i++) {
      const folded = fold(listing.at(Math.floor(((listing.count - 1) * i) / SAMPLES)).path);
      if (this.has(folded)) yield folded;
    }
    yield* this.foldedPaths();
  }

  /** Every path, each with a NUL after it. It reads no file of a listing, and so may have some that `get` has not. */
  pathText(): string {
    return this.#unread?.listing.paths ?? Array.from(this.foldedPaths(), (path) => `${path}\0`).join("");
  }

  all(): BundleFile[] {
    const files: BundleFile[] = [];
    for (const found of this.#allNames().values()) {
      if (found instanceof Map) for (const file of filesOf(found)) files.push(file);
      else files.push(found);
    }
    return files;
  }

  /** Adds a file, or replaces the one with its very path. */
  put(path: string, stored: ArchiveFile, folded: string = fold(path)): void {
    const name = nameOf(folded);
    const file = { path, folded, stored };
    if (this.named(name)) this.#respell(folded, path, file);
    else this.#names.set(name, file);
  }

  delete(path: string): void {
    this.#respell(fold(path), path);
  }

  #respell(folded: string, path: string, file?: BundleFile): void {
    const name = nameOf(folded);
    const found = this.named(name)!;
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
