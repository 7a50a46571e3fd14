// Beside the save NAME lie these hidden files:
//   .NAME.previous     the write before the last
//   .NAME.damaged-ID   bytes that were found damaged
//   .NAME.writing/     the lock, during a write
import {
  copyFileSync,
  existsSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  linkSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  statSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { wrapError } from "@loadout/common";
import { guard, isStopping } from "./exit.node.ts";
import { type Lock, releaseAllLocks, withLock } from "./lock.node.ts";
import {
  failedWith,
  runBlocking,
  runInBackground,
  type Steps,
  syncFile,
  syncFolder,
  unlessMissing,
  whenNotBusy,
} from "./steps.node.ts";
import type { Edit, Storage } from "./storage.ts";

/** As in modio, a burst ends 50 ms after its first push. */
const BURST_MS = 50;

const beside = (path: string, role: string): string => join(dirname(path), `.${basename(path)}.${role}`);

/** Saves as files. */
export const storage: Storage = {
  resolve(name) {
    try {
      return realPath(resolve(name));
    } catch (error) {
      throw wrapError(error, "io", `cannot reach ${name}`);
    }
  },

  read: async (path) => ({ bytes: await runInBackground(read(path)), notes: [] }),
  readPrevious: (path) => runInBackground(read(beside(path, "previous"))),
  update: (path, edit) => runInBackground(update(path, edit)),

  updateSync(path, edit) {
    releaseAllLocks();
    runBlocking(update(path, edit));
  },

  placeOfDamaged: (path, id) => `in ${beside(path, `damaged-${id}`)}`,
  delete: (path) => runInBackground(deleteSave(path)),

  async list(folder) {
    const names = await readdir(folder || ".").catch((error): string[] => {
      if (failedWith(error, "ENOENT")) return [];
      throw error;
    });
    return names.filter(
      (name) => !name.startsWith(".") && statSync(join(folder, name), { throwIfNoEntry: false })?.isFile(),
    );
  },

  afterBurst(write) {
    const timer = setTimeout(write, BURST_MS);
    return () => clearTimeout(timer);
  },

  guard,
  isStopping,
};

function read(path: string): Steps<Uint8Array | undefined> {
  return whenNotBusy(() => unlessMissing(() => readFileSync(path)));
}

/** Gives whether there was such a file. */
function* remove(path: string): Steps<boolean> {
  const removed = yield* whenNotBusy(() =>
    unlessMissing(() => {
      unlinkSync(path);
      return true;
    }),
  );
  return removed ?? false;
}

function* update(path: string, edit: Edit): Steps {
  yield* makeFolder(dirname(path));
  yield* withLock(beside(path, "writing"), (lock) => replace(path, edit, lock));
  yield* syncFolder(dirname(path));
}

function* replace(path: string, edit: Edit, lock: Lock): Steps {
  const present = yield* read(path);
  const replacement = edit({ bytes: present, notes: [] });
  if (!replacement) return;
  const { bytes, damagedId } = replacement;
  copyPermissions(path, lock.descriptor);
  writeFileSync(lock.descriptor, bytes);
  yield* syncFile(lock.descriptor);
  lock.closeDraft();

  const previous = beside(path, "previous");
  const keepAs = (kept: string): Steps => whenNotBusy(() => renameSync(lock.spare, kept));
  if (present) yield* whenNotBusy(() => linkOrCopy(path, lock.spare));
  // What an earlier save of this name left must never stand in for this one.
  else yield* remove(previous);
  if (damagedId) yield* keepAs(beside(path, `damaged-${damagedId}`));
  yield* whenNotBusy(() => renameSync(lock.draft, path));
  // Only now, because until the save is replaced a link to it is no second copy.
  if (present && !damagedId) yield* keepAs(previous);
}

function* deleteSave(path: string): Steps<boolean> {
  const folder = dirname(path);
  if (!existsSync(folder)) return false;
  const damaged = basename(beside(path, "damaged-"));
  function* removeAll(): Steps<boolean> {
    const existed = yield* remove(path);
    yield* remove(beside(path, "previous"));
    for (const name of readdirSync(folder)) if (name.startsWith(damaged)) yield* remove(join(folder, name));
    yield* syncFolder(folder);
    return existed;
  }
  try {
    return yield* withLock(beside(path, "writing"), removeAll);
  } catch (error) {
    // A full disk has no room for the lock, and deleting a save is how a player makes room.
    if (failedWith(error, "ENOSPC", "EDQUOT")) return yield* removeAll();
    throw error;
  }
}

function linkOrCopy(from: string, to: string): void {
  try {
    linkSync(from, to);
  } catch {
    // FAT, exFAT and many network file systems have no hard links.
    copyFileSync(from, to);
  }
}

function copyPermissions(path: string, descriptor: number): void {
  const [old, draft] = [statSync(path, { throwIfNoEntry: false }), fstatSync(descriptor)];
  if (!old) return;
  try {
    if (old.mode !== draft.mode) fchmodSync(descriptor, old.mode);
    if (old.uid !== draft.uid || old.gid !== draft.gid) fchownSync(descriptor, old.uid, old.gid);
  } catch (error) {
    // Only root can give a file away, and some file systems have no owners or modes.
    if (!failedWith(error, "EPERM", "EINVAL", "ENOSYS", "ENOTSUP")) throw error;
  }
}

/** Follows links, also to where nothing exists yet, so that all spellings of a save share one file. */
function realPath(path: string): string {
  const real = unlessMissing(() => realpathSync.native(path));
  if (real !== undefined || dirname(path) === path) return real ?? path;
  const folder = realPath(dirname(path));
  const isLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPath(resolve(folder, readlinkSync(path))) : join(folder, basename(path));
}

function* makeFolder(folder: string): Steps {
  if (existsSync(folder) || dirname(folder) === folder) return;
  yield* makeFolder(dirname(folder));
  mkdirSync(folder, { recursive: true });
  yield* syncFolder(dirname(folder));
}
