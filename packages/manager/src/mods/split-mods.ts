// One download may hold several mods, each in a folder or an archive of its own.

import {
  type Bundle,
  type BundleFile,
  type BundleOptions,
  type BundleSource,
  type FileChange,
  type Folder,
  fold,
  isAssetFolder,
  locationOf,
  mayBeDocument,
  type NestedFile,
  nameFrom,
  type OpenBundle,
  topFolderOf,
} from "@loadout/bundle";
import { checkLimit, LoadoutError } from "@loadout/common";
import { matchesByPath } from "../stack/matches.ts";
import type { Registry } from "../stack/registry.ts";
import type { Stack } from "../stack/stack.ts";
import { isArchive } from "./effects.ts";

const MANIFEST = /\/manifest(\.txt){0,2}$/;
const MOST_MODS = 1000;
/** As for any archive, `limits.expansion` counts only what is beyond this. */
const FREE_BYTES = 64 * 2 ** 20;

/** A mod that could not be opened. */
export interface Failure {
  readonly name: string;
  readonly location: string;
  readonly error: LoadoutError;
}

/** A mod inside a bundle: an archive, or the files of a folder. */
type Part = { readonly name: string } & ({ readonly archive: BundleFile } | { readonly files: BundleFile[] });

/** The mods inside a bundle. There are none if it is a mod itself. */
function partsOf({ contents }: OpenBundle, stack: Stack): Part[] {
  const { manifest, catalog, innerRoots } = contents;
  if (manifest || innerRoots.some(({ wrapper }) => isAssetFolder(wrapper.folder))) return [];
  const table = (innerRoots.at(-1)?.catalog ?? catalog).files;
  const isInGame = (folded: string): boolean => stack.game.some((it) => matchesByPath(it.catalog, folded));
  const folders = new Map<string, BundleFile[]>();
  const parts: Part[] = [];
  let hasManifest = false;
  for (const file of table.all()) {
    const { path, folded, stored } = file;
    const folder = topFolderOf(folded);
    if (mayBeDocument(folded)) continue;
    if (!folder && isArchive(folded) && !isInGame(fold(stored.path)))
      parts.push({ name: path, archive: file });
    else if (!folder || isAssetFolder(folder)) return [];
    else if (!folders.get(folder)?.push(file)) folders.set(folder, [file]);
    hasManifest ||= MANIFEST.test(folded);
  }
  const isWrappedMod = ([folder, files]: [string, BundleFile[]]): boolean =>
    files.some(({ folded }) => isInGame(folded.slice(folder.length))) &&
    !files.some(({ stored }) => isInGame(fold(stored.path)));
  if (!hasManifest && ![...folders].every(isWrappedMod)) return [];
  for (const files of folders.values()) parts.push({ name: topFolderOf(files[0]!.path).slice(0, -1), files });
  return parts;
}

/** Keeps a bundle open for as long as any of its parts reads from it. */
class SharedBundle {
  readonly #bundle: OpenBundle;
  readonly #users = new Set<unknown>([this]);
  readonly #listeners: ((changes: readonly FileChange[]) => void)[] = [];

  constructor(bundle: OpenBundle) {
    this.#bundle = bundle;
  }

  async release(user: unknown = this): Promise<void> {
    if (this.#users.delete(user) && this.#users.size === 0) await this.#bundle.close();
  }

  archive(label: string, { stored }: BundleFile): NestedFile {
    const user = Symbol(label);
    const retain = (): (() => Promise<void>) => {
      this.#users.add(user);
      return () => this.release(user);
    };
    return { outer: this.#bundle.archive, file: stored, label, retain };
  }

  folder(name: string, files: readonly BundleFile[]): Folder {
    const byPath = new Map(files.map(({ path, stored }) => [path.slice(path.indexOf("/") + 1), stored]));
    const [firstPath, firstFile] = [...byPath][0]!;
    const prefix = firstFile.path.slice(0, -firstPath.length);
    const note = ({ path, file }: FileChange): { path: string; size: number | undefined } => {
      const inner = path.slice(prefix.length);
      if (file) byPath.set(inner, file);
      return { path: inner, size: file?.size };
    };
    return {
      name,
      list: async () => Array.from(byPath, ([path, { size }]) => ({ path, size })),
      read: async (path, options) => this.#bundle.readStored(byPath.get(path)!, options),
      // A folder learns that its bundle has closed by being told to stop watching.
      watch: (listener) => {
        this.#listeners.push((changes) =>
          listener(changes.filter(({ path }) => path.startsWith(prefix)).map(note)),
        );
        this.#users.add(byPath);
        return () => this.release(byPath);
      },
    };
  }

  /** Passes the changes of a watched folder on to the mods in it. Call it when they are all open. */
  forwardChanges(): void {
    this.#bundle.archive.watch?.((changes) => {
      for (const listener of this.#listeners) listener(changes);
    });
  }
}

const unpackedSize = ({ archive }: OpenBundle): number =>
  archive.files.reduce((sum, { size }) => sum + size, 0);

/** Opens one source as the mods that it holds. The limits bound all of them together. */
class Split {
  readonly mods: OpenBundle[] = [];
  readonly failures: Failure[] = [];
  readonly #registry: Registry;
  readonly #signal: AbortSignal | undefined;
  #outermost: OpenBundle | undefined;
  #parts = 0;
  #bytesUnpacked = 0;

  constructor(registry: Registry, signal: AbortSignal | undefined) {
    this.#registry = registry;
    this.#signal = signal;
  }

  /** Notes what is wrong with a mod. What is wrong with the whole call is thrown again. */
  fail(name: string, location: string, error: unknown): void {
    if (this.#signal?.aborted || !(error instanceof LoadoutError) || error.code === "closed") throw error;
    this.failures.push({ name, location, error });
  }

  open(source: BundleSource | NestedFile | Bundle, options: BundleOptions = {}): Promise<OpenBundle> {
    return this.#registry.open(source, { ...options, signal: this.#signal, fallback: true });
  }

  async add(bundle: OpenBundle, depth = 1): Promise<void> {
    const parts = partsOf(bundle, this.#registry.table.stack);
    if (parts.length === 0 && depth === 1) return void this.mods.push(bundle);
    const shared = new SharedBundle(bundle);
    try {
      this.#checkLimits(bundle, parts, depth);
      if (parts.length === 0) return void this.mods.push(bundle);
      for (const part of parts) {
        const location = `${bundle.location}/${part.name}`;
        const source =
          "files" in part ? shared.folder(location, part.files) : shared.archive(location, part.archive);
        const inner = await this.open(source).catch((error: unknown) =>
          this.fail(nameFrom(location), location, error),
        );
        if (inner) await this.add(inner, depth + 1);
      }
      shared.forwardChanges();
    } finally {
      if (this.mods.at(-1) !== bundle) await shared.release();
    }
  }

  #checkLimits(bundle: OpenBundle, parts: readonly Part[], depth: number): void {
    this.#outermost ??= bundle;
    const { limits, location, archive } = this.#outermost;
    this.#parts += parts.length;
    if (this.#parts > MOST_MODS) throw new LoadoutError("limit", `${location} holds over ${MOST_MODS} mods.`);
    if (parts.length > 0) checkLimit(limits, "compressionLayers", depth, location);
    this.#bytesUnpacked += unpackedSize(bundle);
    const stored = archive.storedSize ?? unpackedSize(this.#outermost);
    checkLimit(limits, "expansion", Math.ceil((this.#bytesUnpacked - FREE_BYTES) / (stored || 1)), location);
  }
}

/** The mods that a source holds, and those of them that cannot be opened. A `Bundle` is taken as it is. */
export async function splitMods(
  registry: Registry,
  source: BundleSource | Bundle,
  options: BundleOptions,
): Promise<{ mods: OpenBundle[]; failures: Failure[] }> {
  const split = new Split(registry, options.signal);
  const { mods, failures } = split;
  try {
    const outer = await split.open(source, options);
    if (outer.public === source) return { mods: [outer], failures };
    await split.add(outer);
    // A lone mod in a second archive goes by the name that the player sees.
    const [lone] = mods;
    if (lone && lone !== outer && mods.length + failures.length === 1) {
      const name = options.name ?? lone.metadata.name ?? nameFrom(locationOf(source as BundleSource));
      if (name) lone.name = name;
    }
  } catch (error) {
    await registry.closeUnused(mods.splice(0));
    const location = locationOf(source as BundleSource);
    split.fail(options.name ?? (nameFrom(location) || "a mod"), location, error);
  }
  return { mods, failures };
}

/** Like `splitMods`, but all or nothing. */
export async function splitOrFail(
  registry: Registry,
  source: BundleSource,
  options: BundleOptions,
): Promise<Bundle[]> {
  const { mods, failures } = await splitMods(registry, source, options);
  if (failures.length === 0) return mods.map((mod) => mod.public);
  await registry.closeUnused(mods);
  throw failures[0]!.error;
}
