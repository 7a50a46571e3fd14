import type { ResourceKey } from "@loadout/manager";
import type { InspectorSource } from "../source/source.ts";

/** What the parts of the panel share. */
export interface ViewContext {
  readonly source: InspectorSource;
  /** Shows a resource's details. */
  select(resource: ResourceKey): void;
  /** Shows what a change to the stack did, or why it failed. */
  follow(change: Promise<void>): void;
  onError(error: unknown): void;
}

export const idOf = ({ type, name }: ResourceKey): string => `${type} ${name}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Someone who scrolls, or holds an arrow key down, should not load every file on the way. */
export const SETTLE_MS = 80;

/** Makes a function that runs `job`, one run at a time. Calls during a run lead to one more run. */
export function oneAtATime(job: () => Promise<void>, onError: ViewContext["onError"]): () => void {
  let [isRunning, isWanted] = [false, false];
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    while (isWanted) {
      isWanted = false;
      await job().catch(onError);
    }
    isRunning = false;
  };
}
