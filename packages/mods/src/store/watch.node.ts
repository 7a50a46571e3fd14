import { watch } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";

/** A copy counts as finished once nothing in it has changed for this long. */
const QUIET_MS = 300;

/** Text that differs while a file, or anything in a folder, is still being written. */
async function progressOf(path: string): Promise<string> {
  const inside = await readdir(path, { recursive: true }).catch(() => []);
  const sizeOf = (name: string): Promise<number> =>
    stat(join(path, name)).then(
      ({ size }) => size,
      () => 0,
    );
  return String(await Promise.all(["", ...inside].map(sizeOf)));
}

/**
 * Calls `listener` when what lies directly in a folder has changed, and copies into it have ended.
 * It does not keep the process alive. Gives the function that stops it.
 */
export function watchFolder(
  folder: string,
  matters: (name: string) => boolean,
  listener: () => void,
): () => void {
  const touched = new Set<string>();
  let lastProgress: string | undefined;
  let stopped = false;
  const check = async (): Promise<void> => {
    const progress = String(await Promise.all([...touched].map((name) => progressOf(join(folder, name)))));
    if (stopped) return;
    if (progress !== lastProgress) {
      lastProgress = progress;
      setTimeout(check, QUIET_MS).unref();
      return;
    }
    touched.clear();
    lastProgress = undefined;
    listener();
  };
  const watcher = watch(folder, { persistent: false }, (_event, name) => {
    if (name === null || !matters(name)) return;
    const waiting = touched.size > 0;
    touched.add(name);
    if (!waiting) void check();
  });
  // Windows reports the folder's removal as an error.
  watcher.on("error", listener);
  return () => {
    stopped = true;
    watcher.close();
  };
}
