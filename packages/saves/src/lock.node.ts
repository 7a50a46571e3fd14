// The lock is a hidden folder beside the save. A writer makes its draft of the next save there, named
// PID.RANDOM, and holds the lock if no other file is in the folder. It commits by renaming the draft.
//
// A waiting writer breaks the lock by deleting the draft, when its process is gone or it has stood too long.
// A wrong guess costs only time: without its draft the holder cannot commit, so it reads the save again.
import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { failedWith, pause, type Steps, unlessMissing, whenNotBusy } from "./steps.node.ts";

/** How long a waiting writer bears with a holder that is running, on its first attempt. */
const PATIENCE_MS = 2000;
/** The same for a holder that seems to be gone. It may be running in another container, or on another host. */
const GRACE_MS = 50;
const ATTEMPTS = 10;

const held = new Set<Lock>();

/** The sole right to replace one save, among all processes and threads. */
export class Lock {
  /** The path of the empty file that is to become the save. */
  readonly draft: string;
  /** The draft, open for writing until `closeDraft`. */
  readonly descriptor: number;
  /** A free path in the lock's folder. What is left there goes with the lock. */
  readonly spare: string;
  readonly #folder: string;
  #isOpen = true;

  constructor(folder: string) {
    this.#folder = folder;
    this.draft = join(folder, `${process.pid}.${Math.random().toString(36).slice(2)}`);
    this.spare = `${this.draft}.spare`;
    this.descriptor = openSync(this.draft, "wx");
    held.add(this);
  }

  closeDraft(): void {
    if (this.#isOpen) closeSync(this.descriptor);
    this.#isOpen = false;
  }

  release(): void {
    if (!held.delete(this)) return;
    try {
      this.closeDraft();
      for (const path of [this.draft, this.spare]) if (existsSync(path)) rmSync(path);
      rmdirSync(this.#folder);
    } catch {
      // Another writer has entered the folder, or the next one clears what is left in it.
    }
  }
}

/** Ends this thread's locks. Their writes cannot go on while it blocks, and start again if it lives on. */
export function releaseAllLocks(): void {
  for (const lock of held) lock.release();
}

/** Runs `work` under the lock that is this folder, and again if the lock was broken before it committed. */
export function* withLock<Result>(folder: string, work: (lock: Lock) => Steps<Result>): Steps<Result> {
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // Writers that break each other's locks wait longer each time, until one gets through.
    const lock = yield* take(folder, 2 ** attempt);
    try {
      return yield* work(lock);
    } catch (error) {
      const wasBroken = !held.has(lock) || (failedWith(error, "ENOENT") && !existsSync(lock.draft));
      if (!wasBroken) throw error;
    } finally {
      lock.release();
    }
    yield* pause(Math.random() * 4 * 2 ** attempt);
  }
  throw new Error(`other processes took its lock away ${ATTEMPTS} times`);
}

function* take(folder: string, slowness: number): Steps<Lock> {
  const firstSeen = new Map<string, number>();
  for (;;) {
    const others = existsSync(folder) ? yield* whenNotBusy(() => namesIn(folder)) : [];
    const lock = others.length === 0 && (yield* whenNotBusy(() => enter(folder)));
    if (lock) return lock;
    for (const name of others) {
      if (!firstSeen.has(name)) firstSeen.set(name, performance.now());
      const patience = (isRunning(Number.parseInt(name, 10)) ? PATIENCE_MS : GRACE_MS) * slowness;
      if (performance.now() - firstSeen.get(name)! < patience) continue;
      yield* whenNotBusy(() => rmSync(join(folder, name), { recursive: true, force: true }));
    }
    yield* pause(1 + Math.random() * 2);
  }
}

/** Each writer makes its draft before it looks, so two can never both find themselves alone. */
function enter(folder: string): Lock | undefined {
  try {
    mkdirSync(folder);
  } catch (error) {
    if (!failedWith(error, "EEXIST")) throw error;
  }
  // The last holder may remove the folder at any moment while it is empty.
  const lock = unlessMissing(() => new Lock(folder));
  if (!lock) return undefined;
  let isAlone = false;
  try {
    isAlone = namesIn(folder).every((name) => join(folder, name) === lock.draft);
  } finally {
    if (!isAlone) lock.release();
  }
  return isAlone ? lock : undefined;
}

function namesIn(folder: string): string[] {
  return unlessMissing(() => readdirSync(folder)) ?? [];
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return !failedWith(error, "ESRCH");
  }
}
