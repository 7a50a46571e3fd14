import type { Archive } from "@loadout/archive";
import type { BundleFile, BundleSource } from "@loadout/bundle";
import { downloadFor, sharesBlocks } from "./seekable-update.ts";
import { type ToolOptions, withArchive } from "./with-archive.ts";

/** What changed between two versions of a bundle. */
export interface BundleDiff {
  readonly added: readonly string[];
  readonly removed: readonly string[];
  readonly changed: readonly string[];
  /** Bytes that a player whose cache has the old version downloads. */
  readonly download: number;
  /** Bytes of the new version. */
  readonly size: number;
}

/** Compares two bundles of any format, file by file. */
export function diff(
  oldSource: BundleSource,
  newSource: BundleSource,
  options: Pick<ToolOptions, "limits"> = {},
): Promise<BundleDiff> {
  return withArchive(oldSource, options, (before, oldFiles) =>
    withArchive(newSource, options, (after, newFiles) => compare(before, oldFiles, after, newFiles)),
  );
}

async function compare(
  before: Archive,
  oldFiles: BundleFile[],
  after: Archive,
  newFiles: BundleFile[],
): Promise<BundleDiff> {
  const unmatched = new Map(oldFiles.map(({ path, stored }) => [path, stored]));
  const added: string[] = [];
  const changed: string[] = [];
  for (const { path, stored } of newFiles) {
    const old = unmatched.get(path);
    unmatched.delete(path);
    if (!old) added.push(path);
    else if (old.size !== stored.size) changed.push(path);
    else if (!sharesBlocks(before, old, after, stored)) {
      if (Buffer.compare(await before.read(old, {}), await after.read(stored, {})) !== 0) changed.push(path);
    }
  }
  const size = after.storedSize ?? newFiles.reduce((sum, { stored }) => sum + stored.size, 0);
  const download = downloadFor(before, after, size);
  return {
    added: added.sort(),
    removed: [...unmatched.keys()].sort(),
    changed: changed.sort(),
    download,
    size,
  };
}
