import { type Archive, openArchive, type SourceOptions } from "@loadout/archive";
import { type BundleFile, BundleMemory, type BundleSource, FileTable } from "@loadout/bundle";
import { type Limits, type LoadoutError, printWarning, resolveLimits } from "@loadout/common";

export interface ToolOptions extends SourceOptions {
  readonly limits?: Partial<Limits>;
  /** Told of what is left out, such as a link that leads out of the bundle. By default it is printed. */
  readonly onWarning?: (warning: LoadoutError) => void;
}

/** Lends an archive and its files, in the order in which they lie. Its manifest may be wrong. */
export async function withArchive<T>(
  source: BundleSource,
  options: ToolOptions,
  work: (archive: Archive, files: BundleFile[], limits: Limits) => Promise<T>,
): Promise<T> {
  const limits = resolveLimits(options.limits);
  const warn = options.onWarning ?? printWarning;
  const host = { limits, memory: new BundleMemory(), warn };
  const { archive, label } = await openArchive(source, { ...options, onProgress: undefined }, host);
  try {
    const files = FileTable.of(archive.files, label).all();
    return await work(
      archive,
      files.sort((a, b) => a.stored.offset - b.stored.offset),
      limits,
    );
  } finally {
    await archive.close();
  }
}
