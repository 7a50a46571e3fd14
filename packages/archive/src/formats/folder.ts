import { owned, quote, wrapError } from "@loadout/common";
import type { Archive, FileChange, OpenContext } from "../archive.ts";
import { leftOut } from "./links.ts";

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

/** Loose files from anywhere. Implement it to register files that a game keeps in its own way. */
export interface Folder {
  /** Names it in messages, and gives the bundle its default name. */
  readonly name: string;
  /** Lists every file. `skip` reports something that is there but is no file of the folder. */
  list(skip: (path: string) => void): Promise<readonly FolderFile[]>;
  /** Gives a file's bytes, which the caller may then change. */
  read(path: string, options: { readonly signal?: AbortSignal | undefined }): Promise<Uint8Array>;
  /** Reports changes, which the manager follows, until the function that it gives is called. */
  watch?(listener: (changes: readonly FolderChange[]) => void): (() => unknown) | Promise<() => unknown>;
}

export async function openFolderArchive(folder: Folder, context: OpenContext): Promise<Archive> {
  // Watching starts before listing, and what it sees is kept until somebody listens.
  const early: FolderChange[] = [];
  let listener = (changes: readonly FolderChange[]): void => {
    for (const change of changes) early.push(change);
  };
  const stopWatching = await folder.watch?.((changes) => listener(changes));
  const close = async (): Promise<void> => void (await stopWatching?.());
  try {
    const listed = await folder.list((path) => context.warn(leftOut(folder.name, path)));
    return {
      files: listed.map(({ path, size }, offset) => ({ path, size, offset })),
      async read({ path }, options) {
        try {
          return owned(await folder.read(path, options));
        } catch (error) {
          throw wrapError(error, "io", `${folder.name}: cannot read ${quote(path)}`);
        }
      },
      watch(next) {
        if (!folder.watch) return;
        const present = new Set(listed.map(({ path }) => path));
        listener = (changes) => {
          const real = changes.flatMap(({ path, size }): FileChange[] => {
            // An editor's temporary file that came and went unseen must not cost a new reading of the bundle.
            if (size === undefined) return present.delete(path) ? [{ path, file: undefined }] : [];
            present.add(path);
            return [{ path, file: { path, size, offset: 0 } }];
          });
          if (real.length > 0) next(real);
        };
        listener(early.splice(0));
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
