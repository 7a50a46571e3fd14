// The three places where a browser can keep blocks, each used directly, with one entry for each block.

import { openDB } from "idb";

const stores = {
  async IndexedDB() {
    const db = await openDB("blocks", 1, { upgrade: (it) => it.createObjectStore("blocks") });
    return {
      async write(entries) {
        const { store, done } = db.transaction("blocks", "readwrite", { durability: "relaxed" });
        await Promise.all([done, ...entries.map(([key, bytes]) => store.put(bytes, key))]);
      },
      read: (key) => db.get("blocks", key),
    };
  },
  async "Cache API"() {
    const cache = await caches.open("blocks");
    return {
      write: (entries) => Promise.all(entries.map(([key, bytes]) => cache.put(key, new Response(bytes)))),
      read: async (key) => (await cache.match(key)).bytes(),
    };
  },
  async OPFS() {
    const folder = await navigator.storage.getDirectory();
    const put = async ([key, bytes]) => {
      const file = await (await folder.getFileHandle(key, { create: true })).createWritable();
      await file.write(bytes);
      await file.close();
    };
    return {
      write: (entries) => Promise.all(entries.map(put)),
      read: async (key) => (await (await folder.getFileHandle(key)).getFile()).bytes(),
    };
  },
};

async function blocksOf(lengths) {
  const bundle = await (await fetch("level.tgz")).bytes();
  let at = 0;
  return lengths.map((length, i) => [`block-${i}`, bundle.slice(at, (at += length))]);
}

export async function writeStore({ who, lengths }) {
  const blocks = await blocksOf(lengths);
  const start = performance.now();
  await (await stores[who]()).write(blocks);
  return performance.now() - start;
}

export async function readStore({ who, lengths }) {
  const blocks = await blocksOf(lengths);
  const start = performance.now();
  const store = await stores[who]();
  const found = await Promise.all(blocks.map(([key]) => store.read(key)));
  const ms = performance.now() - start;
  if (blocks.some(([, bytes], i) => indexedDB.cmp(bytes, found[i]) !== 0))
    throw new Error(`${who} lost bytes`);
  return ms;
}
