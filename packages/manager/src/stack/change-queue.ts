import { onAbort } from "@loadout/common";

interface Turn {
  run: (() => void) | undefined;
}

/** Commits stack changes in the order of their calls, and runs each request between the right two. */
export class ChangeQueue {
  /** Whether nothing waits, so that the committed stack is the one to ask. */
  idle = true;
  #turns: Turn[] = [];
  #draining = false;

  /** Takes a place now, and calls `commit` once `ready` has resolved and every earlier turn is over. */
  change<Ready, Result>(
    ready: Promise<Ready>,
    commit: (ready: Ready) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const turn: Turn = { run: undefined };
    this.#turns.push(turn);
    this.idle = false;
    return new Promise<Result>((resolve, reject) => {
      const finish = (run: () => void): void => {
        turn.run = run;
        this.#drain();
      };
      ready.then(
        (value) => {
          let committed = false;
          const run = (): void => {
            stopListening();
            if (!committed) resolve(commit(value));
            committed = true;
          };
          let stopListening = (): void => {};
          // A cancelled change only cleans up, which need not wait for its turn.
          stopListening = onAbort(signal, run);
          finish(run);
        },
        (error: unknown) => {
          reject(error);
          finish(() => {});
        },
      );
    });
  }

  /** Calls `work`, an async function, as soon as the changes called so far have committed. */
  inTurn<Result>(work: () => Promise<Result>, signal?: AbortSignal): Promise<Result> {
    if (signal?.aborted) return Promise.reject(signal.reason);
    if (this.idle) return work();
    return new Promise<Result>((resolve, reject) => {
      const stopListening = onAbort(signal, () => reject(signal!.reason));
      const run = (): void => {
        stopListening();
        if (!signal?.aborted) resolve(work());
      };
      this.#turns.push({ run });
    });
  }

  #drain(): void {
    if (this.#draining) return;
    this.#draining = true;
    let done = 0;
    for (let turn = this.#turns[0]; turn?.run; turn = this.#turns[++done]) turn.run();
    this.#turns = this.#turns.slice(done);
    this.idle = this.#turns.length === 0;
    this.#draining = false;
  }
}
