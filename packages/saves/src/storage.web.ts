import { type IDBPDatabase, openDB } from "idb";
import type { Storage } from "./storage.ts";

const STORE = "saves";
let opening: Promise<IDBPDatabase> | undefined;

function database(): Promise<IDBPDatabase> {
  const forget = (): void => {
    opening = undefined;
  };
  opening ??= openDB("loadout-saves", 1, {
    upgrade: (fresh) => fresh.createObjectStore(STORE),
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

/** Saves as values in IndexedDB, whose transactions are atomic and take turns across tabs. */
export const storage: Storage = {
  resolve: (name) => name,

  read: async (key) => (await database()).get(STORE, key),

  async update(key, edit) {
    const transaction = (await database()).transaction(STORE, "readwrite", { durability: "strict" });
    const replace = async (): Promise<void> => {
      const bytes = edit(await transaction.store.get(key));
      if (!bytes) return;
      const put = transaction.store.put(bytes, key);
      // Once it is committed, the write no longer needs the page to stay open.
      transaction.commit();
      await put;
    };
    await Promise.all([replace(), transaction.done]);
  },

  async delete(key) {
    const { store, done } = (await database()).transaction(STORE, "readwrite", { durability: "strict" });
    const [count] = await Promise.all([store.count(key), store.delete(key), done]);
    return count > 0;
  },

  async list(folder) {
    const keys = (await (await database()).getAllKeys(STORE)) as string[];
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
    // A worker has no document, and hears neither event.
    globalThis.document?.addEventListener("visibilitychange", () => document.hidden && save.writeNow(), {
      signal,
    });
    addEventListener("pagehide", () => save.writeNow(), { signal });
    return () => listening.abort();
  },

  isStopping: () => false,
};
