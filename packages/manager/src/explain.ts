import { type ErrorCode, LoadoutError } from "@loadout/common";
import type { Loader, Resource } from "@loadout/resource";
import { type Cached, withDependencies } from "./cache/cached.ts";
import type { LoadOptions } from "./load/load.ts";
import type { Loads } from "./load/loads.ts";
import { loaderOfBytes, loadPrivately, type Outcome } from "./read.ts";
import { answer, type Lookup } from "./stack/lookup.ts";
import { offersOf } from "./stack/offers.ts";
import { patchesFor } from "./stack/recipe.ts";
import { filesAt, type Supplied } from "./stack/resolve.ts";
import type { Stack } from "./stack/stack.ts";

/** A file of a bundle. */
export interface BundlePath {
  readonly bundle: string;
  readonly path: string;
}

/** What a `get` really uses. */
export interface Explanation {
  readonly type: string;
  readonly name: string;
  /** The whole files that it is made from: its own first, then those that its loader asked for. */
  readonly files: readonly BundlePath[];
  /** The patches that were applied, lowest first. */
  readonly patches: readonly BundlePath[];
  /** The pictures that replace frames of a sheet. */
  readonly frames: readonly (BundlePath & { readonly frame: string })[];
  /** The files and patches that a higher one hides. */
  readonly hidden: readonly BundlePath[];
  /** The files that would have been used, and why they were not. */
  readonly refused: readonly (BundlePath & { readonly code: ErrorCode; readonly reason: string })[];
  /** The flaws that its loader warned of. */
  readonly warnings: readonly LoadoutError[];
  /** What `get` would reject with, if it would. */
  readonly error?: LoadoutError;
  /** The bytes of its own file, with the patches. */
  read(): Promise<Uint8Array<ArrayBuffer>>;
  /** Loads the resource outside the cache, gives it to `use`, and frees it when that has ended. */
  borrow<Result>(use: (resource: Resource) => Result | Promise<Result>): Promise<Result>;
}

const idOf = ({ bundle, path }: BundlePath): string => `${bundle}\0${path}`;
const pathOf = ({ supplier, file }: Supplied): BundlePath => ({
  bundle: supplier.bundle.name,
  path: file.path,
});
const ownBytes = loaderOfBytes(({ bytes }) => bytes);
let looks = 0;

/** The options of a load that leaves no trace: no warning, and nothing in the cache. */
const onlyLooking = (): LoadOptions => ({ isQuiet: true, privateParts: { id: looks++, disposers: [] } });

/** Every file and patch that could have answered a look-up. */
function contenders({ type, name, from }: Lookup, stack: Stack): Supplied[] {
  if (from?.kind === "path")
    return [...filesAt(stack, name), ...patchesFor(stack, name, undefined, undefined)];
  const offers = offersOf(stack, type, name);
  const paths = new Set(offers.map(({ entry }) => entry.path));
  return [...offers, ...[...paths].flatMap((path) => patchesFor(stack, path, undefined, undefined))];
}

const usedBy = ({ trail, lookup }: Cached): Lookup[] => (trail?.used.length ? trail.used : [lookup]);

/** Asks the stack once more what a load recorded. Each file is listed once, under the first heading that fits. */
function explanationOf(loads: Loads, stack: Stack, { cached, error }: Outcome): Explanation {
  if (error !== undefined && (!(error instanceof LoadoutError) || error.code === "closed")) throw error;
  const parts = withDependencies(cached);
  const lookups = parts.flatMap(usedBy);
  const recipes = lookups.flatMap((lookup) => answer(lookup, stack) ?? []);
  const listed = new Set<string>();
  const once = <File extends BundlePath>(files: File[]): File[] =>
    files.filter((file) => !listed.has(idOf(file)) && listed.add(idOf(file)));

  const errors = [...parts.flatMap(({ trail }) => trail?.refusals ?? []), ...(error ? [error] : [])];
  const refused = once(
    errors.flatMap(({ bundle, path, code, message }) =>
      bundle && path ? { bundle, path, code, reason: message } : [],
    ),
  );
  const files = once(recipes.flatMap(({ whole }) => (whole ? pathOf(whole) : [])));
  const patches = once(recipes.flatMap((recipe) => recipe.patches.map(pathOf)));
  const offers = parts.flatMap(({ trail }) => trail?.frames ?? []);
  // One picture may be several frames, so each of those is listed.
  const frames = offers.filter(({ isUsed }) => isUsed).map((it) => ({ ...pathOf(it), frame: it.frame }));
  once(frames);
  const hidden = once([...lookups.flatMap((lookup) => contenders(lookup, stack)), ...offers].map(pathOf));
  const warnings = parts.flatMap(({ trail }) => trail?.warnings ?? []);
  const own = { type: cached.type, name: cached.name, excluded: lookups[0]!.excluded };
  const loadWith = <Result>(loader: Loader, use: (resource: Resource) => Result | Promise<Result>) =>
    loadPrivately(loads, [own, loader, loads.stack], onlyLooking(), (outcome) => {
      if (!outcome.resource) throw outcome.error;
      return use(outcome.resource);
    });
  const name = recipes[0]?.winner.entry.name ?? cached.name;
  return {
    type: cached.type,
    name,
    files,
    patches,
    frames,
    hidden,
    refused,
    warnings,
    ...(error && { error }),
    read: () => loadWith(ownBytes, ({ data }) => data as Uint8Array<ArrayBuffer>),
    borrow: async (use) => loadWith(loads.stack.types.loaderOf(cached.type), use),
  };
}

/** Tells what the cached resource was made from. One that is not cached is loaded for this alone. */
export async function explain(
  loads: Loads,
  lookup: Lookup,
  signal: AbortSignal | undefined,
): Promise<Explanation> {
  const { stack } = loads;
  const cached = loads.find(lookup);
  if (cached) return explanationOf(loads, stack, { cached });
  const loader = stack.types.find(lookup.type);
  const explanation = await loadPrivately(
    loads,
    [lookup, loader ?? ownBytes, stack],
    { ...onlyLooking(), signal },
    (outcome) => explanationOf(loads, stack, outcome),
  );
  return loader ? explanation : { ...explanation, error: stack.types.unknown(lookup.type) };
}
