import {
  type Archive,
  type ArchiveFile,
  type ArchiveHost,
  type FileChange,
  type JobOptions,
  type NestedFile,
  openArchive,
  type ReadOptions,
  type SourceOptions,
} from "@loadout/archive";
import {
  type Bytes,
  checkLimit,
  cleanPath,
  closed,
  didYouMean,
  isJunk,
  type Limits,
  LoadoutError,
  onDemand,
  quote,
  unlessAborted,
} from "@loadout/common";
import { type ArchiveMemory, type BundleSource, UNNAMED } from "@loadout/source";
import { nameFrom } from "./bundle-name.ts";
import type { Catalog } from "./catalog.ts";
import { type Contents, type ContentsOptions, readContents, withEditedManifest } from "./contents.ts";
import type { Metadata } from "./entry.ts";
import type { Extensions } from "./extensions.ts";
import { fold } from "./names.ts";
import { type Bundle, publicBundle } from "./public-bundle.ts";

/** How a bundle is opened. `name` and `priority` outrank those of its manifest. */
export interface BundleOptions extends SourceOptions {
  readonly name?: string;
  readonly priority?: number;
}

export interface BundleHost extends ArchiveHost {
  readonly extensions: Extensions;
  /** The bundle is the game's own. If it is large and `pack` made it, it is not checked again at opening. */
  readonly trustsPack?: boolean;
}

const loadVerify = onDemand(() => import("./verify.ts"));

/** With fewer files, to check everything at once takes about a millisecond. */
const LAZY_FROM = 1000;

let opened = 0;

export function checkPriority(priority: number): number {
  if (Number.isFinite(priority)) return priority;
  throw new LoadoutError("bad-argument", `a priority must be a finite number, not ${String(priority)}.`);
}

/** A bundle as the manager and the tools see it. */
export class OpenBundle {
  /** Counts the bundles that have been opened. */
  readonly id: number;
  name: string;
  readonly location: string;
  readonly archive: Archive;
  priority: number;
  enabled = true;
  contents: Contents;
  /** The contents from the root that is in force. */
  catalog: Catalog;
  /** Once it is registered, those of its manager: for a mod, `modLimits`. */
  limits: Limits;
  /** Set while a manager has it. */
  unregister: (() => Promise<void>) | undefined;
  readonly public: Bundle;
  readonly #memory: ArchiveMemory;
  readonly #options: ContentsOptions;
  #watchedFiles: Map<string, ArchiveFile> | undefined;
  /** Whether a watched folder has changed in more than its manifest since its files were last listed. */
  #hasOtherFiles = false;
  #closing: Promise<void> | undefined;

  static async open(
    source: BundleSource | NestedFile,
    options: BundleOptions,
    host: BundleHost,
  ): Promise<OpenBundle> {
    if (options.priority !== undefined) checkPriority(options.priority);
    // Drawn now, so that a generated name does not depend on which bundle arrives first.
    const id = ++opened;
    const { archive, label } = await openArchive(source, options, host);
    try {
      const { limits, extensions } = host;
      const contentsOptions = {
        label,
        limits,
        extensions,
        read: (file: ArchiveFile) => archive.read(file, {}),
      };
      const { listing } = archive;
      const files = host.trustsPack && listing && listing.count >= LAZY_FROM ? listing : archive.files;
      const contents = await unlessAborted(readContents(files, contentsOptions), options.signal);
      return new OpenBundle(archive, contents, contentsOptions, options, host.memory, id);
    } catch (error) {
      await archive.close();
      throw error;
    }
  }

  private constructor(
    archive: Archive,
    contents: Contents,
    contentsOptions: ContentsOptions,
    options: BundleOptions,
    memory: ArchiveMemory,
    id: number,
  ) {
    this.id = id;
    this.#memory = memory;
    this.name = options.name ?? contents.metadata.name ?? (nameFrom(contentsOptions.label) || `bundle-${id}`);
    this.location = contentsOptions.label === UNNAMED ? this.name : contentsOptions.label;
    this.priority = options.priority ?? contents.metadata.priority ?? 0;
    this.archive = archive;
    this.contents = contents;
    this.catalog = contents.catalog;
    this.limits = contentsOptions.limits;
    this.#options = contentsOptions;
    this.public = publicBundle(this);
  }

  get metadata(): Metadata {
    return this.contents.metadata;
  }

  /** Puts it under a manager's budget and limits, if it was opened without one. */
  moveTo(memory: ArchiveMemory, limits: Limits): void {
    if (memory !== this.#memory) this.#memory.moveTo(memory);
    this.limits = limits;
  }

  get fileCount(): number {
    return this.archive.listing?.count ?? this.archive.files.length;
  }

  get isClosed(): boolean {
    return this.#closing !== undefined;
  }

  files(): { readonly path: string; readonly size: number }[] {
    const { manifest } = this.contents;
    const files = this.catalog.files.all().sort((a, b) => a.stored.offset - b.stored.offset);
    return [...(manifest ? [manifest] : []), ...files].map(({ path, stored }) => ({
      path,
      size: stored.size,
    }));
  }

  async read(path: string, options: ReadOptions = {}): Promise<Bytes> {
    options.signal?.throwIfAborted();
    const { manifest } = this.contents;
    const clean = cleanPath(path) ?? "";
    const file = manifest && fold(clean) === fold(manifest.path) ? manifest : this.catalog.files.get(clean);
    if (file) return this.readStored(file.stored, options);
    const hint = didYouMean(
      path,
      this.files().map((other) => other.path),
    );
    throw new LoadoutError("not-found", `no file ${quote(path)} in ${this.name}.${hint}`);
  }

  /** May throw as well as reject. */
  readStored(file: ArchiveFile, options: ReadOptions): Bytes | Promise<Bytes> {
    const { limits } = this;
    if (this.#closing) throw closed(this.location);
    if (file.size > limits.resourceBytes)
      checkLimit(limits, "resourceBytes", file.size, `${this.location}, ${quote(file.path)}`);
    this.archive.expansion?.checkFile(file, limits, this.location);
    return this.archive.read(file, options);
  }

  async verify(options: JobOptions = {}): Promise<void> {
    await (await loadVerify()).verify(this, options);
  }

  /** Notes what a watched folder reported. Gives the files that were only rewritten, if that is all. */
  noteChanges(changes: readonly FileChange[]): { path: string; stored: ArchiveFile }[] | undefined {
    this.#watchedFiles ??= new Map(this.archive.files.map((file) => [file.path, file]));
    const rewritten: { path: string; stored: ArchiveFile }[] = [];
    let reshaped = false;
    for (const { path, file } of changes.filter((change) => !isJunk(change.path))) {
      const known = this.catalog.files.get(path);
      if (file && known?.stored.path === path && this.catalog.files === this.contents.catalog.files)
        rewritten.push({ path, stored: file });
      else reshaped = true;
      if (file) this.#watchedFiles.set(path, file);
      else this.#watchedFiles.delete(path);
    }
    const manifestPath = this.contents.manifest?.stored.path;
    if (reshaped) this.#hasOtherFiles ||= changes.some(({ path, file }) => !file || path !== manifestPath);
    return reshaped ? undefined : rewritten;
  }

  /** Reads the contents again, after `noteChanges`. */
  async reread(): Promise<Contents> {
    const files = this.#watchedFiles!;
    if (!this.#hasOtherFiles)
      return withEditedManifest(
        this.contents,
        files.get(this.contents.manifest!.stored.path)!,
        this.#options,
      );
    const contents = await readContents([...files.values()], this.#options);
    this.#hasOtherFiles = false;
    return contents;
  }

  close(): Promise<void> {
    this.#closing ??= this.archive.close();
    return this.#closing;
  }
}
