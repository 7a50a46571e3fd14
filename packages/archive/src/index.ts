import type { LoadoutError } from "@loadout/common";
import type { ContentCache } from "./cache/content-cache.ts";

export { listBundles } from "#locate";
export type { Archive, ArchiveFile, FileChange, JobOptions, Progress, ReadOptions } from "./archive.ts";
export type { Folder, FolderChange, FolderFile } from "./formats/folder.ts";
export { ArchiveMemory } from "./memory.ts";
export { type ArchiveHost, type BundleSource, locationOf, openArchive, type SourceOptions } from "./open.ts";
export { UNNAMED } from "./sources/in-memory.ts";

/** Loads the cache's code, which a game without one never downloads. */
export async function openCache(
  location: string | true,
  limit: number,
  warn: (warning: LoadoutError) => void,
): Promise<ContentCache> {
  return new (await import("./cache/content-cache.ts")).ContentCache(location, limit, warn);
}
