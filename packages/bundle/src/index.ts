export {
  type ArchiveFile,
  type BundleSource,
  type FileChange,
  type JobOptions,
  locationOf,
  type Progress,
  type ReadOptions,
} from "@loadout/archive";
export { openCache } from "@loadout/downloads";
export { ArchiveMemory, type Folder, type FolderChange, type FolderFile, listBundles } from "@loadout/source";
export {
  type BundleHost,
  type BundleOptions,
  checkPriority,
  nameFrom,
  OpenBundle,
} from "./bundle.ts";
export type { Catalog, CatalogEntry } from "./catalog.ts";
export { readContents } from "./contents.ts";
export { type Entry, isMerge, type Metadata, NO_PARAMS, type Requirement } from "./entry.ts";
export { Extensions } from "./extensions.ts";
export { type BundleFile, FileTable } from "./file-table.ts";
export { fold, nameOf, stemOf } from "./names.ts";
export { type Bundle, insideOf } from "./public-bundle.ts";
