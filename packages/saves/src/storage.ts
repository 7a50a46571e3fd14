import type { Changes } from "./changes.ts";

/** Gives a save's next bytes from its present ones, or nothing to leave it alone. It may be run again. */
export type Edit = (present: Uint8Array | undefined) => Uint8Array | undefined;

/** A save that may have pushes to write when the program is about to stop. */
export interface Pending {
  /** Starts or, where the platform can, completes a write. It reports failures itself. */
  writeNow(): void;
}

/** Where a platform keeps saves. */
export interface Storage {
  /** The one spelling of a save's name, which the other methods take. */
  resolve(name: string): string;
  read(key: string): Promise<Uint8Array | undefined>;
  /** Reads, edits and durably replaces a save, while no other process or tab can. */
  update(key: string, edit: Edit): Promise<void>;
  /** The same, done before it returns, on platforms that can. It overtakes an `update` under way. */
  updateSync?(key: string, edit: Edit): void;
  /** On the other platforms: keeps changes, before it returns, for the next `read` and `update` to find. */
  leave?(key: string, version: number, changes: Changes): void;
  /** Resolves to whether there was such a save. */
  delete(key: string): Promise<boolean>;
  /** The names directly in a folder, without the folder. */
  list(folder: string): Promise<string[]>;
  /** Calls `write` at the end of the burst that has just begun, unless the returned function is called. */
  afterBurst(write: () => void): () => void;
  /** Calls `writeNow` whenever the program may be about to stop, until the returned function is called. */
  guard(save: Pending): () => void;
  /** Whether the program is stopping, so that an asynchronous write may never finish. */
  isStopping(): boolean;
}
