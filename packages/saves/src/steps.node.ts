// A write runs in the background while the game plays, and has to block when the process exits. So it is
// written once, as a generator that yields where it would wait, and is run in either way.
import { closeSync, fsync, fsyncSync, openSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { promisify } from "node:util";

interface Wait {
  blocking(): unknown;
  inBackground(): Promise<unknown>;
}

/** Work that has to wait now and then. */
export type Steps<Result = void> = Generator<Wait, Result, void>;

/** How long another program, such as a virus scanner, may keep a file to itself. */
const BUSY_MS = 5000;
const BUSY_CODES = ["EPERM", "EBUSY", ...(process.platform === "win32" ? ["EACCES"] : [])];

export async function runInBackground<Result>(steps: Steps<Result>): Promise<Result> {
  let step = steps.next();
  while (!step.done) {
    step = await step.value.inBackground().then(
      () => steps.next(),
      (error) => steps.throw(error),
    );
  }
  return step.value;
}

export function runBlocking<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) {
    try {
      step.value.blocking();
    } catch (error) {
      step = steps.throw(error);
      continue;
    }
    step = steps.next();
  }
  return step.value;
}

/** Whether a call failed with one of these codes of the system. */
export function failedWith(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

/** The result of a call, or nothing if its file does not exist. */
export function unlessMissing<Result>(call: () => Result): Result | undefined {
  try {
    return call();
  } catch (error) {
    if (failedWith(error, "ENOENT")) return undefined;
    throw error;
  }
}

export function* pause(ms: number): Steps {
  yield {
    blocking: () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms),
    inBackground: () => delay(ms),
  };
}

/** Repeats a call while it fails as calls do on Windows when another program has the file open. */
export function* whenNotBusy<Result>(call: () => Result): Steps<Result> {
  const deadline = performance.now() + BUSY_MS;
  for (let ms = 1; ; ms = Math.min(ms * 2, 100)) {
    try {
      return call();
    } catch (error) {
      if (!failedWith(error, ...BUSY_CODES) || performance.now() > deadline) throw error;
    }
    yield* pause(ms);
  }
}

/** Waits until an open file is on the disk. */
export function* syncFile(descriptor: number): Steps {
  yield { blocking: () => fsyncSync(descriptor), inBackground: () => promisify(fsync)(descriptor) };
}

/** A new name survives a power cut only once its folder is synced. */
export function* syncFolder(folder: string): Steps {
  // Windows has no such call, and some network file systems refuse it.
  if (process.platform === "win32") return;
  const descriptor = openSync(folder, "r");
  try {
    yield* syncFile(descriptor);
  } catch (error) {
    if (!failedWith(error, "EINVAL", "ENOTSUP")) throw error;
  } finally {
    closeSync(descriptor);
  }
}
