import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { keysWithNotes, leaveNote, notesOf, withNotes } from "./notes.web.ts";
import type { Storage } from "./storage.ts";

const SAVES = "saves";
/** The notes that each save has taken in. Removing a note is no part of the transaction, and may not happen. */
const TAKEN = "taken-notes";
const REMEMBERED = 64;

let leaving = false;
let opening: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB("loadout-saves", 1, {
    upgrade(fresh) {
      fresh.createObjectStore(SAVES);
      fresh.createObjectStore(TAKEN);
    },
    // Clearing the site's data closes the connection, or waits for it to be closed.
    terminated: forget,
    blocking(_present, _wanted, event) {
      (event.target as IDBDatabase).close();
      forget();
    },
  }).catch((error) => {
    forget();
    throw error;
  });
  return opening;
}

type Transaction<Mode extends IDBTransactionMode> = IDBPTransaction<unknown, string[], Mode>;

/** The notes of a save: those that it has taken in, and the rest. */
async function sortNotes(
  transaction: Transaction<IDBTransactionMode>,
  key: string,
): Promise<[string[], string[]]> {
  const taken: string[] = (await transaction.objectStore(TAKEN).get(key)) ?? [];
  return [taken, notesOf(key).filter((name) => !taken.includes(name))];
}

/** Replaces a save's bytes, or deletes it if `edit` gives none. Its notes are used up either way. */
async function replace(
  key: string,
  edit: (stored: Uint8Array | undefined, notes: string[]) => Uint8Array | undefined,
): Promise<void> {
  const transaction = (await database()).transaction([SAVES, TAKEN], "readwrite", { durability: "strict" });
  const saves = transaction.objectStore(SAVES);
  const change = async (): Promise<string[]> => {
    const [stored, [taken, notes]] = await Promise.all([saves.get(key), sortNotes(transaction, key)]);
    const bytes = edit(stored, notes);
    const used = [...taken, ...notes];
    const requests: Promise<unknown>[] = [bytes ? saves.put(bytes, key) : saves.delete(key)];
    if (notes.length > 0) requests.push(transaction.objectStore(TAKEN).put(used.slice(-REMEMBERED), key));
    transaction.commit();
    await Promise.all(requests);
    return used;
  };
  const [used] = await Promise.all([change(), transaction.done]);
  for (const name of used) globalThis.localStorage?.removeItem(name);
}

/** Saves as values in IndexedDB, whose transactions are atomic and take turns across tabs. */
export const storage: Storage = {
  resolve: (name) => name,

  async read(key) {
    const transaction = (await database()).transaction([SAVES, TAKEN]);
    const [stored, [, notes]] = await Promise.all([
      transaction.objectStore(SAVES).get(key),
      sortNotes(transaction, key),
      transaction.done,
    ]);
    return withNotes(stored, key, notes);
  },

  update: (key, edit) =>
    replace(key, (stored, notes) => {
      const present = withNotes(stored, key, notes);
      return edit(present) ?? present;
    }),

  leave: leaveNote,

  async delete(key) {
    let existed = false;
    await replace(key, (stored, notes) => {
      existed = stored !== undefined || notes.length > 0;
      return undefined;
    });
    return existed;
  },

  async list(folder) {
    const keys = [
      ...new Set([...((await (await database()).getAllKeys(SAVES)) as string[]), ...keysWithNotes()]),
    ];
    const names = keys.filter((key) => key.startsWith(folder)).map((key) => key.slice(folder.length));
    return names.filter((name) => !name.includes("/"));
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
    // A worker has no document, and hears none of these events.
    globalThis.document?.addEventListener("visibilitychange", () => document.hidden && save.writeNow(), {
      signal,
    });
    const onLeaving = (): void => {
      leaving = true;
      save.writeNow();
    };
    addEventListener("pagehide", onLeaving, { signal });
    addEventListener("pageshow", () => (leaving = false), { signal });
    return () => listening.abort();
  },

  isStopping: () => leaving,
};
