import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rename, rm, stat, utimes, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Bytes } from "@loadout/common";
import { inParallel, LoadoutError } from "@loadout/common";
import type { Store, StoredItem } from "../store.ts";

const AT_ONCE = 8;

function ignoreMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

/** A file for each item, in a subfolder so that eviction never touches a file of the user's. */
export async function openStore(location: string | true): Promise<Store> {
  if (location === true)
    throw new LoadoutError("bad-argument", "in Node, cache must be the path of a folder");
  const folder = join(location, "loadout-1");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // Hex, because keys differ by letter case and file names may not.
  const pathOf = (key: string): string => join(folder, Buffer.from(key).toString("hex"));
  const remove = (key: string): Promise<void> => rm(pathOf(key), { force: true });

  async function put(key: string, bytes: Bytes): Promise<void> {
    // Itself a key, so that what a crash leaves behind is evicted in time.
    const partial = randomUUID();
    try {
      await writeFile(pathOf(partial), bytes);
      await rename(pathOf(partial), pathOf(key)).catch(ignoreMissing);
    } catch (error) {
      await remove(partial);
      throw error;
    }
  }

  return {
    get: (key) => readFile(pathOf(key)).catch(ignoreMissing),
    has: async (keys) => keys.map((key) => existsSync(pathOf(key))),
    write: (items) =>
      inParallel([...items], AT_ONCE, ([key, bytes]) =>
        bytes ? put(key, bytes) : utimes(pathOf(key), new Date(), new Date()).catch(ignoreMissing),
      ),
    async list() {
      const items: StoredItem[] = [];
      await inParallel(await readdir(folder), AT_ONCE, async (name) => {
        const stats = /^([\da-f]{2})+$/.test(name) && (await stat(join(folder, name)).catch(ignoreMissing));
        if (stats)
          items.push({ key: Buffer.from(name, "hex").toString(), size: stats.size, used: stats.mtimeMs });
      });
      return items;
    },
    remove: (keys) => inParallel(keys, AT_ONCE, remove),
    close() {},
  };
}
