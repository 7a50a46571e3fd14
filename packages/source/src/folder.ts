/** A file of a `Folder`. */
export interface FolderFile {
  /** From the folder's root, with `/`. */
  readonly path: string;
  readonly size: number;
}

/** A file of a `Folder` that was written or, without a size, removed. */
export interface FolderChange {
  readonly path: string;
  readonly size?: number | undefined;
}

/** What a `Folder` is told along with a read. */
export interface FolderReadOptions {
  readonly signal?: AbortSignal | undefined;
  /** Throws if a size is past the limit. Call it before reading a file that may have grown since it was listed. */
  readonly checkSize?: (size: number) => void;
}

/** Loose files from anywhere. Implement it to register files that a game keeps in its own way. */
export interface Folder {
  /** Names it in messages, and gives the bundle its default name. */
  readonly name: string;
  /** Lists every file. `skip` reports something that is there but is no file of the folder. */
  list(skip: (path: string) => void): Promise<readonly FolderFile[]>;
  /** Gives a file's bytes, which the caller may then change. */
  read(path: string, options: FolderReadOptions): Promise<Uint8Array>;
  /** Reports changes, which the manager follows, until the function that it gives is called. */
  watch?(listener: (changes: readonly FolderChange[]) => void): (() => unknown) | Promise<() => unknown>;
}

/** A file or folder that lies directly in a folder on disk. */
export interface FolderEntry {
  readonly name: string;
  readonly path: string;
  readonly isFile: boolean;
}
