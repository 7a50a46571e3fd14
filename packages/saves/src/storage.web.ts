import { LoadoutError } from "@loadout/common";
import { applied } from "./contents.ts";
import { ADOPTED, DAMAGED, PREVIOUS, SAVES, TAKEN, type Transaction, transact } from "./database.web.ts";
import { contentsOrDamage } from "./merge.ts";
import { Damage, writeModio } from "./modio.ts";
import { forgetOwnNotes, leaveNote, listNotes, readNotes, removeNote } from "./notes.web.ts";
import type { Found, Storage } from "./storage.ts";

/** Loadout 0.1.0 kept the saves of all games here. It is only ever read, because other games may still use it. */
const SHARED_DATABASE = "loadout-saves";
const REMEMBERED_NOTES = 64;

let leaving = false;

function databaseOf(game: string | undefined): string {
  // The quotes keep one game's name from being the start of another's, in the names of notes.
  if (typeof game === "string" && game !== "") return `${SHARED_DATABASE}:${JSON.stringify(game)}`;
  throw new LoadoutError(
    "bad-argument",
    'in a browser a save belongs to a game, because one host may serve many. Add { game: "your-game" } to the options of openSave, listSaves and deleteSave, and adopt: true to take over what Loadout 0.1.0 saved.',
  );
}

const placeOf = (key: string): [database: string, name: string] => JSON.parse(key);

/** A save's bytes, the IDs of the notes that it has taken in, and those of the rest. */
async function lookUp(
  transaction: Transaction,
  name: string,
): Promise<{ bytes: Uint8Array | undefined; taken: string[]; fresh: string[] }> {
  const [bytes, taken = []] = await Promise.all(
    [SAVES, TAKEN].map((store) => transaction.objectStore(store).get(name)),
  );
  const notes = listNotes(transaction.db.name).filter(
    (note) => note.name === name && !taken.includes(note.id),
  );
  return { bytes, taken, fresh: notes.map(({ id }) => id) };
}

async function read(database: string, name: string): Promise<Found> {
  return transact(database, "readonly", async (transaction) => {
    const { bytes, fresh } = await lookUp(transaction, name);
    return { bytes, notes: readNotes(fresh) };
  });
}

/** Changes a save by the requests that `change` makes, and uses up its notes in the same transaction. */
async function write(
  key: string,
  change: (
    transaction: Transaction<"readwrite">,
    bytes: Uint8Array | undefined,
    noteIds: string[],
  ) => unknown[],
): Promise<void> {
  const [database, name] = placeOf(key);
  const used = await transact(database, "readwrite", async (transaction) => {
    const { bytes, taken, fresh } = await lookUp(transaction as Transaction, name);
    const requests = change(transaction, bytes, fresh);
    const used = [...taken, ...fresh];
    if (fresh.length > 0)
      requests.push(transaction.objectStore(TAKEN).put(used.slice(-REMEMBERED_NOTES), name));
    transaction.commit();
    await Promise.all(requests);
    return used;
  });
  for (const id of used) removeNote(id);
}

async function namesIn(database: string, store: string): Promise<string[]> {
  return (await transact(database, "readonly", (transaction) =>
    transaction.objectStore(store).getAllKeys(),
  )) as string[];
}

async function savesIn(database: string): Promise<string[]> {
  return [...(await namesIn(database, SAVES)), ...listNotes(database).map(({ name }) => name)];
}

/** What Loadout 0.1.0 stored under a name, notes included. Damaged bytes are given as they are. */
async function readShared(name: string): Promise<Uint8Array | undefined> {
  const { bytes, notes } = await read(SHARED_DATABASE, name);
  const stored = contentsOrDamage(bytes);
  if (stored instanceof Damage) return bytes;
  const contents = applied(stored, notes);
  return contents && writeModio(contents);
}

/** Saves as values in IndexedDB, whose transactions are atomic and take turns across tabs. */
export const storage: Storage = {
  resolve: (name, game) => JSON.stringify([databaseOf(game), name]),

  read: (key) => read(...placeOf(key)),

  readPrevious(key) {
    const [database, name] = placeOf(key);
    return transact(database, "readonly", (transaction) => transaction.objectStore(PREVIOUS).get(name));
  },

  update: (key, edit) =>
    write(key, (transaction, bytes, noteIds) => {
      const replacement = edit({ bytes, notes: readNotes(noteIds) });
      if (!replacement) return [];
      const [, name] = placeOf(key);
      const { damagedId } = replacement;
      return [
        transaction.objectStore(SAVES).put(replacement.bytes, name),
        damagedId
          ? transaction.objectStore(DAMAGED).put(bytes, [name, damagedId])
          : transaction.objectStore(PREVIOUS).put(bytes, name),
      ];
    }),

  leaveNote: (key, batch) => leaveNote(...placeOf(key), batch),

  async adopt(key) {
    const [database, name] = placeOf(key);
    const shared = await readShared(name);
    if (shared === undefined) return;
    await transact(database, "readwrite", async (transaction) => {
      const adopted = transaction.objectStore(ADOPTED);
      if (await adopted.get(name)) return;
      const { bytes, fresh } = await lookUp(transaction as Transaction, name);
      if (bytes === undefined && fresh.length === 0) await transaction.objectStore(SAVES).put(shared, name);
      await adopted.put(true, name);
    });
  },

  placeOfDamaged: (key) => `in the store "${DAMAGED}" of the IndexedDB database ${placeOf(key)[0]}`,

  async delete(key) {
    const [, name] = placeOf(key);
    let existed = false;
    await write(key, (transaction, bytes, noteIds) => {
      existed = bytes !== undefined || noteIds.length > 0;
      return [
        transaction.objectStore(SAVES).delete(name),
        transaction.objectStore(PREVIOUS).delete(name),
        // Among keys, a list sorts after every string.
        transaction.objectStore(DAMAGED).delete(IDBKeyRange.bound([name], [name, []])),
      ];
    });
    return existed;
  },

  async list(folder, game, adopt) {
    const database = databaseOf(game);
    const names = new Set(await savesIn(database));
    if (adopt) {
      const adopted = await namesIn(database, ADOPTED);
      for (const name of await savesIn(SHARED_DATABASE)) if (!adopted.includes(name)) names.add(name);
    }
    const inside = [...names].filter((name) => name.startsWith(folder));
    return inside.map((name) => name.slice(folder.length)).filter((name) => !name.includes("/"));
  },

  // No timer: a hidden page's timers are slowed down, and a closing page's never run.
  afterBurst(write) {
    let wanted = true;
    queueMicrotask(() => wanted && write());
    return () => {
      wanted = false;
    };
  },

  guard(save) {
    const listening = new AbortController();
    const { signal } = listening;
    const writeNow = (): void => save.writeNow();
    // A worker has no document, and hears none of these events.
    globalThis.document?.addEventListener("visibilitychange", () => document.hidden && writeNow(), {
      signal,
    });
    // These two outlive the save, because it may be closed between them. They are added only once.
    addEventListener("pagehide", onLeaving);
    addEventListener("pageshow", onReturning, true);
    for (const event of ["pagehide", "pageshow"]) addEventListener(event, writeNow, { signal });
    return () => listening.abort();
  },

  isStopping: () => leaving,
};

function onLeaving(): void {
  leaving = true;
}

function onReturning(): void {
  leaving = false;
  forgetOwnNotes();
}
