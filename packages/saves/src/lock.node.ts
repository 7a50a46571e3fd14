// The lock is the kernel's, on a hidden file beside the save. It ends with its process, so it is never
// stale and never taken from a holder that is merely slow. The file notes the holder's temporary file.
import {
  closeSync,
  constants,
  fstatSync,
  ftruncateSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { basename, dirname, extname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
// @ts-expect-error Version 1.5 has no types, and 1.6 crashes Node 20 as it loads.
import { tryLock } from "fs-native-extensions";

const PATIENCE = 10_000;
const RETRY = 2;
// write-file-atomic adds a 32-bit number to the file's name.
const TEMPORARY = /^(.+)\.\d{4,10}$/;

const held = new Set<Lock>();
/** Saves whose write lost its lock, perhaps after making a temporary file and before noting it. */
const interrupted = new Set<string>();
const lockName = (name: string): string => `.${name}.lock`;

/** Whether a file is the temporary one of a write that is under way, or that was killed. */
export function isTemporary(name: string, neighbours: ReadonlySet<string>): boolean {
  const save = TEMPORARY.exec(name)?.[1];
  return save !== undefined && neighbours.has(lockName(save));
}

/** The sole right to replace one save, among all processes. */
export class Lock {
  readonly #save: string;
  readonly #path: string;
  readonly #descriptor: number;
  #temporary: string | undefined;

  private constructor(save: string, path: string, descriptor: number) {
    this.#save = save;
    this.#path = path;
    this.#descriptor = descriptor;
    held.add(this);
  }

  static async take(save: string): Promise<Lock> {
    for (const deadline = performance.now() + PATIENCE; ; await delay(RETRY)) {
      const lock = Lock.#try(save, deadline);
      if (lock) return lock;
    }
  }

  /** Blocks. This thread's own writes could not go on meanwhile, so they lose their locks first. */
  static takeSync(save: string): Lock {
    for (const lock of held) {
      lock.release();
      interrupted.add(lock.#save);
    }
    const pause = (): unknown => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY);
    for (const deadline = performance.now() + PATIENCE; ; pause()) {
      const lock = Lock.#try(save, deadline);
      if (lock) return lock;
    }
  }

  static #try(save: string, deadline: number): Lock | undefined {
    const path = join(dirname(save), lockName(basename(save)));
    const descriptor = openSync(path, constants.O_RDWR | constants.O_CREAT | constants.O_NOFOLLOW);
    try {
      // The last holder may have removed the file since it was opened here.
      const file = tryLock(descriptor) && fstatSync(descriptor);
      if (file && file.nlink > 0) {
        if (file.size > 0) removeLeftovers(save, readFileSync(descriptor, "latin1").replaceAll("\0", ""));
        // A length marks the file as in use. Unlike a write it takes no space, so a full disk can delete.
        ftruncateSync(descriptor, 1);
        return new Lock(save, path, descriptor);
      }
      if (performance.now() > deadline)
        throw new Error(`another process has held its lock for ${PATIENCE / 1000} s`);
    } catch (error) {
      closeSync(descriptor);
      throw error;
    }
    closeSync(descriptor);
    return undefined;
  }

  get isHeld(): boolean {
    return held.has(this);
  }

  /** Names the file that is about to replace the save. It is removed if the lock ends first, in any way. */
  cover(temporary: string): void {
    if (!this.isHeld) throw new Error("the lock has ended");
    this.#temporary = temporary;
    writeSync(this.#descriptor, extname(temporary), 0);
  }

  release(): void {
    if (!held.delete(this)) return;
    try {
      // A rename that still waits in the thread pool now fails, instead of undoing a later write.
      if (this.#temporary) rmSync(this.#temporary, { force: true });
      if (interrupted.delete(this.#save)) removeLeftovers(this.#save);
      // On Windows, a file that is being deleted cannot be opened by those who wait.
      if (process.platform === "win32") ftruncateSync(this.#descriptor);
      else rmSync(this.#path, { force: true });
    } finally {
      closeSync(this.#descriptor);
    }
  }
}

/** A killed holder leaves the file that it noted, or an empty one that it had no time to note. */
function removeLeftovers(save: string, noted?: string): void {
  for (const name of readdirSync(dirname(save))) {
    if (TEMPORARY.exec(name)?.[1] !== basename(save)) continue;
    const path = join(dirname(save), name);
    const file = statSync(path, { throwIfNoEntry: false });
    if (file?.isFile() && (file.size === 0 || extname(name) === noted)) rmSync(path, { force: true });
  }
}
