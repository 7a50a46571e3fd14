export type {
  ArchiveFile,
  FileChange,
  JobOptions,
  NestedFile,
  Progress,
  ReadOptions,
} from "@loadout/archive";
export type { BundleSource, Folder, FolderChange, FolderFile } from "@loadout/source";
export {
  type BundleHost,
  type BundleOptions,
  checkPriority,
  OpenBundle,
} from "./bundle.ts";
export { BundleMemory } from "./bundle-memory.ts";
export { nameFrom } from "./bundle-name.ts";
export type { Catalog, CatalogEntry } from "./catalog.ts";
export { type Root, readContents } from "./contents.ts";
export { DownloadCache } from "./download-cache.ts";
export { type Entry, isMerge, type Metadata, NO_PARAMS, type Requirement } from "./entry.ts";
export { Extensions } from "./extensions.ts";
export { type BundleFile, FileTable } from "./file-table.ts";
export { listBundles, locationOf } from "./locations.ts";
export { extensionAt, fold, nameOf, stemOf } from "./names.ts";
export { type Bundle, insideOf } from "./public-bundle.ts";
export { findWrapper, isAssetFolder, mayBeDocument, topFolderOf } from "./wrappers.ts";
