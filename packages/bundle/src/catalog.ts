import { type Entry, type EntryTable, NO_PARAMS } from "./entry.ts";
import type { Extensions } from "./extensions.ts";
import type { BundleFile, FileTable } from "./file-table.ts";
import { extensionAt, fold, stemOf } from "./names.ts";

const BYTES = ["bytes"];

/** What a bundle offers: its files by path, and its resources by type and name. */
export class Catalog {
  readonly files: FileTable;
  /** Without manifest entries, each file is a resource and also overrides by path. */
  readonly loose: boolean;
  readonly #declared: EntryTable;
  readonly #extensions: Extensions;
  #byPath: Map<string, Entry[]> | undefined;

  constructor(files: FileTable, declared: EntryTable, extensions: Extensions) {
    this.files = files;
    this.loose = declared.size === 0;
    this.#declared = declared;
    this.#extensions = extensions;
  }

  /** `type` is folded, and `folded` is the folded name. Loose entries are worked out when asked for. */
  find(type: string, name: string, folded: string): Entry | undefined {
    if (!this.loose) return this.#declared.get(type)?.get(folded);
    const path = this.#onlyPath(type, folded);
    if (path !== undefined) {
      const spellings = this.files.spellingsOf(path);
      const file = spellings.length > 1 && spellings.find((it) => it.path.startsWith(name));
      return this.#looseEntry(type, file || spellings[0]!, path);
    }
    const file = this.files.get(name, folded);
    const entry =
      file && this.#typesOf(folded).includes(type) ? this.#looseEntry(type, file, folded) : undefined;
    return entry?.name === file?.path ? entry : undefined;
  }

  /** The folded path that a name without an extension stands for, unless there are none or several. */
  #onlyPath(type: string, folded: string): string | undefined {
    let found: string | undefined;
    for (const extension of this.#extensions.of(type)) {
      const path = folded + extension;
      if (!this.files.has(path) || extensionAt(path) !== folded.length) continue;
      if (found !== undefined) return undefined;
      found = path;
    }
    return found;
  }

  #typesOf(folded: string): readonly string[] {
    return this.#extensions.typesOf(folded.slice(extensionAt(folded))) ?? BYTES;
  }

  #looseEntry(type: string, { path }: BundleFile, folded: string): Entry {
    const short = this.#onlyPath(type, folded.slice(0, extensionAt(folded))) === folded;
    return { type, name: short ? path.slice(0, extensionAt(path)) : path, path, params: NO_PARAMS };
  }

  /** The entries whose own file has this folded path. */
  entriesAt(folded: string): readonly Entry[] {
    if (this.loose) {
      const types = this.#typesOf(folded);
      return this.files
        .spellingsOf(folded)
        .flatMap((file) => types.map((type) => this.#looseEntry(type, file, folded)));
    }
    if (!this.#byPath) {
      this.#byPath = new Map();
      for (const entry of this.entries()) {
        const path = fold(entry.path);
        if (!this.#byPath.get(path)?.push(entry)) this.#byPath.set(path, [entry]);
      }
    }
    return this.#byPath.get(folded) ?? [];
  }

  entries(): Entry[] {
    if (this.loose) return [...this.files.foldedPaths()].flatMap((folded) => this.entriesAt(folded));
    return [...this.#declared.values()].flatMap((named) => [...named.values()]);
  }

  /** Calls `visit` with the stem of every name and path that this catalog has, some more than once. */
  forEachStem(visit: (stem: string) => void): void {
    for (const path of this.files.foldedPaths()) visit(stemOf(path));
    for (const named of this.#declared.values()) for (const name of named.keys()) visit(stemOf(name));
  }

  /** The same loose pack without the one folder that holds all its files, if it has such a folder. */
  unwrapped(): Catalog | undefined {
    if (!this.files.loneFolder()) return undefined;
    return new Catalog(this.files.unwrapped(), this.#declared, this.#extensions);
  }
}
