import type { Bytes } from "@loadout/common";
import { fileAsServed, type LoadContext, type Loader, Resource } from "@loadout/resource";
import type { Cached } from "./cache/cached.ts";
import { withConsequence } from "./load/fallback.ts";
import type { LoadOptions } from "./load/load.ts";
import { type Loads, named } from "./load/loads.ts";
import type { Lookup } from "./stack/lookup.ts";
import type { Stack } from "./stack/stack.ts";
import { RAW } from "./types.ts";

/** Options of `manager.read`. */
export interface ReadFileOptions {
  readonly signal?: AbortSignal;
  /** Gives the game's own file, as from its server, when the stack has only patches for the path. */
  readonly original?: () => Promise<Uint8Array>;
  /** `false` leaves out mods and other bundles with `fallback`, as for a script. */
  readonly mods?: boolean;
}

/** The result of a load that nobody shared. */
export interface Outcome {
  readonly cached: Cached;
  readonly resource?: Resource;
  readonly error?: unknown;
}

/** Loads something without caching it, gives the outcome to `use`, and frees it. */
export async function loadPrivately<Result>(
  loads: Loads,
  [lookup, loader, stack]: [Lookup, Loader, Stack],
  { signal, ...options }: LoadOptions & { readonly signal?: AbortSignal },
  use: (outcome: Outcome) => Result | Promise<Result>,
): Promise<Result> {
  const cached = loads.startPrivate(lookup, loader, stack, options);
  const load = cached.load!;
  const outcome: Outcome = await loads
    .wait(() => cached, signal, false)
    .then(
      (resource) => ({ cached, resource }),
      (error: unknown) => ({ cached, error }),
    );
  try {
    signal?.throwIfAborted();
    return await use(outcome);
  } finally {
    load.dispose(outcome.resource);
    for (const dispose of options.privateParts?.disposers.reverse() ?? []) dispose();
  }
}

/** A loader whose resource is the bytes that `make` gives. */
export function loaderOfBytes(make: (file: LoadContext) => Bytes | Promise<Bytes>): Loader<Resource<Bytes>> {
  return { extensions: [], load: async (file) => new Resource(file, await make(file), 0) };
}

const servedBytes = loaderOfBytes(fileAsServed);

/** A file as the mods make it, in bytes that are the caller's own. */
export async function readFile(loads: Loads, path: string, options: ReadFileOptions): Promise<Bytes> {
  const mods = options.mods === false ? loads.stack.layers.filter(({ fallback }) => fallback) : undefined;
  const lookup = { ...named(RAW, path), excluded: mods && new Set(mods.map(({ bundle }) => bundle)) };
  return loadPrivately(
    loads,
    [lookup, servedBytes, loads.stack],
    { signal: options.signal, original: options.original },
    ({ cached, resource, error }) => {
      if (resource) return resource.data as Bytes;
      // The caller may well go on with the game's own file, and the player has to learn why.
      for (const refusal of cached.trail?.refusals ?? [])
        loads.report.warn(withConsequence(refusal, "It is left out."));
      throw error;
    },
  );
}
