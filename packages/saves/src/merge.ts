import { crc32, LoadoutError } from "@loadout/common";
import { applied, type Batch, type Contents } from "./contents.ts";
import { checksumOf, Damage, readModio } from "./modio.ts";
import type { Found } from "./storage.ts";

/** A save as it should be after a write, and the trouble that was met on the way. */
export interface Merged {
  /** Nothing if the save does not exist and has no pushes. */
  readonly contents: Contents | undefined;
  /** Set if the stored bytes are damaged. */
  readonly damage: { readonly problem: string; readonly id: string } | undefined;
  /** The tags whose last push a closing page could not keep. */
  readonly lost: readonly number[];
  /** Whether `contents` has anything that the stored bytes lack. */
  readonly needsWrite: boolean;
}

/** The contents of stored bytes, or what is wrong with them. */
export function contentsOrDamage(bytes: Uint8Array | undefined): Contents | Damage | undefined {
  try {
    return bytes === undefined ? undefined : readModio(bytes);
  } catch (error) {
    if (error instanceof Damage) return error;
    throw error;
  }
}

/**
 * Lays notes and pushes over what is in storage now, which keeps everyone else's tags.
 * `lastGood` stands in for bytes that are missing or damaged.
 */
export function merge(name: string, found: Found, lastGood: Contents | undefined, pushes?: Batch): Merged {
  const { bytes, notes } = found;
  const stored = contentsOrDamage(bytes);
  const isDamaged = stored instanceof Damage;
  if (isDamaged && !lastGood) {
    throw new LoadoutError(
      "bad-save",
      `${name} is damaged, or is not a save: ${stored.message}. It has been left as it is; restore it from a copy, or remove it with deleteSave.`,
    );
  }
  const contents = applied(isDamaged ? lastGood : (stored ?? lastGood), pushes ? [...notes, pushes] : notes);
  // A push that did not fit in its note may have been written all the same.
  const lost = notes
    .flatMap((note) => note.lost)
    .filter(([tag, checksum]) => {
      const cells = contents?.blocks.get(tag);
      return (cells ? checksumOf(cells) : null) !== checksum;
    });
  return {
    contents,
    damage: isDamaged ? { problem: stored.message, id: idOf(bytes) } : undefined,
    lost: [...new Set(lost.map(([tag]) => tag))],
    needsWrite: isDamaged || notes.length > 0 || (pushes?.changes.size ?? 0) > 0,
  };
}

/** The same bytes get the same ID, so a repair that is tried again keeps one copy of them. */
function idOf(damaged: unknown): string {
  return (damaged instanceof Uint8Array ? crc32(damaged) : 0).toString(16).padStart(8, "0");
}
