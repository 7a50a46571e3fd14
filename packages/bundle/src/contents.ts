import type { ArchiveFile } from "@loadout/archive";
import { checkLimit, type Limits, LoadoutError } from "@loadout/common";
import { Catalog } from "./catalog.ts";
import { type Metadata, NO_MANIFEST } from "./entry.ts";
import type { Extensions } from "./extensions.ts";
import { type BundleFile, FileTable } from "./file-table.ts";
import { parseManifest } from "./manifest.ts";

// Windows hides extensions, so Notepad users who type "manifest.txt" can end up with the third.
const MANIFEST_NAMES = ["manifest", "manifest.txt", "manifest.txt.txt"];
const MOST_WRAPPERS = 4;

/** An archive's files, understood as a bundle. */
export interface Contents {
  readonly metadata: Metadata;
  readonly manifest: BundleFile | undefined;
  /**
   * Gives the catalog, then the same without each folder that wraps the whole of it.
   * Without a manifest, only other bundles can tell which was meant.
   */
  readonly roots: () => Iterable<Catalog>;
  /** Whether there is more than one root. */
  readonly isWrapped: boolean;
  readonly catalog: Catalog;
}

export interface ContentsOptions {
  readonly label: string;
  readonly limits: Limits;
  readonly extensions: Extensions;
  read(file: ArchiveFile): Promise<Uint8Array>;
}

/** The manifest, and the files as seen from the folder that holds it. */
function findManifest(table: FileTable, label: string, depth = 0): [BundleFile, FileTable] | undefined {
  const [manifest, second] = MANIFEST_NAMES.flatMap((name) => table.spellingsOf(name));
  if (second) {
    const message = `${label} has both ${manifest!.path} and ${second.path}. Delete one of them.`;
    throw new LoadoutError("bad-manifest", message);
  }
  if (manifest) return [manifest, table];
  const wrapped = depth < MOST_WRAPPERS && table.loneFolder();
  return wrapped ? findManifest(table.unwrapped(), label, depth + 1) : undefined;
}

export async function readContents(
  files: readonly ArchiveFile[],
  options: ContentsOptions,
): Promise<Contents> {
  const { label, limits, extensions } = options;
  const all = FileTable.of(files, label);
  const [manifest, table = all] = findManifest(all, label) ?? [];
  let { metadata, entries } = NO_MANIFEST;
  if (manifest) {
    const where = `${label}, ${manifest.path}`;
    checkLimit(limits, "manifestBytes", manifest.stored.size, where);
    const bytes = await options.read(manifest.stored);
    table.delete(manifest.path);
    ({ metadata, entries } = parseManifest(bytes, table, where));
  }
  const catalog = new Catalog(table, entries, extensions);
  const known: (Catalog | undefined)[] = [catalog];
  function* roots(): Generator<Catalog> {
    for (let depth = 0; known[depth]; depth++) {
      yield known[depth]!;
      if (known.length === depth + 1)
        known.push(manifest || depth === MOST_WRAPPERS ? undefined : known[depth]!.unwrapped());
    }
  }
  return { metadata, manifest, catalog, roots, isWrapped: !manifest && table.loneFolder() !== undefined };
}
