import type { Bytes } from "@loadout/common";
import type { Store, StoredItem } from "../store.ts";

/** The cache is in every build that does not split code, so it does without the library idb. */
const resultOf = <T>(request: IDBRequest<T>): Promise<T> =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** IndexedDB. Sizes and times have a store of their own, so that listing them loads no content. */
export async function openStore(location: string | true): Promise<Store> {
  const opening = indexedDB.open(location === true ? "loadout-cache" : location, 1);
  opening.onupgradeneeded = () => {
    opening.result.createObjectStore("bytes");
    opening.result.createObjectStore("items", { keyPath: "key" });
  };
  const db = await resultOf(opening);
  db.onversionchange = () => db.close();
  const reading = (name: string): IDBObjectStore => db.transaction(name).objectStore(name);

  /** A request that fails aborts the transaction. */
  const writing = (names: string[], work: (transaction: IDBTransaction) => void): Promise<void> =>
    new Promise((resolve, reject) => {
      const transaction = db.transaction(names, "readwrite", { durability: "relaxed" });
      transaction.oncomplete = () => resolve();
      transaction.onabort = () => reject(transaction.error ?? new Error("the write was aborted"));
      work(transaction);
    });

  const change = (work: (contents: IDBObjectStore, listing: IDBObjectStore) => void): Promise<void> =>
    writing(["bytes", "items"], (transaction) => {
      work(transaction.objectStore("bytes"), transaction.objectStore("items"));
      // Without this it would wait for the page to hear back, which one that is closing never does.
      transaction.commit();
    });

  return {
    get: async (key) => resultOf<Bytes | undefined>(reading("bytes").get(key)),
    async has(keys) {
      const store = reading("items");
      // One request for all keys is far quicker than one for each, unless few are wanted.
      if (keys.length < 32)
        return Promise.all(keys.map(async (key) => (await resultOf(store.count(key))) > 0));
      const stored = new Set(await resultOf(store.getAllKeys()));
      return keys.map((key) => stored.has(key));
    },
    async write(items) {
      const used = Date.now();
      const fresh = [...items].filter((item): item is [string, Bytes] => item[1] !== undefined);
      if (fresh.length > 0) {
        await change((contents, listing) => {
          for (const [key, bytes] of fresh) {
            contents.put(bytes, key);
            listing.put({ key, size: bytes.length, used });
          }
        });
      }
      if (fresh.length === items.size) return;
      // Apart from the above, so that marking items as used never holds up reads of content.
      await writing(["items"], (transaction) => {
        const listing = transaction.objectStore("items");
        for (const [key, bytes] of items) {
          if (bytes) continue;
          const request = listing.get(key);
          request.onsuccess = () => request.result && listing.put({ ...request.result, used });
        }
      });
    },
    list: async () => resultOf<StoredItem[]>(reading("items").getAll()),
    remove: (keys) =>
      change((contents, listing) => {
        for (const key of keys) {
          contents.delete(key);
          listing.delete(key);
        }
      }),
    close: () => db.close(),
  };
}
