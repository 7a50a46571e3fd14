export { type BundleDiff, diff } from "./diff.ts";
export type { PackEntry } from "./inputs.ts";
export { type PackOptions, type PackResult, pack } from "./pack.ts";
export { type UnpackOptions, unpack } from "./unpack.ts";
export type { PackFormat } from "./write/writers.ts";
