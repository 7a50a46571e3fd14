import { type ArchiveFile, fold, type OpenBundle, type ReadOptions } from "@loadout/bundle";
import { describe, didYouMean, inParallel, LoadoutError, listProblems, quote } from "@loadout/common";
import type { Loads } from "./cache/loads.ts";
import type { LoadHint } from "./cache/slot.ts";
import type { ResourceKey } from "./events.ts";
import { findFile, type Located, locate, NOBODY, winners } from "./stack/resolve.ts";

/** Resources by type and name, or all that pass a filter. */
export type Selection =
  readonly ResourceKey[] | { readonly type?: string; readonly bundle?: string; readonly prefix?: string };

/** How far a preload has come. The numbers only rise. */
export interface PreloadProgress {
  /** Bytes of files, done and in all. */
  readonly loaded: number;
  readonly total: number;
  /** Resources, loaded or failed, and in all. */
  readonly done: number;
  readonly count: number;
}

/** Options of `preload`. */
export interface PreloadOptions {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: PreloadProgress) => void;
}

interface Item extends ResourceKey {
  readonly located: Located | undefined;
}

/** More than the queue admits, so that it never runs dry. */
const WIDTH = 24;
const MOST_LISTED = 50;
/** Each suggestion searches all names. */
const MOST_HINTS = 5;

const sizeOf = ({ located }: Item): number => located?.file.stored.size ?? 0;

function select({ stack, types }: Loads, selection: Selection): Item[] {
  if (Symbol.iterator in selection) {
    return Array.from(selection, ({ type, name }) => ({
      type,
      name,
      located: locate(stack, types.entryTypeOf(fold(type)), name),
    }));
  }
  const [type, bundle, prefix] = [selection.type, selection.bundle, selection.prefix].map(
    (it) => it && fold(it),
  );
  if (type !== undefined) types.loaderOf(type);
  const layer = stack.layers.find((it) => fold(it.bundle.name) === bundle);
  if (bundle !== undefined && !layer) {
    const hint = didYouMean(
      bundle,
      stack.layers.map((it) => it.bundle.name),
    );
    throw new LoadoutError("not-found", `no bundle named ${quote(selection.bundle!)} is registered.${hint}`);
  }
  // A bundle's resources are loaded as the game will get them: from the mod that overrides them, if one does.
  const found = layer
    ? layer.catalog.entries().map((entry) => locate(stack, entry.type, entry.name)!)
    : winners(stack, type && types.entryTypeOf(type));
  // A loose audio file is both sound and music. Unless told which, a preload takes long ones as music.
  const isTwin = ({ entry, owner, file }: Located): boolean =>
    owner.catalog.loose && entry.type === (file.stored.size > 2 ** 19 ? "sound" : "music");
  const known = new Set(types.names());
  const named = found.filter(({ entry }) => fold(entry.name).startsWith(prefix ?? ""));
  // A loose file that stands in for an entry's is loaded under that entry's name, and not again under its own.
  const standIns = new Set(named.filter(({ owner, supplier }) => owner !== supplier).map(({ file }) => file));
  const isOwnName = ({ entry, owner, supplier, file }: Located): boolean =>
    owner === supplier && standIns.has(file) && !locate(stack, entry.type, entry.name, NOBODY, owner);
  return named
    .filter((it) => !isOwnName(it))
    .filter((it) =>
      type ? it.entry.type === types.entryTypeOf(type) : known.has(it.entry.type) && !isTwin(it),
    )
    .map((located) => ({ type: type ?? located.entry.type, name: located.entry.name, located }));
}

/** Holds what is cached of a selection, until the function that it gives is called. */
export function holdCached(loads: Loads, selection: Selection): () => void {
  // The bundle may be one that has yet to arrive, so a filter is taken without it.
  const keys = Symbol.iterator in selection ? selection : select(loads, { ...selection, bundle: undefined });
  const cached = [...keys].flatMap(({ type, name }) => loads.find(type, name) ?? []);
  for (const slot of cached) loads.cache.hold(slot);
  return () => {
    for (const slot of cached) loads.cache.release(slot);
  };
}

async function planReads(
  loads: Loads,
  items: readonly Item[],
): Promise<Map<OpenBundle, ReadOptions["plan"]>> {
  const files = new Map<OpenBundle, ArchiveFile[]>();
  for (const { type, name, located } of items) {
    if (!located || loads.find(type, name)) continue;
    const named = located.entry.params.flatMap(
      (word) => findFile(loads.stack, located.owner, word, NOBODY) ?? [],
    );
    for (const { supplier, file } of [located, ...named]) {
      if (!files.get(supplier.bundle)?.push(file.stored)) files.set(supplier.bundle, [file.stored]);
    }
  }
  const plans = [...files].map(
    async ([bundle, wanted]) => [bundle, await bundle.archive.planReads?.(wanted)] as const,
  );
  return new Map(await Promise.all(plans));
}

/** Loads a selection in the order in which its files lie. `take` requests one resource and waits for it. */
export async function preload(
  loads: Loads,
  selection: Selection,
  { signal, onProgress }: PreloadOptions,
  take: (type: string, name: string, hint: LoadHint) => Promise<unknown>,
): Promise<void> {
  const place = ({ located }: Item): [number, number] => [
    located?.supplier.order ?? 0,
    located?.file.stored.offset ?? 0,
  ];
  const items = select(loads, selection).sort(
    (a, b) => place(a)[0] - place(b)[0] || place(a)[1] - place(b)[1],
  );
  const progress = {
    loaded: 0,
    total: items.reduce((sum, item) => sum + sizeOf(item), 0),
    done: 0,
    count: items.length,
  };
  const failures: unknown[] = [];
  let misses = 0;
  // What is cached is held from now, so that the loads before it do not evict it.
  const release = holdCached(loads, items);
  loads.cache.beginWork();
  let plans: LoadHint["plans"];
  try {
    plans = await planReads(loads, items);
    onProgress?.({ ...progress });
    await inParallel(items, WIDTH, async (item) => {
      signal?.throwIfAborted();
      let left = sizeOf(item);
      const onBytes = (count: number): void => {
        if (signal?.aborted || count > left) return;
        left -= count;
        progress.loaded += count;
        onProgress?.({ ...progress });
      };
      try {
        await take(item.type, item.name, {
          lane: "preload",
          plans,
          onBytes,
          quiet: !item.located && ++misses > MOST_HINTS,
        });
      } catch (error) {
        if (signal?.aborted || loads.closed) throw error;
        failures.push(error);
      }
      progress.done++;
      onBytes(left);
    });
  } finally {
    for (const plan of plans?.values() ?? []) plan?.close();
    release();
    loads.cache.endWork();
  }
  if (failures.length === 0) return;
  const listed = failures.slice(0, MOST_LISTED).map(describe);
  const message = `${failures.length} of ${items.length} resources did not load: ${listProblems(listed)}`;
  throw new LoadoutError("preload-failed", message, { cause: new AggregateError(failures) });
}
