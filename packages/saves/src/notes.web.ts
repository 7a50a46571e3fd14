// A page that is left loses its unfinished IndexedDB transactions, but localStorage is synchronous. So it
// leaves its pending changes there as a note, which counts as part of the save until a write takes it in.
// A note's name is PREFIX, the time, a random number and the save's key, so names sort by age.
import { applied, type Changes } from "./changes.ts";
import { readModio, writeModio } from "./modio.ts";

interface Note {
  readonly version: number;
  readonly changes: readonly (readonly [tag: number, cells: number[] | null])[];
}

const PREFIX = "loadout-saves ";
const ownNotes = new Map<string, string>();

const keyOf = (name: string): string => name.split(" ").slice(3).join(" ");
// A worker has no localStorage.
const allNotes = (): string[] =>
  Object.keys(globalThis.localStorage ?? {}).filter((name) => name.startsWith(PREFIX));

/** Leaves all of this page's pending changes to a save, in place of those that it left before. */
export function leaveNote(key: string, version: number, pending: Changes): void {
  const changes = Array.from(pending, ([tag, { cells }]) => [tag, cells ? [...cells] : null] as const);
  const name = `${PREFIX}${Date.now()} ${Math.random()} ${key}`;
  localStorage.setItem(name, JSON.stringify({ version, changes } satisfies Note));
  if (ownNotes.has(key)) localStorage.removeItem(ownNotes.get(key)!);
  ownNotes.set(key, name);
}

/** The names of a save's notes, oldest first. */
export function notesOf(key: string): string[] {
  return allNotes()
    .filter((name) => keyOf(name) === key)
    .sort();
}

/** The keys of the saves that have notes. */
export function keysWithNotes(): string[] {
  return allNotes().map(keyOf);
}

/** A save's bytes with these notes taken in. */
export function withNotes(
  bytes: Uint8Array | undefined,
  key: string,
  names: string[],
): Uint8Array | undefined {
  const notes: Note[] = names.flatMap((name) => JSON.parse(localStorage.getItem(name) ?? "[]"));
  if (!notes[0]) return bytes;
  const contents =
    bytes === undefined ? { version: notes[0].version, blocks: new Map() } : readModio(bytes, key);
  for (const { changes } of notes) {
    const entries = changes.map(
      ([tag, cells]) => [tag, { cells: cells ? Int32Array.from(cells) : undefined }] as const,
    );
    applied(new Map(entries), contents.blocks);
  }
  return writeModio(contents);
}
