export {
  type ArchiveFile,
  ArchiveMemory,
  type BundleSource,
  type FileChange,
  type Folder,
  type FolderChange,
  type FolderFile,
  type JobOptions,
  listBundles,
  locationOf,
  openCache,
  type Progress,
  type ReadOptions,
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
