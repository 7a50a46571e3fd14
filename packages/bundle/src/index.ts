export {
  type ArchiveFile,
  ArchiveMemory,
  type BundleSource,
  type Bytes,
  checkAmount,
  checkLimit,
  cleanPath,
  closed,
  type Deferred,
  deferred,
  type FileChange,
  type Folder,
  type FolderChange,
  type FolderFile,
  inParallel,
  type JobOptions,
  type Limits,
  listBundles,
  locationOf,
  onAbort,
  openCache,
  type Progress,
  pace,
  type ReadOptions,
  resolveLimits,
  unlessAborted,
  withEither,
} from "@loadout/archive";
export {
  type Bundle,
  type BundleHost,
  type BundleOptions,
  checkPriority,
  nameFrom,
  OpenBundle,
} from "./bundle.ts";
export type { Catalog } from "./catalog.ts";
export { type Entry, isMerge, type Metadata, NO_PARAMS, type Requirement } from "./entry.ts";
export { Extensions } from "./extensions.ts";
export type { BundleFile } from "./file-table.ts";
export { fold, stemOf } from "./names.ts";
