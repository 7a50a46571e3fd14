import { describe, LoadoutError, wrapError } from "@loadout/common";
import type { Struct, StructInput } from "@loadout/structs";
import { storage } from "#storage";
import { formatOf } from "./formats.ts";
import { Slot, type User } from "./slot.ts";
import { cellToTag, isCell, showTag, type Tag, tagToCell } from "./tags.ts";

/** Whose saves a call means. Node ignores both options, because there a save's name is its path. */
export interface GameOptions {
  /** Your game's name, which keeps its saves apart from others on the same host. A browser requires it. */
  readonly game?: string;
  /** Takes a copy of what Loadout 0.1.0 stored under a save's name, if the game has no such save of its own. */
  readonly adopt?: boolean;
}

/** Options of `openSave`. */
export interface SaveOptions extends GameOptions {
  /** The version of a save that does not exist yet; 10 by default. An existing save keeps its own. */
  readonly version?: number;
  /**
   * Hears of trouble that no call rejects for: a failed write in the background, a damaged save that was
   * restored, or pushes that a closing page could not keep. By default it goes to `console.error`.
   */
  readonly onError?: (error: LoadoutError) => void;
}

/** An open save, in which each module or mod keeps its own tags. */
export interface Save {
  /** The version number in the file. */
  readonly version: number;

  /** Sets a tag to a copy of these 32-bit integers. It is written at the end of the burst of pushes. */
  push(tag: Tag, cells: ArrayLike<number>): void;
  /** Sets a tag to 32-bit floats. */
  push(tag: Tag, values: ArrayLike<number>, as: "floats"): void;
  /** Sets a tag to text, with one character or four bytes of UTF-8 in each cell. */
  push(tag: Tag, text: string, as: "string" | "packed-string"): void;
  /** Sets a tag to a JSON value. */
  push(tag: Tag, value: unknown, as: "json"): void;
  /** Sets a tag to the bytes of a struct. */
  push<Value>(tag: Tag, value: NoInfer<StructInput<Value>>, as: Struct<Value>): void;

  /** A copy of a tag's cells, pending pushes included, or `undefined` if the save has no such tag. */
  read(tag: Tag): Int32Array | undefined;
  /** A tag that was pushed as floats. */
  read(tag: Tag, as: "floats"): Float32Array | undefined;
  /** A tag that was pushed as text. */
  read(tag: Tag, as: "string" | "packed-string"): string | undefined;
  /** A tag that was pushed as JSON. The type argument is taken on trust. */
  read<Value = unknown>(tag: Tag, as: "json"): Value | undefined;
  /** A tag that was pushed through this struct. */
  read<Value>(tag: Tag, as: Struct<Value>): Value | undefined;

  /** Removes a tag. Nothing else does. */
  remove(tag: Tag): void;
  /** The tags, in the file's order. One that is not four printable characters is a number. */
  tags(): Tag[];
  /** Resolves once all pushes so far are on disk. If it rejects, they are still pending. */
  flush(): Promise<void>;
  /** Flushes and ends this handle. If it rejects, the handle is still open. */
  close(): Promise<void>;
}

/**
 * Opens a save: a file in Node, an IndexedDB key in a browser. One that does not exist is empty until
 * the first push. One that is damaged opens as it was before its last write, or else is an error.
 *
 * @example
 * const save = await openSave("users/ada.dat", { game: "lamplighter" });
 * save.push("MOD1", [1, 2, 3]);
 */
export async function openSave(name: string, options: SaveOptions = {}): Promise<Save> {
  const { version, onError, game, adopt } = options;
  if (version !== undefined && !isCell(version)) {
    throw new LoadoutError("bad-argument", `a save's version is a 32-bit integer, not ${version}.`);
  }
  const slot = Slot.named(name, game);
  const user: User = { onError };
  await slot.open(user, version === undefined ? undefined : version | 0, adopt);

  const opened = (): Slot => {
    if (slot.users.has(user)) return slot;
    throw new LoadoutError("closed", `${name} has been closed or deleted. Open it again with openSave.`);
  };
  const converting = <Result>(verb: string, tag: number, convert: () => Result): Result => {
    try {
      return convert();
    } catch (cause) {
      throw new LoadoutError("bad-value", `cannot ${verb} ${showTag(tag)} of ${name}: ${describe(cause)}`, {
        cause,
      });
    }
  };

  return {
    get version(): number {
      return slot.version;
    },
    push(tag: Tag, value: unknown, as?: string | Struct<unknown>): void {
      const [cell, format] = [tagToCell(tag), formatOf(as)];
      opened().set(
        cell,
        converting("push", cell, () => format.toCells(value)),
      );
    },
    read(tag: Tag, as?: string | Struct<unknown>): never {
      const [cell, format] = [tagToCell(tag), formatOf(as)];
      const cells = opened().get(cell);
      return (cells && converting("read", cell, () => format.fromCells(cells))) as never;
    },
    remove: (tag) => opened().set(tagToCell(tag), undefined),
    tags: () => opened().tags().map(cellToTag),
    flush: async () => opened().flush(),
    close: () => slot.close(user),
  };
}

/** The sorted names of the saves directly in a folder, each ready for `openSave`. Damaged ones are listed. */
export async function listSaves(folder = "", options: GameOptions = {}): Promise<string[]> {
  const prefix = folder === "" || folder.endsWith("/") ? folder : `${folder}/`;
  try {
    return (await storage.list(prefix, options.game, options.adopt)).sort().map((name) => prefix + name);
  } catch (error) {
    throw wrapError(error, "io", `cannot list the saves in ${prefix || "./"}`);
  }
}

/** Deletes a save with its kept copies, and closes its handles in this process or tab. Resolves to whether it existed. */
export async function deleteSave(name: string, options: GameOptions = {}): Promise<boolean> {
  return Slot.named(name, options.game).delete(options.adopt);
}
