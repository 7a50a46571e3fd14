export type { PackFormat } from "@loadout/archive/node";
export { type BundleDiff, diff } from "./packing/diff.ts";
export type { PackEntry } from "./packing/inputs.ts";
export { type PackOptions, type PackResult, pack } from "./packing/pack.ts";
export { type UnpackOptions, unpack } from "./packing/unpack.ts";
