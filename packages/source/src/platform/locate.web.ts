import { LoadoutError, onDemand } from "@loadout/common";
import type { Folder, FolderEntry } from "../folder.ts";
import type { Source } from "../source.ts";

const loadPicked = onDemand(() => import("../picked.web.ts"));

/** A folder as a browser hands it over: picked, dropped, or chosen in an `<input webkitdirectory>`. */
export type PickedFolder = FileSystemHandle | FileSystemEntry | FileList | readonly File[];

/** Finds what a string or a platform object names. In a browser every string is a URL. */
export async function locate(
  input: string | URL | PickedFolder,
  _watch?: boolean,
): Promise<URL | Source | Folder> {
  if (typeof input !== "string" && !(input instanceof URL)) {
    return (await loadPicked()).openPicked(input);
  }
  try {
    return new URL(input, globalThis.document?.baseURI ?? globalThis.location?.href);
  } catch {
    throw new LoadoutError("bad-argument", "the bundle's URL is malformed.");
  }
}

/** What a folder holds directly. */
export async function listFolder(_folder: string | URL): Promise<FolderEntry[]> {
  throw new LoadoutError("unsupported", "a browser cannot list a mods folder. Pass an array of mods.");
}
