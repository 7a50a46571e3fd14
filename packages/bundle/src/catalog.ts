import { type Entry, type EntryTable, isMerge, NO_PARAMS } from "./entry.ts";
import type { Extensions } from "./extensions.ts";
import type { BundleFile, FileTable } from "./file-table.ts";
import { extensionAt, fold, nameOf, stemOf } from "./names.ts";

/** An entry, with what is known of it if it is a loose file. */
export interface CatalogEntry extends Entry {
  readonly file?: BundleFile;
  /** It is one of several formats of a resource, under its name with the extension. */
  readonly isVariant?: boolean;
}

function looseEntry(type: string, name: string, file: BundleFile): CatalogEntry {
  return { type, name, path: file.path, params: NO_PARAMS, file };
}

/** What a bundle offers: its files by path, and its resources by type and name. */
export class Catalog {
  readonly files: FileTable;
  /** Without manifest entries, each file is a resource and also overrides by path. */
  readonly loose: boolean;
  readonly #declared: EntryTable;
  readonly #extensions: Extensions;
  #byPath: Map<string, Entry[]> | undefined;
  #hasMerges: boolean | undefined;

  constructor(files: FileTable, declared: EntryTable, extensions: Extensions) {
    this.files = files;
    this.loose = declared.isEmpty;
    this.#declared = declared;
    this.#extensions = extensions;
  }

  /** The same files, as a manager with other types sees them. */
  typedBy(extensions: Extensions): Catalog {
    return extensions === this.#extensions ? this : new Catalog(this.files, this.#declared, extensions);
  }

  /** Whether any manifest line has `merge`. */
  get hasMerges(): boolean {
    this.#hasMerges ??= this.#declared.mayHaveMerges() && this.entries().some(isMerge);
    return this.#hasMerges;
  }

  /** Whether the file at this folded path is that of a `merge` line, and so no whole file. */
  isMergeFile(folded: string): boolean {
    return this.hasMerges && this.entriesAt(folded).some(isMerge);
  }

  /** `type` is folded, and `folded` is the folded name. Loose entries are worked out when asked for. */
  find(type: string, name: string, folded: string): CatalogEntry | undefined {
    if (!this.loose) return this.#declared.find(type, folded);
    const preferred = this.#preferred(type, name, folded);
    if (preferred) return looseEntry(type, nameOf(preferred.path), preferred);
    const file = this.files.get(name, folded);
    return file && this.#entriesOf(file).find((entry) => entry.type === type && entry.name === file.path);
  }

  /** A picture or audio file that replaces the one at this folded path: `a.jpeg` or `a.png.png` for `a.png`. */
  substituteFor(folded: string): BundleFile | undefined {
    const kind = this.#extensions.kindOf(folded.slice(extensionAt(folded)));
    if (!kind) return undefined;
    return this.#preferred(kind, "", nameOf(folded)) ?? this.#preferred(kind, "", folded);
  }

  /** The file that a name without an extension stands for. Of several formats, it is the type's first. */
  #preferred(type: string, name: string, folded: string): BundleFile | undefined {
    const found = this.files.named(folded);
    if (!(found instanceof Map)) {
      return found && this.#extensions.typesOf(found.folded.slice(folded.length))?.includes(type)
        ? found
        : undefined;
    }
    const [spellings] = this.#formats(type, folded);
    return spellings?.find(({ path }) => path.startsWith(name)) ?? spellings?.[0];
  }

  /** The files of a type that share a name, preferred format first, each in all its spellings. */
  #formats(type: string, name: string): (readonly BundleFile[])[] {
    return this.#extensions
      .of(type)
      .map((extension) => this.files.spellingsOf(name + extension))
      .filter((spellings) => spellings.length > 0);
  }

  /** A loose file is known by its name without the extension. Beside another format it has its full name too. */
  #entriesOf(file: BundleFile): CatalogEntry[] {
    const { path, folded } = file;
    const name = nameOf(folded);
    const types = this.#extensions.typesOf(folded.slice(name.length));
    if (!types) return [looseEntry("bytes", path, file)];
    const hasNamesakes = this.files.named(name) instanceof Map;
    return types.flatMap((type) => {
      const short = looseEntry(type, nameOf(path), file);
      const formats = hasNamesakes ? this.#formats(type, name) : [];
      if (formats.length < 2) return short;
      const full = { ...looseEntry(type, path, file), isVariant: true };
      return formats[0]!.includes(file) ? [short, full] : full;
    });
  }

  /** The entries whose own file has this folded path. */
  entriesAt(folded: string): readonly CatalogEntry[] {
    if (this.loose) return this.files.spellingsOf(folded).flatMap((file) => this.#entriesOf(file));
    if (!this.#byPath) {
      this.#byPath = new Map();
      for (const entry of this.entries()) {
        const path = fold(entry.path);
        if (!this.#byPath.get(path)?.push(entry)) this.#byPath.set(path, [entry]);
      }
    }
    return this.#byPath.get(folded) ?? [];
  }

  /** Call it before listing a large bundle beside a running game: one that is read on demand would stall a frame. */
  async readAll(): Promise<void> {
    await this.files.readAll();
    await this.#declared.readAll?.();
  }

  /** The same as `entries`, one at a time, for a caller that pauses between them. */
  *eachEntry(): Iterable<CatalogEntry> {
    if (this.loose) for (const folded of this.files.foldedPaths()) yield* this.entriesAt(folded);
    else for (const named of this.#declared.all().values()) yield* named.values();
  }

  entries(): CatalogEntry[] {
    if (this.loose) return this.files.all().flatMap((file) => this.#entriesOf(file));
    return [...this.#declared.all().values()].flatMap((named) => [...named.values()]);
  }

  /** Calls `visit` with the stem of every name and path that this catalog has, some more than once. */
  forEachStem(visit: (stem: string) => void): void {
    for (const name of this.files.names()) visit(stemOf(name));
    for (const named of this.#declared.all().values()) for (const name of named.keys()) visit(stemOf(name));
  }
}
