import type { Bytes } from "@loadout/common";
import { type IDBPTransaction, openDB } from "idb";
import type { Store, StoredItem } from "../store.ts";

type Writing = IDBPTransaction<unknown, ["bytes", "items"], "readwrite">;

/** IndexedDB. Sizes and times have a store of their own, so that listing them loads no content. */
export async function openStore(location: string | true): Promise<Store> {
  const db = await openDB(location === true ? "loadout-cache" : location, 1, {
    upgrade(created) {
      created.createObjectStore("bytes");
      created.createObjectStore("items", { keyPath: "key" });
    },
    blocking: () => db.close(),
  });

  async function change(work: (transaction: Writing) => Promise<unknown>[]): Promise<void> {
    const transaction = db.transaction(["bytes", "items"], "readwrite", { durability: "relaxed" }) as Writing;
    const run = async (): Promise<unknown> => {
      const requests = work(transaction);
      // Without this it would wait for the page to hear back, which one that is closing never does.
      transaction.commit();
      return Promise.all(requests);
    };
    await Promise.all([transaction.done, run()]);
  }

  return {
    get: (key) => db.get("bytes", key) as Promise<Bytes | undefined>,
    async has(keys) {
      const { store } = db.transaction("items");
      // One request for all keys is far quicker than one for each, unless few are wanted.
      if (keys.length < 32) return Promise.all(keys.map(async (key) => (await store.count(key)) > 0));
      const stored = new Set(await store.getAllKeys());
      return keys.map((key) => stored.has(key));
    },
    async write(items) {
      const used = Date.now();
      const fresh = [...items].filter((item): item is [string, Bytes] => item[1] !== undefined);
      if (fresh.length > 0) {
        await change((transaction) =>
          fresh.flatMap(([key, bytes]) => [
            transaction.objectStore("bytes").put(bytes, key),
            transaction.objectStore("items").put({ key, size: bytes.length, used }),
          ]),
        );
      }
      if (fresh.length === items.size) return;
      // Apart from the above, so that marking items as used never holds up reads of content.
      const { store, done } = db.transaction("items", "readwrite", { durability: "relaxed" });
      const touch = async (key: string): Promise<unknown> => {
        const item = (await store.get(key)) as StoredItem | undefined;
        return item && store.put({ ...item, used });
      };
      await Promise.all([done, ...[...items].map(([key, bytes]) => !bytes && touch(key))]);
    },
    list: () => db.getAll("items") as Promise<StoredItem[]>,
    remove: (keys) =>
      change((transaction) =>
        keys.flatMap((key) => [
          transaction.objectStore("bytes").delete(key),
          transaction.objectStore("items").delete(key),
        ]),
      ),
    close: () => db.close(),
  };
}
