import { pace } from "./pace.ts";

interface Waiting {
  readonly size: number;
  readonly admit: () => void;
  next: Waiting | undefined;
}

/**
 * Bounds the jobs that run at once, by their number and by their bytes. A job that is larger than the
 * bound runs alone. A long run of jobs lets the event loop through.
 *
 * @example
 * await admission.enter(size);
 * try { await work(); } finally { admission.leave(size); }
 */
export class Admission {
  readonly #mostJobs: number;
  readonly #mostBytes: number;
  #jobs = 0;
  #bytes = 0;
  #first: Waiting | undefined;
  #last: Waiting | undefined;
  #paused = false;

  constructor(mostJobs: number, mostBytes: number) {
    this.#mostJobs = mostJobs;
    this.#mostBytes = mostBytes;
  }

  /** Gives a promise only if the job has to wait. With `ahead`, it goes before those that wait already. */
  enter(size: number, ahead = false): Promise<void> | undefined {
    if (!this.#first && this.#take(size)) return undefined;
    return new Promise((admit) => {
      const waiting = { size, admit, next: ahead ? this.#first : undefined };
      if (ahead || !this.#first) this.#first = waiting;
      else this.#last!.next = waiting;
      if (!waiting.next) this.#last = waiting;
      if (ahead) this.#admitWaiting();
    });
  }

  leave(size: number): void {
    this.#jobs--;
    this.#bytes -= size;
    this.#admitWaiting();
  }

  #admitWaiting(): void {
    while (this.#first && this.#take(this.#first.size)) {
      this.#first.admit();
      this.#first = this.#first.next;
    }
  }

  #take(size: number): boolean {
    const fits = this.#jobs === 0 || (this.#jobs < this.#mostJobs && this.#bytes + size <= this.#mostBytes);
    if (!fits || this.#paused) return false;
    const pause = pace();
    if (pause) {
      this.#paused = true;
      void pause.then(() => {
        this.#paused = false;
        this.#admitWaiting();
      });
      return false;
    }
    this.#jobs++;
    this.#bytes += size;
    return true;
  }
}
