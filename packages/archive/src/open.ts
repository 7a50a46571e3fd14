import { checkLimit, type Limits, type LoadoutError, unlessAborted, wrapError } from "@loadout/common";
import type { ContentCache } from "@loadout/downloads";
import type { ArchiveMemory } from "@loadout/source";
import {
  BlobSource,
  BytesSource,
  type Folder,
  HttpClient,
  HttpSource,
  locate,
  openResponse,
  type PickedFolder,
  type RequestOptions,
  replaced,
  Source,
  UNNAMED,
} from "@loadout/source";
import { type Archive, type JobOptions, type OpenContext, untrusted } from "./archive.ts";
import { identify } from "./formats/identify.ts";
import { INTEGRITY_PREFIX } from "./formats/seekable-layout.ts";

/** Anything that a bundle can be opened from. A string is a URL or, in Node, also a path. */
export type BundleSource =
  string | URL | ArrayBuffer | ArrayBufferView | Blob | Response | Folder | PickedFolder;

/** How a source is opened. */
export interface SourceOptions extends JobOptions, RequestOptions {
  /** What `loadout pack` printed, or a Subresource Integrity value. Nothing that fails it reaches a loader. */
  readonly integrity?: string;
  /** For a folder in Node: follow changes to its files. */
  readonly watch?: boolean;
}

/** What the owner of an archive lends to it. */
export interface ArchiveHost {
  readonly limits: Limits;
  readonly memory: ArchiveMemory;
  readonly cache?: Promise<ContentCache> | undefined;
  warn(warning: LoadoutError): void;
}

export interface OpenedArchive {
  readonly archive: Archive;
  /** The path, URL or file name, without secrets. */
  readonly label: string;
}

/** Names a source that could not be opened, without the secrets that a URL may hold. */
export function locationOf(input: BundleSource): string {
  const { name, url } = Object(input) as { name?: string; url?: string };
  const text = typeof input === "string" || input instanceof URL ? String(input) : name || url || UNNAMED;
  return text.replace(/(\/\/)[^/?]*@|\?.*/gs, "$1").replace(/(:\/\/.*?)#.*/s, "$1");
}

async function reach(
  input: BundleSource,
  options: SourceOptions,
  context: OpenContext,
): Promise<Source | Folder> {
  if (input instanceof ArrayBuffer || ArrayBuffer.isView(input)) return new BytesSource(input);
  if (typeof input === "object" && input !== null) {
    if ("list" in input && "read" in input) return input;
    // Not instanceof: in Node, touching these globals loads all of fetch.
    if ("bodyUsed" in input) return openResponse(input, context);
    if ("arrayBuffer" in input) return new BlobSource(input);
  }
  const found = await locate(input, options.watch);
  return found instanceof URL ? new HttpSource(new HttpClient(found, options), context) : found;
}

async function openSource(source: Source, options: SourceOptions, context: OpenContext): Promise<Archive> {
  const { integrity } = options;
  const open = async (source: Source, context: OpenContext): Promise<Archive> => {
    if (integrity === undefined || context.indexHash !== undefined) return identify(source, context);
    const { verifyWhole } = await import("./integrity.ts");
    return identify(await verifyWhole(source, integrity, context), context);
  };
  if (context.cache && source instanceof HttpSource && source.client.url.protocol.startsWith("http")) {
    return context.cache.openUrl(source, integrity, context, open);
  }
  return open(source, { ...context, cache: undefined });
}

/** Opens any source as an archive. When it fails or is cancelled, nothing stays open. */
export async function openArchive(
  input: BundleSource,
  options: SourceOptions,
  host: ArchiveHost,
): Promise<OpenedArchive> {
  const { signal, integrity } = options;
  signal?.throwIfAborted();
  let { onProgress } = options;
  let label = UNNAMED;
  let loaded = 0;
  let failed = false;
  const opened: { close(): Promise<void> }[] = [];
  const track = <T extends { close(): Promise<void> }>(part: T): T => {
    if (failed) void part.close();
    else opened.push(part);
    return part;
  };
  const progress = (reached: number, total: number | undefined): void => {
    if (reached <= loaded) return;
    loaded = reached;
    onProgress?.({ loaded, total: total !== undefined && total >= loaded ? total : undefined });
  };

  const open = async (): Promise<Archive> => {
    const pinned = integrity?.trim().startsWith(INTEGRITY_PREFIX);
    const indexHash = pinned ? integrity!.trim().slice(INTEGRITY_PREFIX.length) : undefined;
    const context = { ...host, cache: host.cache && (await host.cache), indexHash, track, progress };
    const found = await reach(input, options, context);
    label = found instanceof Source ? found.label : found.name;
    if (found instanceof Source) {
      const archive = await openSource(track(found), options, context).catch((error: unknown) => {
        throw found.changed ? replaced(label) : error;
      });
      return Object.assign(archive, { storedSize: found.knownSize });
    }
    if (integrity !== undefined) throw untrusted(label, "a folder has no hash. Pack it first");
    return track(await (await import("./formats/folder.ts")).openFolderArchive(found, context));
  };

  try {
    const archive = await unlessAborted(open(), signal);
    const unpacked = archive.files.reduce((sum, file) => sum + file.size, 0);
    checkLimit(host.limits, "files", archive.files.length, label);
    checkLimit(host.limits, "unpackedBytes", unpacked, label);
    onProgress?.({ loaded, total: loaded });
    return { archive, label };
  } catch (error) {
    failed = true;
    await Promise.all(opened.map((part) => part.close()));
    signal?.throwIfAborted();
    throw wrapError(error, "io", `cannot open ${label}`);
  } finally {
    onProgress = undefined;
    opened.length = 0;
  }
}
