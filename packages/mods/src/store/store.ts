// What a platform needs to keep a library. docs/mod-library.md has both stored formats.
import { LoadoutError, wrapError } from "@loadout/common";
import type { BundleSource } from "@loadout/manager";
import type { Choice, Edit } from "../choices.ts";

export const FORMAT_VERSION = 1;

/** An archive or a folder that holds one mod or, if a player copied it in, perhaps several. */
export interface StoredFile {
  /** What the store calls it: a file name, or a key. */
  readonly key: string;
  /** Differs when the file has been replaced. */
  readonly stamp: string;
  readonly source: BundleSource;
  /** The name of the mod, if the library wrote the file. */
  readonly name: string | undefined;
  /** When it was written, in milliseconds. */
  readonly modified: number;
}

/** A mod that is about to be stored. */
export interface NewFile {
  readonly name: string;
  readonly zip: Blob;
}

export interface StoreChange {
  readonly edit: Edit;
  readonly add?: readonly NewFile[];
  readonly discard?: readonly StoredFile[];
}

/** Takes back what a change did to the files, and edits the choices with it. */
export type Undo = (edit: Edit) => Promise<void>;

export interface Stored {
  readonly choices: readonly Choice[];
  readonly files: readonly StoredFile[];
}

export interface Store {
  /** Begins to listen for outside changes. */
  start(): Promise<void>;
  read(): Promise<Stored>;
  /** When it fails, or the game is killed, each mod is whole: as it was before, or as it is after. */
  change(change: StoreChange): Promise<void>;
  /** Like `change`, and keeps the discarded files until the store is closed. */
  changeWithUndo(change: StoreChange): Promise<Undo>;
  close(): Promise<void>;
}

export interface StoreOptions {
  readonly game?: string;
  readonly folder?: string | URL;
}

export interface StoreListeners {
  /** Another tab, another process or the player has changed what is stored. */
  onOutsideChange(): void;
  warn(warning: LoadoutError): void;
}

export function fromNewerGame(place: string): LoadoutError {
  const message = `the mods in ${place} were stored by a newer version of the game. Update the game.`;
  return new LoadoutError("unsupported", message);
}

export function storeError(cause: unknown, doing: string): LoadoutError {
  const { name, code } = Object(cause);
  if (name !== "QuotaExceededError" && !["ENOSPC", "EDQUOT", "EFBIG"].includes(code))
    return wrapError(cause, "io", `cannot ${doing}`);
  return new LoadoutError("io", `there is no room to ${doing}. Remove a mod or free some space.`, { cause });
}
