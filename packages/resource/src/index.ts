export { builtInLoaders, type ResourceOf, type ResourceTypes } from "./built-in.ts";
export type { LoadContext, Loader } from "./loader.ts";
export { type Origin, Resource } from "./resource.ts";
export * from "./types.ts";
