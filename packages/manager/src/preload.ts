import { type ArchiveFile, fold, nameOf, type OpenBundle } from "@loadout/bundle";
import { describe, LoadoutError, listProblems } from "@loadout/common";
import type { LoadOptions } from "./load/load.ts";
import { type Loads, named, newAdmission } from "./load/loads.ts";
import { type Selected, type Selection, select } from "./selection.ts";
import type { Lookup } from "./stack/lookup.ts";
import { findFile, type Located } from "./stack/resolve.ts";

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

const MOST_LISTED = 50;

const sizeOf = ({ located }: Selected): number => located?.file.stored.size ?? 0;

/** Sorts by bundle, and within one by where the files lie. */
function byPosition({ located: a }: Selected, { located: b }: Selected): number {
  if (!a || !b) return Number(!b) - Number(!a);
  return a.supplier.order - b.supplier.order || a.file.stored.offset - b.file.stored.offset;
}

/** Holds what is cached of a selection, until the function that it gives is called. */
export function holdCached(loads: Loads, selection: Selection): () => void {
  // The bundle may be one that has yet to arrive, so a filter is taken without it.
  const keys =
    Symbol.iterator in selection ? selection : select(loads.stack, { ...selection, bundle: undefined });
  const cached = [...keys].flatMap(({ type, name }) => loads.find(named(type, name)) ?? []);
  for (const it of cached) loads.cache.hold(it);
  return () => {
    for (const it of cached) loads.cache.release(it);
  };
}

/** The further files that a loader will probably ask for: those on its line, or the picture beside a sheet's data. */
function likelyPaths({ entry, owner }: Located): readonly string[] {
  if (entry.type !== "sheet" || entry.params.length > 0) return entry.params;
  const picture = owner.catalog.substituteFor(`${fold(nameOf(entry.path))}.png`);
  return picture ? [picture.path] : [];
}

async function planReads(
  loads: Loads,
  items: readonly Selected[],
): Promise<NonNullable<LoadOptions["plans"]>> {
  const files = new Map<OpenBundle, ArchiveFile[]>();
  for (const { type, name, located } of items) {
    if (!located || loads.cache.find(type, name)) continue;
    const further = likelyPaths(located).flatMap((path) => findFile(loads.stack, located.owner, path) ?? []);
    for (const { supplier, file } of [located, ...further]) {
      if (!files.get(supplier.bundle)?.push(file.stored)) files.set(supplier.bundle, [file.stored]);
    }
  }
  const plans = [...files].map(
    async ([bundle, wanted]) => [bundle, await bundle.archive.planReads?.(wanted)] as const,
  );
  return new Map(await Promise.all(plans));
}

/**
 * Loads a selection in the order in which its files lie. `take` requests one resource and waits for it.
 * Each preload admits its own loads, so it keeps no `get` and no other preload waiting.
 */
export async function preload(
  loads: Loads,
  selection: Selection,
  { signal, onProgress }: PreloadOptions,
  take: (lookup: Lookup, options: LoadOptions) => Promise<unknown>,
): Promise<void> {
  const items = select(loads.stack, selection).sort(byPosition);
  const total = items.reduce((sum, item) => sum + sizeOf(item), 0);
  const progress = { loaded: 0, total, done: 0, count: items.length };
  const failures: unknown[] = [];
  const admission = newAdmission();
  let plans: LoadOptions["plans"];
  let fatal: { readonly error: unknown } | undefined;

  const loadOne = async (item: Selected): Promise<void> => {
    let left = sizeOf(item);
    const onBytes = (count: number): void => {
      if (signal?.aborted || count > left) return;
      left -= count;
      progress.loaded += count;
      onProgress?.({ ...progress });
    };
    try {
      await take({ type: item.type, name: item.name }, { reason: "preload", plans, onBytes });
    } catch (error) {
      if (signal?.aborted || loads.closed) throw error;
      if (!(item.isGuess && isNoAudio(item, error))) failures.push(error);
    }
    progress.done++;
    onBytes(left);
  };

  // What is cached is held from now, so that the loads before it do not evict it.
  const release = holdCached(loads, items);
  loads.cache.beginWork();
  try {
    plans = await planReads(loads, items);
    onProgress?.({ ...progress });
    for (const item of items) {
      const turn = admission.enter(sizeOf(item));
      if (turn) await turn;
      if (fatal || signal?.aborted) {
        admission.leave(sizeOf(item));
        break;
      }
      void loadOne(item)
        .catch((error: unknown) => (fatal ??= { error }))
        .finally(() => admission.leave(sizeOf(item)));
    }
    // A job larger than any bound enters when all the others have left.
    await admission.enter(Number.POSITIVE_INFINITY);
  } finally {
    for (const plan of plans?.values() ?? []) plan?.close();
    release();
    loads.cache.endWork();
  }
  signal?.throwIfAborted();
  if (fatal) throw fatal.error;
  if (failures.length === 0) return;
  const listed = failures.slice(0, MOST_LISTED).map(describe);
  const message = `${failures.length} of ${items.length} resources did not load: ${listProblems(listed)}`;
  throw new LoadoutError("preload-failed", message, { cause: new AggregateError(failures) });
}

function isNoAudio({ type }: Lookup, error: unknown): boolean {
  return (
    (type === "sound" || type === "music") && error instanceof LoadoutError && error.code === "not-found"
  );
}
