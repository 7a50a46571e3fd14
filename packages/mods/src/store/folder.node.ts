import { randomUUID } from "node:crypto";
import {
  closeSync,
  copyFileSync,
  existsSync,
  fsyncSync,
  mkdirSync,
  openAsBlob,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { open, rm, writeFile } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { listBundles } from "@loadout/bundle";
import { decodeText, describe, LoadoutError } from "@loadout/common";
import type { BundleSource } from "@loadout/manager";
import type { Choice, Edit } from "../choices.ts";
import {
  FORMAT_VERSION,
  fromNewerGame,
  type Store,
  type StoreChange,
  type Stored,
  type StoredFile,
  type StoreListeners,
  type StoreOptions,
  storeError,
  type Undo,
} from "./store.ts";
import { watchFolder } from "./watch.node.ts";

const LIST = ".loadout-mods.json";
/** A file on its way in or out, with the id of the process that works on it. */
const SCRATCH = /^\.loadout-(\d+)-/;
/** A mod that the library wrote: its name, and a number that lets an update lie beside the version in use. */
const INSTALLED = /^(.+)~\d+\.zip$/;

/** What Windows forbids in a file name, and what would hide the file, becomes `%` and its code. */
const escapeName = (name: string): string =>
  name.replace(/^\.|[<>:"/\\|?*%\p{Cc}]/gu, (char) => `%${char.charCodeAt(0).toString(16).padStart(2, "0")}`);
const unescapeName = (text: string): string =>
  text.replace(/%([\da-f]{2})/g, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

const pathOf = (input: string | URL): string =>
  resolve(String(input).startsWith("file:") ? fileURLToPath(input) : String(input));

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function flush(path: string, flags: string): void {
  const fd = openSync(path, flags);
  try {
    fsyncSync(fd);
  } finally {
    closeSync(fd);
  }
}

type Rename = readonly [from: string, to: string];

/** A library in a folder. Each archive or folder in it is a mod; the list has only the order and the switches. */
class FolderStore implements Store {
  readonly #folder: string;
  readonly #list: string;
  readonly #listeners: StoreListeners;
  /** Removed mods, kept for undo. */
  readonly #removed: string[] = [];
  #stopWatching: (() => void) | undefined;

  constructor(folder: string, listeners: StoreListeners) {
    this.#folder = folder;
    this.#list = join(folder, LIST);
    this.#listeners = listeners;
  }

  /** Makes the folder, so that players have a place to copy mods to, and clears what a killed game left. */
  async start(): Promise<void> {
    try {
      mkdirSync(this.#folder, { recursive: true });
      this.#stopWatching = watchFolder(
        this.#folder,
        (name) => !SCRATCH.test(name),
        this.#listeners.onOutsideChange,
      );
      const abandoned = readdirSync(this.#folder).filter((name) => {
        const pid = SCRATCH.exec(name)?.[1];
        return pid !== undefined && !isRunning(Number(pid));
      });
      await this.#delete(abandoned.map((name) => join(this.#folder, name)));
    } catch (error) {
      this.#listeners.warn(storeError(error, `watch ${this.#folder}`));
    }
  }

  #scratchPath(): string {
    return join(this.#folder, `.loadout-${process.pid}-${randomUUID()}`);
  }

  /** Scratch files only. One that cannot be deleted now goes at the next start. */
  async #delete(paths: readonly string[]): Promise<void> {
    await Promise.allSettled(paths.map((path) => rm(path, { recursive: true, force: true })));
  }

  #readChoices(): Choice[] {
    if (!existsSync(this.#list)) return [];
    const bytes = readFileSync(this.#list);
    try {
      const { version, mods } = JSON.parse(decodeText(bytes));
      if (version > FORMAT_VERSION) throw fromNewerGame(this.#folder);
      if (version === FORMAT_VERSION && Array.isArray(mods) && mods.every(isChoice)) return mods;
      throw new Error("it is not a list of mods");
    } catch (error) {
      if (error instanceof LoadoutError) throw error;
      copyFileSync(this.#list, `${this.#list}.damaged`);
      this.#writeChoices([]);
      const message = `${this.#list} is damaged (${describe(error)}), so the mods' order and switches start afresh. It is kept as ${LIST}.damaged.`;
      this.#listeners.warn(new LoadoutError("io", message, { cause: error }));
      return [];
    }
  }

  #writeChoices(mods: readonly Choice[]): void {
    const scratch = this.#scratchPath();
    try {
      writeFileSync(scratch, `${JSON.stringify({ version: FORMAT_VERSION, mods }, null, 2)}\n`);
      flush(scratch, "r+");
      renameSync(scratch, this.#list);
    } finally {
      void this.#delete([scratch]);
    }
  }

  async read(): Promise<Stored> {
    try {
      const files = (await listBundles(this.#folder)).flatMap((source): StoredFile[] => {
        const stats = statSync(source, { throwIfNoEntry: false });
        if (!stats) return [];
        const key = basename(source);
        const escaped = INSTALLED.exec(key)?.[1];
        const stamp = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
        return [{ key, stamp, source, name: escaped && unescapeName(escaped), modified: stats.mtimeMs }];
      });
      return { choices: this.#readChoices(), files };
    } catch (error) {
      throw storeError(error, `read the mods in ${this.#folder}`);
    }
  }

  /** Renames files and edits the list, or does neither. Being synchronous, it meets no other change of this process. */
  #commit(renames: readonly Rename[], edit: Edit): void {
    const choices = edit(this.#readChoices());
    const done: Rename[] = [];
    try {
      for (const [from, to] of renames) {
        renameSync(from, to);
        done.unshift([to, from]);
      }
      this.#writeChoices(choices);
    } catch (error) {
      for (const [from, to] of done) renameSync(from, to);
      throw error;
    }
    // Windows cannot open a folder to flush it.
    if (process.platform !== "win32") flush(this.#folder, "r");
  }

  #freePath(name: string): string {
    for (let number = 1; ; number++) {
      const path = join(this.#folder, `${escapeName(name)}~${number}.zip`);
      if (!existsSync(path)) return path;
    }
  }

  /** New files come in before old ones go out, so a crash in between leaves two copies of a mod and never none. */
  async #apply({ edit, add = [], discard = [] }: StoreChange): Promise<{ into: Rename[]; outOf: Rename[] }> {
    const incoming = add.map(() => this.#scratchPath());
    try {
      mkdirSync(this.#folder, { recursive: true });
      for (const [i, { zip }] of add.entries()) {
        const file = await open(incoming[i]!, "wx");
        try {
          await writeFile(file, zip.stream());
          await file.sync();
        } finally {
          await file.close();
        }
      }
      const into = add.map(({ name }, i): Rename => [incoming[i]!, this.#freePath(name)]);
      const outOf = discard.map(({ key }): Rename => [join(this.#folder, key), this.#scratchPath()]);
      this.#commit([...into, ...outOf], edit);
      return { into, outOf };
    } catch (error) {
      await this.#delete(incoming);
      throw storeError(error, `store ${add[0]?.name ?? "the list of mods"} in ${this.#folder}`);
    }
  }

  async change(change: StoreChange): Promise<void> {
    const { outOf } = await this.#apply(change);
    await this.#delete(outOf.map(([, scratch]) => scratch));
  }

  async changeWithUndo(change: StoreChange): Promise<Undo> {
    const { outOf } = await this.#apply(change);
    this.#removed.push(...outOf.map(([, scratch]) => scratch));
    return async (edit) => {
      try {
        const taken = outOf.find(([path]) => existsSync(path));
        if (taken) throw new LoadoutError("conflict", `${taken[0]} is now another file.`);
        this.#commit(
          outOf.map(([path, scratch]) => [scratch, path]),
          edit,
        );
      } catch (error) {
        throw storeError(error, `put the mod back in ${this.#folder}`);
      }
    };
  }

  close(): Promise<void> {
    this.#stopWatching?.();
    return this.#delete(this.#removed);
  }
}

const isChoice = (value: Partial<Choice> | null): boolean =>
  typeof value?.name === "string" && typeof value.enabled === "boolean";

export function storeFor({ folder }: StoreOptions, listeners: StoreListeners): Store {
  if (!folder || !(typeof folder === "string" || folder instanceof URL))
    throw new LoadoutError(
      "bad-argument",
      `name the folder for the mods: openMods(manager, { folder: "mods" }).`,
    );
  return new FolderStore(pathOf(folder), listeners);
}

/** The file that a source stands for, if it is one on this machine. */
export async function fileOf(source: BundleSource): Promise<Blob | undefined> {
  if (typeof source !== "string" && !(source instanceof URL))
    return source instanceof Blob ? source : undefined;
  if (/^(https?|data|blob):/i.test(String(source))) return undefined;
  const path = pathOf(source);
  return statSync(path).isFile() ? ((await openAsBlob(path)) as Blob) : undefined;
}
