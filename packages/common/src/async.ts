export interface Deferred<T> {
  readonly promise: Promise<T>;
  resolve(value: T): void;
  reject(reason: unknown): void;
}

class Settleable<T> implements Deferred<T> {
  resolve!: (value: T) => void;
  #reject!: (reason: unknown) => void;
  readonly promise = new Promise<T>((resolve, reject) => {
    this.resolve = resolve;
    this.#reject = reject;
  });

  reject(reason: unknown): void {
    this.promise.catch(() => {});
    this.#reject(reason);
  }
}

/** A promise with its controls. Nobody need be waiting when it rejects. */
export function deferred<T = void>(): Deferred<T> {
  return new Settleable();
}

// One real listener for each signal: Node warns of a leak at the eleventh.
const listenersOf = new WeakMap<AbortSignal, Set<() => void>>();

/** Calls `listener` when the signal is aborted, or now if it is already. Returns how to stop listening. */
export function onAbort(signal: AbortSignal | undefined, listener: () => void): () => void {
  if (signal?.aborted) listener();
  if (!signal || signal.aborted) return () => {};
  const listeners = listenersOf.get(signal) ?? new Set();
  if (!listenersOf.has(signal)) {
    listenersOf.set(signal, listeners);
    signal.addEventListener("abort", callListeners);
  }
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

function callListeners(this: AbortSignal): void {
  for (const listener of listenersOf.get(this)!) listener();
}

/** Runs `work` with a signal that either of two aborts. Unlike `AbortSignal.any`, it keeps nothing after. */
export async function withEither<T>(
  first: AbortSignal | undefined,
  second: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  if (!first) return work(second);
  const either = new AbortController();
  const stops = [first, second].map((signal) => onAbort(signal, () => either.abort(signal.reason)));
  try {
    return await work(either.signal);
  } finally {
    for (const stop of stops) stop();
  }
}

/** Stops waiting when the signal is aborted. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const stopListening = onAbort(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(stopListening);
  });
}

/** Runs `work` on the items in order, `width` at a time. After a failure it starts no more. */
export async function inParallel<T>(
  items: readonly T[],
  width: number,
  work: (item: T, index: number) => Promise<void>,
): Promise<void> {
  let next = 0;
  const failures: unknown[] = [];
  const worker = async (): Promise<void> => {
    try {
      while (next < items.length && failures.length === 0) await work(items[next]!, next++);
    } catch (error) {
      failures.push(error);
    }
  };
  await Promise.all(Array.from({ length: Math.min(width, items.length) }, worker));
  if (failures.length > 0) throw failures[0];
}
