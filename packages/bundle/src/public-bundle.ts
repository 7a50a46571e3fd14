import type { JobOptions } from "@loadout/archive";
import type { OpenBundle } from "./bundle.ts";
import type { Entry, Metadata } from "./entry.ts";
import { fold } from "./names.ts";

/** A set of named resources in an archive or a folder. */
export interface Bundle {
  readonly name: string;
  readonly priority: number;
  /** Where it came from: a path, a file name, or a URL without its query. */
  readonly location: string;
  /** The manifest's directives, for a mod menu. */
  readonly metadata: Metadata;
  /** `false` while `manager.setEnabled` has switched it off. */
  readonly enabled: boolean;
  /** Every resource that it has. */
  entries(): Entry[];
  /** One resource, whatever the letter case of its type and name. */
  find(type: string, name: string): Entry | undefined;
  /** Every file, the manifest too, whether or not an entry names it. */
  files(): { readonly path: string; readonly size: number }[];
  /** A file's bytes, which are the caller's to keep. */
  read(path: string, options?: { readonly signal?: AbortSignal }): Promise<Uint8Array<ArrayBuffer>>;
  /** Reads all of it and checks every checksum that its format has. It rejects with all the damage found. */
  verify(options?: JobOptions): Promise<void>;
  /** Releases its file or temporary storage. For a registered bundle it is the same as `unregister`. */
  close(): Promise<void>;
}

const insides = new WeakMap<object, OpenBundle>();

const publicEntry = ({ type, name, path, params }: Entry): Entry => ({ type, name, path, params });

/** What games get of a bundle: the documented members, and no way to its URL or its tables. */
export function publicBundle(open: OpenBundle): Bundle {
  const bundle: Bundle = {
    get name() {
      return open.name;
    },
    get priority() {
      return open.priority;
    },
    location: open.location,
    get metadata() {
      return open.metadata;
    },
    get enabled() {
      return open.enabled;
    },
    entries: () => open.catalog.entries().map(publicEntry),
    find(type, name) {
      const entry = open.catalog.find(fold(type), name, fold(name));
      return entry && publicEntry(entry);
    },
    files: () => open.files(),
    read: (path, options) => open.read(path, options),
    verify: (options) => open.verify(options),
    close: () => open.unregister?.() ?? open.close(),
  };
  insides.set(bundle, open);
  return bundle;
}

/** The open bundle behind a public one, or `undefined` for anything else. */
export function insideOf(value: unknown): OpenBundle | undefined {
  return insides.get(value as object);
}
