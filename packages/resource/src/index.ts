export { builtInLoaders, type ResourceOf, type ResourceTypes } from "./built-in.ts";
export { decodeImage } from "./image/image.ts";
export { isObject, parseJson } from "./json.ts";
export type { LoadContext, Loader } from "./loader.ts";
export { type Origin, Resource } from "./resource.ts";
export type { SheetLayout } from "./sheet/frames.ts";
export { readSheet } from "./sheet/sheet.ts";
export * from "./types.ts";
