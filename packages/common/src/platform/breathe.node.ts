// Not the global, which the fake timers of a game's tests replace.
import { setImmediate } from "node:timers/promises";

/** Resolves after the event loop has had a turn. */
export function breathe(): Promise<void> {
  return setImmediate();
}
