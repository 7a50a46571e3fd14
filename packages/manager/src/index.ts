export type {
  Bundle,
  BundleOptions,
  BundleSource,
  Entry,
  Folder,
  FolderChange,
  FolderFile,
  JobOptions,
  Metadata,
  Progress,
  Requirement,
} from "@loadout/bundle";
export type { Limits } from "@loadout/common";
export { type ErrorCode, LoadoutError } from "@loadout/common";
export { type LoadContext, type Loader, type Origin, Resource, type ResourceTypes } from "@loadout/resource";
export * from "@loadout/resource/types";
export type { ManagerEvents, ResourceKey } from "./events.ts";
export type { BundlePath, Explanation } from "./explain.ts";
export type { Handle, HoldOptions } from "./handle.ts";
export { Manager } from "./manager.ts";
export type { BundleConflicts, ConflictReport, Override } from "./mods/conflicts.ts";
export type { KeyConflict } from "./mods/key-conflicts.ts";
export type { SkipReason } from "./mods/load-order.ts";
export type { ModProblem, ProblemKind } from "./mods/problems.ts";
export type { Mod, ModStatus, ModsOptions, ModsResult, SkippedMod } from "./mods/register-mods.ts";
export { type OpenBundleOptions, openBundle } from "./open-bundle.ts";
export { type CachedResource, type ManagerOptions, Priority, type Stats } from "./options.ts";
export type { PreloadOptions, PreloadProgress } from "./preload.ts";
export type { ReadFileOptions } from "./read.ts";
export type { Scope } from "./scope.ts";
export type { Selection } from "./selection.ts";
export type { RegisterOptions } from "./stack/registry.ts";
export type { ResourceName, ResourceNames } from "./types.ts";
