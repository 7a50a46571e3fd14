import { checkLimit, owned, quote, wrapError } from "@loadout/common";
import type { Folder, FolderChange } from "@loadout/source";
import type { Archive, FileChange, OpenContext } from "../archive.ts";
import { leftOut } from "./links.ts";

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
          const checkSize = (size: number): void => {
            const { limits } = context;
            if (size > limits.resourceBytes)
              checkLimit(limits, "resourceBytes", size, `${folder.name}, ${quote(path)}`);
          };
          // The manager makes a signal only when one is asked for.
          const bytes = await folder.read(path, {
            checkSize,
            get signal() {
              return options.signal;
            },
          });
          checkSize(bytes.length);
          return owned(bytes);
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
