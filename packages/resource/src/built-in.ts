import { type BytesResource, bytesLoader } from "./bytes.ts";
import type { Loader } from "./loader.ts";
import type { Resource } from "./resource.ts";

/** The resource class of each type. A game can add its own types by declaration merging. */
export interface ResourceTypes {
  bytes: BytesResource;
}

/** The resource class of a type, or plain `Resource` for a type that is not listed. */
export type ResourceOf<Type extends string, Types = ResourceTypes> = Type extends keyof Types
  ? Types[Type]
  : Resource;

/** The loaders that every manager starts with. */
export const builtInLoaders: Readonly<Record<string, Loader>> = {
  bytes: bytesLoader,
};
