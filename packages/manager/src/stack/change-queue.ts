import { LoadoutError, onAbort } from "@loadout/common";

/** How long a request may wait for a bundle before a warning says which. */
const PATIENCE_MS = 5000;

interface Turn {
  /** Missing while the bundles of a change are still being opened. */
  run?: () => void;
  /** Names those bundles. */
  readonly waitsFor?: () => string;
  timer?: ReturnType<typeof setTimeout>;
}

/** Commits stack changes in the order of their calls, and runs each request between the right two. */
export class ChangeQueue {
  /** Whether nothing waits, so that the committed stack is the one to ask. */
  idle = true;
  readonly #warn: (warning: LoadoutError) => void;
  #turns: Turn[] = [];
  #waitingRequests = 0;
  #draining = false;

  constructor(warn: (warning: LoadoutError) => void) {
    this.#warn = warn;
  }

  /** Takes a turn now, and calls `commit` once `ready` has resolved and every earlier turn is over. */
  async change<Ready, Result>(
    ready: Promise<Ready>,
    commit: (ready: Ready) => Promise<Result>,
    waitsFor: () => string,
    signal?: AbortSignal,
  ): Promise<Result> {
    const turn: Turn = { waitsFor };
    this.#turns.push(turn);
    this.idle = false;
    const arrive = (run: () => void): void => {
      clearTimeout(turn.timer);
      turn.run = run;
      this.#drain();
    };
    const value = await ready.catch((error: unknown) => {
      arrive(() => {});
      throw error;
    });
    return new Promise<Result>((resolve) => {
      // A cancelled change only cleans up, which need not wait for its turn.
      const stopListening = onAbort(signal, () => resolve(commit(value)));
      arrive(() => {
        stopListening();
        if (!signal?.aborted) resolve(commit(value));
      });
    });
  }

  /** Calls `work`, an async function, as soon as the changes called so far have committed. */
  inTurn<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (signal?.aborted) return Promise.reject(signal.reason);
    if (this.idle) return work();
    return new Promise<Result>((resolve, reject) => {
      const stopListening = onAbort(signal, () => reject(signal!.reason));
      const run = (): void => {
        this.#waitingRequests--;
        stopListening();
        if (!signal?.aborted) resolve(work());
      };
      this.#waitingRequests++;
      this.#turns.push({ run });
      this.#warnIfSlow();
    });
  }

  #drain(): void {
    if (this.#draining) return;
    this.#draining = true;
    let done = 0;
    for (let turn = this.#turns[0]; turn?.run; turn = this.#turns[++done]) turn.run();
    if (done > 0) this.#turns = this.#turns.slice(done);
    this.idle = this.#turns.length === 0;
    this.#draining = false;
    this.#warnIfSlow();
  }

  #warnIfSlow(): void {
    const [turn] = this.#turns;
    if (!turn || turn.run || this.#waitingRequests === 0) return;
    turn.timer ??= setTimeout(() => {
      const message =
        `requests have waited ${PATIENCE_MS / 1000} s for ${turn.waitsFor!()} to open. ` +
        "If the game can go on without it, register it with background, or open it first with openBundle.";
      this.#warn(new LoadoutError("network", message));
    }, PATIENCE_MS);
  }
}
