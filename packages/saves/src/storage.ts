import type { Batch } from "./contents.ts";

/** The changes that a closing page left behind, for the next write to take in. */
export interface Note extends Batch {
  /** The pushes that did not fit: each tag with the checksum of its cells, or `null` for a removal. */
  readonly lost: readonly (readonly [tag: number, checksum: number | null])[];
}

/** What storage holds of a save. */
export interface Found {
  readonly bytes: Uint8Array | undefined;
  /** Oldest first. */
  readonly notes: readonly Note[];
}

/** What replaces a save. The bytes that were there become its previous write, unless they are damaged. */
export interface Replacement {
  readonly bytes: Uint8Array;
  /** Set if they are damaged. It tells them from any other damaged bytes of this save that are kept aside. */
  readonly damagedId: string | undefined;
}

/** Gives a save's replacement, or nothing to leave it alone. It may be run again. */
export type Edit = (found: Found) => Replacement | undefined;

/** A save that may have pushes to write when the program is about to stop. */
export interface Pending {
  /** Starts or, where the platform can, completes a write. It reports failures itself. */
  writeNow(): void;
}

/** Where a platform keeps saves. */
export interface Storage {
  /** The one spelling of a save's name, which the other methods take. */
  resolve(name: string, game: string | undefined): string;
  read(key: string): Promise<Found>;
  /** The bytes of the write before the last. */
  readPrevious(key: string): Promise<Uint8Array | undefined>;
  /** Reads, edits and durably replaces a save, while no other process or tab can. */
  update(key: string, edit: Edit): Promise<void>;
  /** The same, done before it returns, on platforms that can. It overtakes an `update` under way. */
  updateSync?(key: string, edit: Edit): void;
  /** On the other platforms: leaves changes as a note, before it returns. Gives the tags that did not fit. */
  leaveNote?(key: string, batch: Batch): number[];
  /** Copies the save that belongs to no game, once, unless the game has its own. */
  adopt?(key: string): Promise<void>;
  /** Where damaged bytes are kept aside, in words for a message. */
  placeOfDamaged(key: string, damagedId: string): string;
  /** Deletes a save and its kept copies. Resolves to whether there was such a save. */
  delete(key: string): Promise<boolean>;
  /** The names directly in a folder, without the folder. With `adopt`, also those that can be adopted. */
  list(folder: string, game: string | undefined, adopt: boolean | undefined): Promise<string[]>;
  /** Calls `write` at the end of the burst that has just begun, unless the returned function is called. */
  afterBurst(write: () => void): () => void;
  /** Calls `writeNow` whenever the program may be about to stop, until the returned function is called. */
  guard(save: Pending): () => void;
  /** Whether the program is stopping, so that an asynchronous write may never finish. */
  isStopping(): boolean;
}
