import {
  checkLimit,
  type Limits,
  type LoadoutError,
  onDemand,
  unlessAborted,
  wrapError,
} from "@loadout/common";
import {
  type ArchiveMemory,
  type BundleSource,
  HttpSource,
  type RequestOptions,
  reach,
  replaced,
  Source,
  UNNAMED,
} from "@loadout/source";
import { type Archive, type JobOptions, type OpenContext, untrusted } from "./archive.ts";
import { Expansion } from "./expansion.ts";
import { identify } from "./formats/identify.ts";
import { INTEGRITY_PREFIX } from "./formats/seekable-layout.ts";
import type { NestedFile } from "./nested.ts";

const loadIntegrity = onDemand(() => import("./integrity.ts"));
const loadNested = onDemand(() => import("./nested.ts"));
const loadFolder = onDemand(() => import("./formats/folder.ts"));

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
  /** Opens HTTP sources in place of `openSource`. */
  readonly cache?: { open(source: HttpSource, context: OpenContext): Promise<Archive> } | undefined;
  warn(warning: LoadoutError): void;
}

export interface OpenedArchive {
  readonly archive: Archive;
  /** The path, URL or file name, without secrets. */
  readonly label: string;
}

/** Opens bytes of any format, after the check that `integrity` asks of a whole file. */
export async function openSource(source: Source, context: OpenContext): Promise<Archive> {
  if (context.fileHash === undefined) return identify(source, context);
  const { verifyWhole } = await loadIntegrity();
  return identify(await verifyWhole(source, context.fileHash, context), context);
}

/** Opens any source as an archive. When it fails or is cancelled, nothing stays open. */
export async function openArchive(
  input: BundleSource | NestedFile,
  options: SourceOptions,
  host: ArchiveHost,
): Promise<OpenedArchive> {
  const { signal, integrity } = options;
  signal?.throwIfAborted();
  let { onProgress } = options;
  let label = UNNAMED;
  let loaded = 0;
  let failed = false;
  const isNested = typeof input === "object" && input !== null && "outer" in input;
  const sharesExpansion = isNested && input.outer.expansion !== undefined;
  const expansion = sharesExpansion ? input.outer.expansion! : new Expansion();
  const opened: { close(): Promise<void> }[] = [];
  const track = <T extends { close(): Promise<void> }>(part: T): T => {
    if (failed) void part.close();
    else opened.push(part);
    return part;
  };
  const progress = (reached: number, total: number | undefined): void => {
    if (reached <= loaded) return;
    loaded = reached;
    if (!sharesExpansion) expansion.packedBytes = Math.max(total ?? 0, loaded);
    onProgress?.({ loaded, total: total !== undefined && total >= loaded ? total : undefined });
  };

  const open = async (): Promise<Archive> => {
    const pinned = integrity?.trim().startsWith(INTEGRITY_PREFIX);
    const indexHash = pinned ? integrity!.trim().slice(INTEGRITY_PREFIX.length) : undefined;
    const { limits, memory, warn, cache } = host;
    const fileHash = pinned ? undefined : integrity;
    const context = { limits, memory, warn, indexHash, fileHash, expansion, track, progress };
    const found = await (isNested
      ? (await loadNested()).reachNested(input, context)
      : reach(input, options, context));
    label = found instanceof Source ? found.label : found.name;
    if (found instanceof Source) {
      track(found);
      const isCached = cache && found instanceof HttpSource && !found.client.isLocal;
      const archive = await (isCached ? cache.open(found, context) : openSource(found, context)).catch(
        (error: unknown) => {
          throw found.changed ? replaced(label) : error;
        },
      );
      // A host may hide the size, and a guess could refuse a good file.
      if (!sharesExpansion) expansion.packedBytes = found.knownSize ?? Number.POSITIVE_INFINITY;
      return Object.assign(archive, { storedSize: found.knownSize, expansion });
    }
    if (integrity !== undefined) throw untrusted(label, "a folder has no hash. Pack it first");
    return track(await (await loadFolder()).openFolderArchive(found, context));
  };

  try {
    const archive = await unlessAborted(open(), signal);
    const unpacked = archive.listing?.totalSize ?? archive.files.reduce((sum, file) => sum + file.size, 0);
    checkLimit(host.limits, "files", archive.listing?.count ?? archive.files.length, label);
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
