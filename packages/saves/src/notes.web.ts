// A page that is left loses its unfinished IndexedDB transactions, but localStorage is synchronous. So it
// leaves its pending changes there as a note, which counts as part of the save until a write takes it in.
// A note's name is the database's name, the time, a random number and the save's name, with spaces between.
import { fromBase64, toBase64 } from "@loadout/common";
import { type Batch, bytesOf, type Change } from "./contents.ts";
import { checksumOf } from "./modio.ts";
import type { Note } from "./storage.ts";

/** A note as JSON. Cells are Base64, or in the notes of Loadout 0.1.0 a list of numbers. */
interface StoredNote {
  readonly version: number;
  readonly changes: readonly (readonly [tag: number, cells: string | number[] | null])[];
  readonly lost?: Note["lost"];
}

/** The note that this page has left for each save, so that a later one can replace it. */
const ownNotes = new Map<string, { id: string; changes: Batch["changes"] }>();

/** The second takes only the list of what was lost, when the first is too full even for that. */
const STORES = ["localStorage", "sessionStorage"] as const;

/** The store of that name. A worker has none, and a page that may keep no data is refused one. */
function storeNamed(name: (typeof STORES)[number]): Storage | undefined {
  try {
    return globalThis[name];
  } catch {
    return undefined;
  }
}

const stores = (): Storage[] => STORES.flatMap((name) => storeNamed(name) ?? []);

/** The notes of a database, oldest first, each with the name of its save. */
export function listNotes(database: string): { id: string; name: string }[] {
  const ids = stores().flatMap((store) => Object.keys(store));
  return ids
    .filter((id) => id.startsWith(`${database} `))
    .sort()
    .map((id) => ({ id, name: id.slice(database.length).split(" ").slice(3).join(" ") }));
}

/** The notes of these IDs that still exist. */
export function readNotes(ids: readonly string[]): Note[] {
  const texts = ids.flatMap((id) => stores().flatMap((store) => store.getItem(id) ?? []));
  return texts.map((text) => {
    const { version, changes, lost = [] }: StoredNote = JSON.parse(text);
    return { version, lost, changes: new Map(changes.map(([tag, cells]) => [tag, changeFrom(cells)])) };
  });
}

function changeFrom(cells: string | number[] | null): Change {
  if (cells === null) return { cells: undefined };
  return {
    cells: typeof cells === "string" ? new Int32Array(fromBase64(cells).buffer) : Int32Array.from(cells),
  };
}

export function removeNote(id: string): void {
  for (const store of stores()) store.removeItem(id);
}

/** Leaves changes as a note, without the largest for as long as it does not fit. Gives the tags left out. */
export function leaveNote(database: string, name: string, batch: Batch): number[] {
  const save = `${database} ${name}`;
  const earlier = ownNotes.get(save);
  if (earlier) removeNote(earlier.id);
  const id = `${database} ${Date.now()} ${Math.random()} ${name}`;
  const changes = new Map([...(earlier?.changes ?? []), ...batch.changes]);
  ownNotes.set(save, { id, changes });

  const texts = Array.from(
    changes,
    ([tag, { cells }]) => [tag, cells ? toBase64(bytesOf(cells)) : null] as const,
  );
  const largestFirst = [...changes].sort(([, a], [, b]) => (b.cells?.length ?? 0) - (a.cells?.length ?? 0));
  const allLost = largestFirst.map(([tag, { cells }]) => [tag, cells ? checksumOf(cells) : null] as const);
  const tryLeavingOut = (count: number, store: Storage | undefined): boolean => {
    const lost = allLost.slice(0, count);
    const leftOut = new Set(lost.map(([tag]) => tag));
    const note: StoredNote = {
      version: batch.version,
      changes: texts.filter(([tag]) => !leftOut.has(tag)),
      lost,
    };
    try {
      store?.setItem(id, JSON.stringify(note));
      return store !== undefined;
    } catch {
      return false;
    }
  };
  let count = 0;
  while (count < changes.size && !tryLeavingOut(count, storeNamed("localStorage"))) {
    // One at a time at first, then in strides, because a closing page has little time for thousands of tries.
    count = Math.min(changes.size, count + 1 + (count >> 4));
  }
  if (count === changes.size) stores().some((store) => tryLeavingOut(count, store));
  return allLost.slice(0, count).map(([tag]) => tag);
}

/** For a page that comes back from the page cache: others may have taken its notes in, and written since. */
export function forgetOwnNotes(): void {
  ownNotes.clear();
}
