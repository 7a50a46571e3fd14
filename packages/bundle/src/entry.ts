/** A resource as a bundle declares it. */
export interface Entry {
  readonly type: string;
  readonly name: string;
  /** The path of its file in the bundle. */
  readonly path: string;
  /** The words after the type on its manifest line. */
  readonly params: readonly string[];
}

export const NO_PARAMS: readonly string[] = Object.freeze([]);

/** A bundle that a mod needs. */
export interface Requirement {
  readonly name: string;
  /** A semver range; `*` if the manifest gives none. */
  readonly range: string;
}

/** What a manifest's directives say. */
export interface Metadata {
  readonly name?: string;
  readonly priority?: number;
  readonly version?: string;
  readonly title?: string;
  readonly description?: string;
  readonly requires: readonly Requirement[];
  readonly after: readonly string[];
  readonly conflicts: readonly string[];
}

/** Entries by type, then by folded name. */
export type EntriesByType = ReadonlyMap<string, ReadonlyMap<string, Entry>>;

/** The entries of a manifest. */
export interface EntryTable {
  readonly isEmpty: boolean;
  find(type: string, folded: string): Entry | undefined;
  all(): EntriesByType;
  /** For a table that is read on demand: does in paced steps what the first `all` would do in one. */
  readAll?(): Promise<void>;
  /** `false` only if no line has `merge`. */
  mayHaveMerges(): boolean;
}

export function entryTableOf(entries: EntriesByType): EntryTable {
  return {
    isEmpty: entries.size === 0,
    find: (type, folded) => entries.get(type)?.get(folded),
    all: () => entries,
    mayHaveMerges: () => entries.size > 0,
  };
}

export interface Manifest {
  readonly text: string;
  readonly metadata: Metadata;
  readonly entries: EntryTable;
}

export const NO_MANIFEST: Manifest = {
  text: "",
  metadata: { requires: [], after: [], conflicts: [] },
  entries: /* @__PURE__ */ entryTableOf(new Map()),
};

/** Whether an entry patches the layers below it and does not replace them. */
export function isMerge(entry: Entry): boolean {
  return entry.params.some((word) => word.toLowerCase() === "merge");
}
