import { closeSync, constants, fstatSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { type Bytes, isJunk, LoadoutError, onDemand, pace, quote, uncleared } from "@loadout/common";
import type { Folder, FolderChange, FolderFile, FolderReadOptions } from "./folder.ts";
import { openDescriptor } from "./pooled-file.node.ts";
import { readRange } from "./read-range.node.ts";

const loadChokidar = onDemand(() => import("chokidar"));

/** An editor saves in several steps, so changes gather for a moment. */
const GATHER_MS = 20;

/** A folder on disk. Links are followed only as far as they stay inside it. */
export class DiskFolder implements Folder {
  readonly name: string;
  readonly #root: string;
  /** Where each link that has been followed leads. */
  readonly #links = new Map<string, string>();

  constructor(path: string) {
    // "." and "mods/hd/.." say nothing of the folder's name.
    this.name = /(^|[\\/])\.\.?[\\/]?$/.test(path) ? resolve(path) : path;
    this.#root = realpathSync.native(path);
  }

  /** Where a file really is. It throws if that is outside the folder. */
  realPath(path: string): string {
    const real = realpathSync.native(join(this.#root, path));
    const inside = relative(this.#root, real);
    if (inside.split(sep, 1)[0] !== ".." && !isAbsolute(inside)) return real;
    throw new LoadoutError("bad-archive", `${this.name}: ${quote(path)} links to a file outside the folder.`);
  }

  async list(skip: (path: string) => void = () => {}): Promise<FolderFile[]> {
    const files: FolderFile[] = [];
    const followed = new Set([this.#root]);
    const folders = [""];
    for (const folder of folders) {
      await pace();
      for (const entry of readdirSync(join(this.#root, folder), { withFileTypes: true })) {
        const path = folder + entry.name;
        if (isJunk(entry.name)) continue;
        const isLink = entry.isSymbolicLink();
        const stats = isLink
          ? this.#follow(path, followed)
          : statSync(join(this.#root, path), { throwIfNoEntry: false });
        // An editor's temporary file may be gone already.
        if (!stats && !isLink) continue;
        if (stats?.isDirectory()) folders.push(`${path}/`);
        else if (stats?.isFile()) files.push({ path, size: stats.size });
        else skip(path);
      }
    }
    return files.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Each folder is entered through a link at most once, so that loops end. */
  #follow(path: string, followed: Set<string>): Stats | undefined {
    try {
      const real = this.realPath(path);
      const stats = statSync(real);
      if (followed.has(real)) return undefined;
      if (stats.isDirectory()) followed.add(real);
      const target = this.#pathOf(real);
      if (target === path) this.#links.delete(path);
      else this.#links.set(path, target);
      return stats;
    } catch {
      // The link leads nowhere, or out of the folder.
      return undefined;
    }
  }

  #pathOf(file: string): string {
    return relative(this.#root, file).split(sep).join("/");
  }

  /** The other paths that a file has through links. */
  #aliasesOf(path: string): string[] {
    return [...this.#links].flatMap(([link, target]) =>
      path === target || path.startsWith(`${target}/`) ? link + path.slice(target.length) : [],
    );
  }

  async read(path: string, options: FolderReadOptions = {}): Promise<Bytes> {
    // Without O_NONBLOCK, a file that has become a pipe would hang the process.
    const fd = openDescriptor(this.realPath(path), constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const { size } = fstatSync(fd);
      options.checkSize?.(size);
      const bytes = uncleared(size);
      const reading = readRange(fd, 0, bytes);
      // Awaiting a small read too would keep a file open for each read that started in this tick.
      return bytes.subarray(0, typeof reading === "number" ? reading : await reading);
    } finally {
      closeSync(fd);
    }
  }

  /** Starts watching, and resolves once no later change can be missed. */
  async startWatching(listener: (changes: FolderChange[]) => void): Promise<() => Promise<void>> {
    const { watch } = await loadChokidar();
    const ignored = (file: string): boolean => isJunk(this.#pathOf(file));
    const watcher = watch(this.#root, { ignoreInitial: true, followSymlinks: false, ignored });
    const touched = new Set<string>();
    const reported = new Map<string, string>();
    let timer: NodeJS.Timeout | undefined;
    const report = (): void => {
      const paths = new Set([...touched].flatMap((path) => [path, ...this.#aliasesOf(path)]));
      touched.clear();
      // One save can raise several events, so the disk is asked what came of them.
      const changes = [...paths].flatMap((path) => {
        const stats = this.#follow(path, new Set());
        const state = `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
        if (reported.get(path) === state) return [];
        reported.set(path, state);
        return [{ path, size: stats?.isFile() ? stats.size : undefined }];
      });
      if (changes.length > 0) listener(changes);
    };
    watcher.on("all", (event, file) => {
      if (event.endsWith("Dir")) return;
      if (touched.size === 0) timer = setTimeout(report, GATHER_MS);
      touched.add(this.#pathOf(file));
    });
    await new Promise<void>((ready, fail) => watcher.on("ready", ready).on("error", fail)).catch(
      async (error) => {
        await watcher.close();
        throw error;
      },
    );
    return () => {
      clearTimeout(timer);
      return watcher.close();
    };
  }
}

export function openFolder(path: string, watch?: boolean): Folder {
  const folder = new DiskFolder(path);
  return watch ? Object.assign(folder, { watch: folder.startWatching }) : folder;
}
