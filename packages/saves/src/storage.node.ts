import {
  closeSync,
  existsSync,
  fsync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { readdir, readFile, unlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { guard, isStopping, whileLibraryListens } from "./exit.node.ts";
import { isTemporary, Lock } from "./lock.node.ts";
import type { Storage } from "./storage.ts";

/** As in modio, a burst ends 50 ms after its first push. */
const BURST = 50;
// write-file-atomic takes a short write for a whole one, so on a disk that fills up it would put half a
// save in place. It is given no data, and the temporary file is filled from its hook instead.
const NO_DATA = null as never;
const EXISTING = { flag: "r+" };

/** Saves as files. */
export const storage: Storage = {
  resolve: (name) => realPath(resolve(name)),

  read: (path) => readFile(path).catch(unlessMissing),

  async update(path, edit) {
    makeFolder(dirname(path));
    for (;;) {
      const lock = await Lock.take(path);
      try {
        const present = await storage.read(path);
        if (!lock.isHeld) continue;
        const bytes = edit(present);
        if (!bytes) return;
        const tmpfileCreated = (temporary: string): Promise<void> => {
          lock.cover(temporary);
          return writeFile(temporary, bytes, EXISTING);
        };
        await whileLibraryListens(writeFileAtomic(path, NO_DATA, { tmpfileCreated }));
        await syncFolder(dirname(path));
        if (lock.isHeld) return;
      } catch (error) {
        if (lock.isHeld) throw error;
      } finally {
        lock.release();
      }
      // A signal made `updateSync` take over, and the process has lived on: write whatever is left.
    }
  },

  updateSync(path, edit) {
    makeFolder(dirname(path));
    const lock = Lock.takeSync(path);
    try {
      const bytes = edit(statSync(path, { throwIfNoEntry: false }) && readFileSync(path));
      if (!bytes) return;
      const tmpfileCreated = (temporary: string): void => {
        lock.cover(temporary);
        writeFileSync(temporary, bytes, EXISTING);
      };
      writeFileAtomic.sync(path, NO_DATA, { tmpfileCreated });
      syncFolderNow(dirname(path));
    } finally {
      lock.release();
    }
  },

  async delete(path) {
    if (!existsSync(dirname(path))) return false;
    const lock = await Lock.take(path);
    try {
      const existed = await unlink(path).then(() => true, unlessMissing);
      await syncFolder(dirname(path));
      return existed ?? false;
    } finally {
      lock.release();
    }
  },

  async list(folder) {
    const names = new Set(await readdir(folder || ".").catch(unlessMissing));
    const isFile = (name: string): unknown =>
      statSync(join(folder, name), { throwIfNoEntry: false })?.isFile();
    return [...names].filter((name) => !name.startsWith(".") && !isTemporary(name, names) && isFile(name));
  },

  afterBurst(write) {
    const timer = setTimeout(write, BURST);
    return () => clearTimeout(timer);
  },

  guard,
  isStopping,
};

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** Follows links as far as the path exists, so that all spellings of a save share one lock. */
function realPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}

function makeFolder(folder: string): void {
  if (existsSync(folder) || dirname(folder) === folder) return;
  makeFolder(dirname(folder));
  mkdirSync(folder, { recursive: true });
  syncFolderNow(dirname(folder));
}

// A new name survives a power cut only once its folder is synced. Windows has no such call, and some
// network file systems refuse it.
async function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  await promisify(fsync)(descriptor)
    .catch(unlessUnsupported)
    .finally(() => closeSync(descriptor));
}

function syncFolderNow(folder: string): void {
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    fsyncSync(descriptor);
  } catch (error) {
    unlessUnsupported(error as NodeJS.ErrnoException);
  } finally {
    closeSync(descriptor);
  }
}

function unlessUnsupported(error: NodeJS.ErrnoException): void {
  if (error.code !== "EINVAL" && error.code !== "ENOTSUP") throw error;
}
