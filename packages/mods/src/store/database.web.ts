import { LoadoutError } from "@loadout/common";
import type { BundleSource } from "@loadout/manager";
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Choice } from "../choices.ts";
import {
  FORMAT_VERSION,
  fromNewerGame,
  type Store,
  type StoreChange,
  type Stored,
  type StoreListeners,
  type StoreOptions,
  storeError,
  type Undo,
} from "./store.ts";

interface Schema extends DBSchema {
  list: { key: "mods"; value: readonly Choice[] };
  files: { key: string; value: { name: string; stamp: string; zip: File } };
}

/** A library in IndexedDB, whose transactions are atomic and take turns across tabs. */
class DatabaseStore implements Store {
  readonly #name: string;
  readonly #otherTabs: BroadcastChannel;
  readonly #onOutsideChange: () => void;
  readonly #listening = new AbortController();
  #opening: Promise<IDBPDatabase<Schema>> | undefined;

  constructor(game: string, { onOutsideChange }: StoreListeners) {
    this.#name = `loadout-mods:${game}`;
    this.#otherTabs = new BroadcastChannel(this.#name);
    this.#onOutsideChange = onOutsideChange;
  }

  async start(): Promise<void> {
    this.#otherTabs.onmessage = this.#onOutsideChange;
    // A page that comes back through the history has missed the messages.
    addEventListener("pageshow", ({ persisted }) => persisted && this.#onOutsideChange(), this.#listening);
  }

  async #database(): Promise<IDBPDatabase<Schema>> {
    try {
      this.#opening ??= openDB<Schema>(this.#name, FORMAT_VERSION, {
        upgrade(fresh) {
          fresh.createObjectStore("list");
          fresh.createObjectStore("files", { keyPath: "name" });
        },
        // Clearing the site's data closes the connection, or waits for it to be closed.
        terminated: () => (this.#opening = undefined),
        blocking: () => void this.#disconnect(),
      });
      return await this.#opening;
    } catch (error) {
      this.#opening = undefined;
      throw Object(error).name === "VersionError" ? fromNewerGame("this browser") : error;
    }
  }

  async #disconnect(): Promise<void> {
    const opening = this.#opening;
    this.#opening = undefined;
    (await opening?.catch(() => {}))?.close();
  }

  async read(): Promise<Stored> {
    try {
      const transaction = (await this.#database()).transaction(["list", "files"]);
      // A stored File is a reference: its bytes stay on disk until a range of them is read.
      const [choices = [], records] = await Promise.all([
        transaction.objectStore("list").get("mods"),
        transaction.objectStore("files").getAll(),
        transaction.done,
      ]);
      const files = records.map(({ name, stamp, zip }) => {
        return { key: name, name, stamp, source: zip, modified: zip.lastModified };
      });
      return { choices, files };
    } catch (error) {
      throw storeError(error, "read the installed mods");
    }
  }

  async change({ edit, add = [], discard = [] }: StoreChange): Promise<void> {
    try {
      const database = await this.#database();
      const transaction = database.transaction(["list", "files"], "readwrite", { durability: "strict" });
      const [list, files] = [transaction.objectStore("list"), transaction.objectStore("files")];
      const write = async (): Promise<unknown> =>
        Promise.all([
          list.put(edit((await list.get("mods")) ?? []), "mods"),
          ...discard.map(({ key }) => files.delete(key)),
          ...add.map(({ name, zip }) => {
            const stamp = crypto.getRandomValues(new Uint32Array(2)).join("-");
            return files.put({ name, stamp, zip: new File([zip], `${name}.zip`) });
          }),
        ]);
      await Promise.all([write(), transaction.done]);
    } catch (error) {
      throw storeError(error, add[0] ? `store ${add[0].name}` : "store the list of mods");
    }
    this.#otherTabs.postMessage("changed");
  }

  async changeWithUndo(change: StoreChange): Promise<Undo> {
    await this.change(change);
    // The browser keeps a deleted record's file for as long as the page refers to it.
    const add = change.discard?.map(({ key, source }) => ({ name: key, zip: source as Blob }));
    return (edit) => this.change({ edit, add });
  }

  close(): Promise<void> {
    this.#listening.abort();
    this.#otherTabs.close();
    return this.#disconnect();
  }
}

export function storeFor({ game }: StoreOptions, listeners: StoreListeners): Store {
  if (typeof game === "string" && game !== "") return new DatabaseStore(game, listeners);
  const message = `other games may share this site's storage, so name yours: openMods(manager, { game: "my-game" }).`;
  throw new LoadoutError("bad-argument", message);
}

/** The file that a source stands for, if it is one that the player chose. */
export async function fileOf(source: BundleSource): Promise<Blob | undefined> {
  if (source instanceof Blob) return source;
  const picked = Object(source);
  if (picked.kind === "file") return (picked as FileSystemFileHandle).getFile();
  if (picked.isFile) return new Promise((resolve, reject) => picked.file(resolve, reject));
  return undefined;
}
