import { onDemand } from "@loadout/common";
import { locate, type PickedFolder } from "#locate";
import type { SourceContext } from "./context.ts";
import type { Folder } from "./folder.ts";
import { HttpSource } from "./http.ts";
import { HttpClient, type RequestOptions } from "./http-client.ts";
import { BlobSource, BytesSource } from "./in-memory.ts";
import type { Source } from "./source.ts";

const loadDownload = onDemand(() => import("./whole-download.ts"));

/** Anything that a bundle can be opened from. A string is a URL or, in Node, also a path. */
export type BundleSource =
  string | URL | ArrayBuffer | ArrayBufferView | Blob | Response | Folder | PickedFolder;

/** Turns what a game passed to `register` into bytes that can be read by range, or a folder. */
export async function reach(
  input: BundleSource,
  options: RequestOptions & { readonly watch?: boolean },
  context: SourceContext,
): Promise<Source | Folder> {
  if (typeof input === "object" && input !== null) {
    // Told by their shape: objects of another window or of jsdom fail instanceof, and in Node the mere
    // mention of Response loads all of fetch.
    if ("byteLength" in input) return new BytesSource(input);
    if ("list" in input && "read" in input) return input;
    if ("bodyUsed" in input) return (await loadDownload()).openResponse(input, context);
    if ("size" in input && "slice" in input) return new BlobSource(input);
  }
  const found = await locate(input, options.watch);
  return found instanceof URL ? new HttpSource(new HttpClient(found, options), context) : found;
}
