import type { Loader } from "./loader.ts";
import { Resource } from "./resource.ts";

/** A file as it is. */
export class BytesResource extends Resource<Uint8Array<ArrayBuffer>> {}

export const bytesLoader: Loader<BytesResource> = {
  extensions: [],
  load: (file) => new BytesResource(file, file.bytes, file.bytes.length),
};
