import { breathe } from "#breathe";

const SLICE_MS = 10;
let sliceEnd = 0;
let pause: Promise<void> | undefined;

/**
 * Reads from memory finish in microtasks, so a long run of them would starve frames, timers and input.
 * This gives a promise to await when such a run has had its slice of time.
 */
export function pace(): Promise<void> | undefined {
  if (pause) return performance.now() > sliceEnd ? pause : undefined;
  sliceEnd = performance.now() + SLICE_MS;
  pause = breathe().then(() => {
    pause = undefined;
  });
  return undefined;
}
