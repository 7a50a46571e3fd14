import { type Bytes, onDemand } from "@loadout/common";
import type { LoadContext, Loader } from "./loader.ts";
import { Resource } from "./resource.ts";
import type { SheetLookups } from "./sheet/lookups.ts";
import { isPicture, SHEET_DATA } from "./sheet/paths.ts";

const loadVet = onDemand(() => import("./file/vet.ts"));
const loadBlob = onDemand(() => import("./file/blob.ts"));
const loadAtlasParts = onDemand(() => import("./sheet/served.ts"));

/** A file for what takes a URL, such as an `<img>`, a `<video>`, CSS or a worker. */
export class FileResource extends Resource<Blob> {
  /** The file, with the MIME type of what it really holds. */
  readonly blob: Blob = this.data;
  /** An object URL. It is revoked when the resource is disposed of. */
  readonly url: string = URL.createObjectURL(this.data);
}

/**
 * The bytes that a game's own loading code gets for a file. That code cannot fall back,
 * so a mod's file is checked here, where a throw still leads to the layer below.
 */
export function fileAsServed(file: LoadContext): Bytes | Promise<Bytes> {
  const bytes = file.fromMod ? loadVet().then(({ vet }) => vet(file)) : file.bytes;
  const sheets = (isPicture(file.path) || SHEET_DATA.test(file.path)) && file.sheets();
  return sheets ? withFrames(file, bytes, sheets) : bytes;
}

/** An atlas's picture and data get the mods' frames, so that an engine's own loader finds them there. */
async function withFrames(
  file: LoadContext,
  own: Bytes | Promise<Bytes>,
  sheets: Promise<SheetLookups>,
): Promise<Bytes> {
  const [bytes, lookups] = await Promise.all([own, sheets]);
  const pages = await lookups.findPages();
  if (pages.length === 0) return bytes;
  return (await loadAtlasParts()).servedAtlasPart(file, bytes, pages, lookups);
}

export const fileLoader: Loader<FileResource> = {
  extensions: [],
  byPath: true,
  scopeOnly: true,
  async load(file) {
    const [bytes, { toBlob }] = await Promise.all([fileAsServed(file), loadBlob()]);
    return new FileResource(file, toBlob(file.path, bytes), bytes.length);
  },
  dispose: ({ url }) => URL.revokeObjectURL(url),
};
