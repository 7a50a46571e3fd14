import type { ArchiveFile, Listing } from "@loadout/archive";
import { checkLimit, type Limits, LoadoutError } from "@loadout/common";
import { Catalog } from "./catalog.ts";
import { type Metadata, NO_MANIFEST } from "./entry.ts";
import type { Extensions } from "./extensions.ts";
import { type BundleFile, FileTable } from "./file-table.ts";
import { openManifest, parseManifest } from "./manifest.ts";
import { filesIn, findWrapper, isAssetFolder, type Wrapper } from "./wrappers.ts";

// Windows hides extensions, so Notepad users who type "manifest.txt" can end up with the third.
const MANIFEST_NAMES = ["manifest", "manifest.txt", "manifest.txt.txt"];
const MOST_WRAPPERS = 4;

/** A loose pack as seen from inside a folder that may be only its wrapper. */
export interface Root {
  readonly wrapper: Wrapper;
  readonly catalog: Catalog;
}

/** An archive's files, understood as a bundle. */
export interface Contents {
  readonly metadata: Metadata;
  readonly manifest: BundleFile | undefined;
  readonly manifestText: string;
  /** From the folder of the manifest or, without one, from the top. */
  readonly catalog: Catalog;
  /** Outermost first. Without a manifest, only other bundles can tell which root was meant. */
  readonly innerRoots: readonly Root[];
}

export interface ContentsOptions {
  readonly label: string;
  readonly limits: Limits;
  readonly extensions: Extensions;
  read(file: ArchiveFile): Uint8Array | Promise<Uint8Array>;
}

function manifestOf(table: FileTable, label: string): BundleFile | undefined {
  const [manifest, second] = MANIFEST_NAMES.flatMap((name) => table.spellingsOf(name));
  if (!second) return manifest;
  const message = `${label} has both ${manifest!.path} and ${second.path}. Delete one of them.`;
  throw new LoadoutError("bad-manifest", message);
}

interface Unwrapped {
  readonly wrapper: Wrapper;
  readonly table: FileTable;
}

/** Takes off one wrapper after another. */
function* unwrap(table: FileTable): Generator<Unwrapped> {
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const wrapper = findWrapper(table);
    if (!wrapper) return;
    table = filesIn(table, wrapper);
    yield { wrapper, table };
  }
}

/** From a `Listing`, files and manifest lines are read only when they are asked for. */
export async function readContents(
  files: readonly ArchiveFile[] | Listing,
  options: ContentsOptions,
): Promise<Contents> {
  const { label } = options;
  let table = FileTable.of(files, label);
  let manifest = manifestOf(table, label);
  const inner: Unwrapped[] = [];
  // In "logo.png" beside "levels/manifest.txt", the manifest is a file of the game's own.
  let mayHoldManifest = true;
  for (const step of manifest ? [] : unwrap(table)) {
    mayHoldManifest &&= !(step.wrapper.hasDocumentsBeside && isAssetFolder(step.wrapper.folder));
    manifest = mayHoldManifest ? manifestOf(step.table, label) : undefined;
    if (manifest) {
      table = step.table;
      break;
    }
    inner.push(step);
  }
  if (manifest) {
    table.delete(manifest.path);
    return withManifest(table, manifest, options, "paths" in files ? openManifest : parseManifest);
  }
  const catalogOf = (table: FileTable): Catalog =>
    new Catalog(table, NO_MANIFEST.entries, options.extensions);
  const innerRoots = inner.map(({ wrapper, table }) => ({ wrapper, catalog: catalogOf(table) }));
  return {
    metadata: NO_MANIFEST.metadata,
    manifest,
    manifestText: "",
    catalog: catalogOf(table),
    innerRoots,
  };
}

/** The contents after a save of the manifest alone. It costs little for the lines that are as they were. */
export function withEditedManifest(
  before: Contents,
  stored: ArchiveFile,
  options: ContentsOptions,
): Promise<Contents> {
  return withManifest(before.catalog.files, { ...before.manifest!, stored }, options, (...given) =>
    openManifest(...given, before.manifestText),
  );
}

async function withManifest(
  table: FileTable,
  manifest: BundleFile,
  options: ContentsOptions,
  parse: typeof parseManifest,
): Promise<Contents> {
  const { label, limits, extensions } = options;
  const where = `${label}, ${manifest.path}`;
  checkLimit(limits, "manifestBytes", manifest.stored.size, where);
  const { text, metadata, entries } = parse(await options.read(manifest.stored), table, where, limits);
  return {
    metadata,
    manifest,
    manifestText: text,
    catalog: new Catalog(table, entries, extensions),
    innerRoots: [],
  };
}
