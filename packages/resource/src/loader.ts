import type { Limits } from "@loadout/common";
import type { ResourceOf } from "./built-in.ts";
import type { Origin, Resource } from "./resource.ts";
import type { SheetLookups } from "./sheet/lookups.ts";

/** Turns the bytes of a file into a resource. Pass one to `manager.define`. */
export interface Loader<R extends Resource = Resource> {
  /** The extensions, without dots, that give a file of a loose pack this type. The preferred one is first. */
  readonly extensions: readonly string[];
  /** Whether this platform decodes files of that extension. It chooses among files that lie side by side. */
  decodes?(extension: string): boolean;
  /** Its names are paths: any file of any bundle has this type, with or without a manifest. */
  readonly byPath?: boolean;
  /** Makes this type another view of an existing type's entries, as a GPU texture is of an `image`. */
  readonly entriesOf?: string;
  /** For what the garbage collector cannot free: only scopes can have it, and `get` refuses it. */
  readonly scopeOnly?: boolean;
  /** The platform keeps it until `dispose`, as a page keeps a font. What `get` hands out then counts until `close`. */
  readonly lingers?: boolean;
  /** Throws to refuse a file by its size, before it is read. It sees each file that a load reads. */
  checkFile?(path: string, size: number, limits: Limits): void;
  /** Decodes one file. */
  load(file: LoadContext): R | Promise<R>;
  /** Frees a resource. It runs at most once, and before `close` never for what `get` handed out. */
  dispose?(resource: R): void;
}

/** What a loader is given. Whatever it asks for here becomes a dependency, misses included. */
export interface LoadContext extends Origin {
  /** The file. The loader owns these bytes and their buffer, and may change or transfer them. */
  readonly bytes: Uint8Array<ArrayBuffer>;
  /** The words after the type on the manifest line. */
  readonly params: readonly string[];
  /** Aborted when nobody waits for the resource any more. */
  readonly signal: AbortSignal;
  /** The manager's `audioContext` option. */
  readonly audioContext: unknown;
  /** Whether a bundle with `fallback`, such as a mod, has given the entry or any file so far. */
  readonly fromMod: boolean;
  /** The limits in force: the manager's `modLimits` once `fromMod` is true. */
  readonly limits: Limits;
  /** Reads another file, by its path from the bundle's root, through the stack. */
  read(path: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Whether `read` would find the file. */
  exists(path: string): boolean;
  /** Gets another resource, and keeps it alive for as long as this one. */
  get<Type extends string>(type: Type, name: string): Promise<ResourceOf<Type>>;
  /**
   * Like `get`, for a file that has no name: decodes what `read(path)` finds as the given type.
   * Given this file's own path it hands `bytes` on, so they must be unchanged and not be used afterwards.
   */
  getFile<Type extends string>(type: Type, path: string): Promise<ResourceOf<Type>>;
  /** For a `merge` entry: the same type and name from the layers below, if they have it. */
  getBelow(): Promise<Resource | undefined>;
  /** For Loadout's own loaders of sheets. It gives nothing where no mod can touch one. */
  sheets(): Promise<SheetLookups> | undefined;
  /** Call with the decoded size before spending the memory. It throws when that is over the limit. */
  checkSize(bytes: number): void;
  /** Raises a warning, with the bundle and the file in front, about a flaw that does not stop the load. */
  warn(message: string): void;
  /**
   * Keeps the resource from eviction and disposal, as playing audio needs, until the function that it
   * returns is called. A resource may keep this function: unlike the context, it does not keep `bytes` alive.
   */
  readonly retain: () => () => void;
}
