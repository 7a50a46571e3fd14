import { locate, type PickedFolder } from "#locate";
import type { SourceContext } from "./context.ts";
import type { Folder } from "./folder.ts";
import { HttpSource } from "./http.ts";
import { HttpClient, type RequestOptions } from "./http-client.ts";
import { BlobSource, BytesSource } from "./in-memory.ts";
import type { Source } from "./source.ts";

/** Anything that a bundle can be opened from. A string is a URL or, in Node, also a path. */
export type BundleSource =
  string | URL | ArrayBuffer | ArrayBufferView | Blob | Response | Folder | PickedFolder;

/** Turns what a game passed to `register` into bytes that can be read by range, or a folder. */
export async function reach(
  input: BundleSource,
  options: RequestOptions & { readonly watch?: boolean },
  context: SourceContext,
): Promise<Source | Folder> {
  if (input instanceof ArrayBuffer || ArrayBuffer.isView(input)) return new BytesSource(input);
  if (typeof input === "object" && input !== null) {
    if ("list" in input && "read" in input) return input;
    // Not instanceof: in Node, touching these globals loads all of fetch.
    if ("bodyUsed" in input) return (await import("./whole-download.ts")).openResponse(input, context);
    if ("arrayBuffer" in input) return new BlobSource(input);
  }
  const found = await locate(input, options.watch);
  return found instanceof URL ? new HttpSource(new HttpClient(found, options), context) : found;
}
