import { leftOut } from "@loadout/archive";
import { LoadoutError, quote } from "@loadout/common";
import { type Entry, type FolderChange, type FolderFile, openBundle } from "@loadout/manager";
import { DiskFolder } from "@loadout/source/node";
import type { Listing } from "./client.ts";
import { checkedEntries, MANIFEST_PATH } from "./mistyped.ts";
import type { BundleFolder } from "./options.ts";

/** A bundle's folder in development. It is walked once, and then kept up to date by its changes. */
export class LiveFolder {
  readonly name: string;
  readonly path: string;
  readonly #ownTypes: readonly string[];
  readonly #disk: DiskFolder;
  readonly #files = new Map<string, FolderFile>();
  /** The version that last changed each path. */
  readonly #changedIn = new Map<string, number>();
  #version = 0;
  #stop: (() => Promise<void>) | undefined;

  constructor({ name, path, ownTypes }: BundleFolder) {
    this.#ownTypes = ownTypes;
    this.name = name;
    this.path = path;
    this.#disk = new DiskFolder(path);
  }

  /** `reshaped` says that the changes may have altered the names, or broken the manifest. */
  async start(
    onChanges: (changes: readonly FolderChange[], reshaped: boolean) => void,
    warn: (warning: LoadoutError) => void,
  ): Promise<void> {
    this.#stop = await this.#disk.startWatching((changes) => onChanges(changes, this.#note(changes)));
    for (const file of await this.#disk.list((path) => warn(leftOut(this.path, path))))
      if (!this.#changedIn.has(file.path)) this.#files.set(file.path, file);
  }

  #note(changes: readonly FolderChange[]): boolean {
    let reshaped = false;
    this.#version++;
    for (const { path, size } of changes) {
      reshaped ||= this.#files.has(path) !== (size !== undefined) || MANIFEST_PATH.test(path);
      this.#changedIn.set(path, this.#version);
      if (size === undefined) this.#files.delete(path);
      else this.#files.set(path, { path, size });
    }
    return reshaped;
  }

  listing(): Listing {
    return { version: this.#version, files: [...this.#files.values()] };
  }

  changesSince(version: number): FolderChange[] {
    return [...this.#changedIn].flatMap(([path, changedIn]) =>
      changedIn > version ? [{ path, size: this.#files.get(path)?.size }] : [],
    );
  }

  /** Reads only what is listed, and so only what a build would pack. */
  async read(path: string): Promise<Uint8Array> {
    if (this.#files.has(path)) return this.#disk.read(path);
    throw new LoadoutError("not-found", `no file ${quote(path)} in ${this.name}.`);
  }

  /** Rejects as `register` would, and for a mistyped type. */
  async entries(): Promise<Entry[]> {
    const list = async (): Promise<readonly FolderFile[]> => this.listing().files;
    const bundle = await openBundle({ name: this.path, list, read: (path) => this.read(path) });
    return checkedEntries(bundle, this.path, this.#ownTypes).finally(() => bundle.close());
  }

  async close(): Promise<void> {
    await this.#stop?.();
  }
}
