import { pace } from "@loadout/common";
import type { Slot } from "./slot.ts";

/** More decodes at once than this keep a browser's main thread busy for too long. */
const MOST_LOADS = 16;
const MOST_BYTES = 16 * 2 ** 20;

const STALL_MS = 1000;

const sizeOf = (slot: Slot): number => slot.located?.file.stored.size ?? 0;

/** Loads that wait for a place, and what those that have one add up to. */
class Lane {
  count = 0;
  bytes = 0;
  /** Those of `count` that still read their file. */
  reading = 0;
  readonly #first: Slot[] = [];
  #waiting: Slot[] = [];
  #arrived: Slot[] = [];

  add(slot: Slot, first: boolean): void {
    (first ? this.#first : this.#arrived).push(slot);
  }

  /** The last to arrive, which are those that running loaders asked for, if any did. */
  newest(): Slot[] {
    const waiting = [...this.#waiting.slice(0, MOST_LOADS).reverse(), ...this.#arrived.slice(-MOST_LOADS)];
    return waiting.filter(({ state }) => state === "queued").slice(-MOST_LOADS);
  }

  get hasWaiting(): boolean {
    return this.#waiting.length + this.#arrived.length > 0;
  }

  /** The next slot, if it fits beside `others` too. A file larger than the limit runs alone. */
  take(others: { count: number; bytes: number }): Slot | undefined {
    for (;;) {
      if (this.#waiting.length === 0 && this.#arrived.length > 0)
        [this.#waiting, this.#arrived] = [this.#arrived.reverse(), []];
      const from = this.#first.length > 0 ? this.#first : this.#waiting;
      const slot = from.at(-1);
      if (!slot) return undefined;
      const count = this.count + others.count;
      const fits =
        count === 0 || (count < MOST_LOADS && this.bytes + others.bytes + sizeOf(slot) <= MOST_BYTES);
      if (slot.state === "queued") return fits ? from.pop() : undefined;
      from.pop();
    }
  }
}

/** A running load's share of its lane. */
export class Place {
  readonly #lane: Lane;
  readonly #size: number;
  readonly #onFree: () => void;
  #absences = 0;
  #reading = true;

  constructor(lane: Lane, size: number, onFree: () => void) {
    this.#lane = lane;
    this.#size = size;
    this.#onFree = onFree;
    this.#count(1);
    lane.reading++;
  }

  /** Notes that the file has been read, and the loader has it. */
  decoding(): void {
    if (this.#reading) this.#lane.reading--;
    this.#reading = false;
  }

  #count(sign: number): void {
    this.#lane.count += sign;
    this.#lane.bytes += sign * this.#size;
  }

  /** Gives the place up: for good, or until `retake` while the load waits for another. */
  leave(): void {
    this.decoding();
    if (this.#absences++ > 0) return;
    this.#count(-1);
    this.#onFree();
  }

  retake(): void {
    if (--this.#absences === 0) this.#count(1);
  }
}

const NOTHING = { count: 0, bytes: 0 };

/** Bounds the loads in flight. Preloads make way for all others, and never keep one waiting. */
export class LoadQueue {
  readonly #urgent = new Lane();
  readonly #preloads = new Lane();
  readonly #run: (slot: Slot, place: Place) => void;
  #admitting = false;
  #started = 0;
  #watchdog: ReturnType<typeof setInterval> | undefined;

  constructor(run: (slot: Slot, place: Place) => void) {
    this.#run = run;
  }

  /** Adding a slot that waits already can only bring it forward. Dependencies go first, to end what was begun. */
  add(slot: Slot, lane: "preload" | "dependency" | undefined): void {
    (lane === "preload" ? this.#preloads : this.#urgent).add(slot, lane === "dependency");
    this.#admit();
  }

  readonly #admit = (): void => {
    if (this.#admitting) return;
    this.#admitting = true;
    const pause = pace();
    if (pause) void pause.then(this.#resume);
    else this.#resume();
  };

  readonly #resume = (): void => {
    for (;;) {
      const urgent = this.#urgent.take(NOTHING);
      const slot = urgent ?? this.#preloads.take(this.#urgent);
      if (!slot) break;
      this.#start(slot, urgent ? this.#urgent : this.#preloads);
    }
    this.#admitting = false;
    this.#watchForStall();
  };

  #start(slot: Slot, lane: Lane): void {
    this.#started++;
    slot.state = "running";
    this.#run(slot, new Place(lane, sizeOf(slot), this.#admit));
  }

  /** A loader that awaits the manager, and not its context, keeps its place. Enough of them would wait for ever. */
  #watchForStall(): void {
    const lane = this.#urgent;
    if (!lane.hasWaiting) {
      clearInterval(this.#watchdog);
      this.#watchdog = undefined;
    } else if (this.#watchdog === undefined) {
      let seen = this.#started;
      this.#watchdog = setInterval(() => {
        if (seen === this.#started && lane.reading === 0)
          for (const slot of lane.newest()) this.#start(slot, lane);
        seen = this.#started;
        this.#admit();
      }, STALL_MS);
    }
  }
}
