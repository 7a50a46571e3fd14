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
  find(type: string, name: string, folded: string): (Entry & { readonly file?: BundleFile }) | undefined {
    if (!this.loose) return this.#declared.get(type)?.get(folded);
    const short = this.#shortNamed(type, name, folded);
    if (short)
      return {
        type,
        name: short.path.slice(0, extensionAt(short.path)),
        path: short.path,
        params: NO_PARAMS,
        file: short,
      };
    const file = this.files.get(name, folded);
    const entry = file && this.#typesOf(folded).includes(type) ? this.#looseEntry(type, file) : undefined;
    return entry?.name === file?.path ? entry : undefined;
  }

  /** The file that a name without an extension stands for, unless there are none or several. */
  #shortNamed(type: string, name: string, folded: string): BundleFile | undefined {
    const found = this.files.named(folded);
    if (!(found instanceof Map)) {
      return found && this.#extensions.typesOf(found.folded.slice(folded.length))?.includes(type)
        ? found
        : undefined;
    }
    const [spellings, second] = this.#extensions
      .of(type)
      .map((it) => found.get(folded + it))
      .filter(Boolean);
    return second ? undefined : (spellings?.find(({ path }) => path.startsWith(name)) ?? spellings?.[0]);
  }

  #typesOf(folded: string): readonly string[] {
    return this.#extensions.typesOf(folded.slice(extensionAt(folded))) ?? BYTES;
  }

  #looseEntry(type: string, { path, folded }: BundleFile): Entry {
    const short = this.#shortNamed(type, "", folded.slice(0, extensionAt(folded)))?.folded === folded;
    return { type, name: short ? path.slice(0, extensionAt(path)) : path, path, params: NO_PARAMS };
  }

  /** The entries whose own file has this folded path. */
  entriesAt(folded: string): readonly Entry[] {
    if (this.loose) {
      const types = this.#typesOf(folded);
      return this.files
        .spellingsOf(folded)
        .flatMap((file) => types.map((type) => this.#looseEntry(type, file)));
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
    if (this.loose) {
      return this.files
        .all()
        .flatMap((file) => this.#typesOf(file.folded).map((type) => this.#looseEntry(type, file)));
    }
    return [...this.#declared.values()].flatMap((named) => [...named.values()]);
  }

  /** Calls `visit` with the stem of every name and path that this catalog has, some more than once. */
  forEachStem(visit: (stem: string) => void): void {
    for (const name of this.files.names()) visit(stemOf(name));
    for (const named of this.#declared.values()) for (const name of named.keys()) visit(stemOf(name));
  }

  /** The same loose pack without the one folder that holds all its files, if it has such a folder. */
  unwrapped(): Catalog | undefined {
    if (!this.files.loneFolder()) return undefined;
    return new Catalog(this.files.unwrapped(), this.#declared, this.#extensions);
  }
}
