export { type CachedArchive, CachedUrl } from "./cached-url.ts";
export { ContentCache } from "./content-cache.ts";
