import { fold, type OpenBundle, type ReadOptions } from "@loadout/bundle";
import {
  type Bytes,
  checkLimit,
  cleanPath,
  didYouMean,
  type Limits,
  LoadoutError,
  onDemand,
  quote,
} from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Cached } from "../cache/cached.ts";
import type { FrameOffer } from "../sheets/frame-offers.ts";
import { answer, type Lookup } from "../stack/lookup.ts";
import type { Recipe } from "../stack/recipe.ts";
import type { Excluded, Located, Supplied } from "../stack/resolve.ts";
import { RAW } from "../types.ts";
import { type Fallback, fileError, isTransient } from "./fallback.ts";
import type { Load } from "./load.ts";

const loadPatches = onDemand(() => import("./patches.ts"));

/** The chain of loads by which `from` waits for `to`, if it does. */
function waitChain(from: Cached, to: Cached): Cached[] | undefined {
  const waitedForBy = new Map<Cached, Cached | undefined>([[from, undefined]]);
  for (const cached of waitedForBy.keys())
    for (const next of cached.trail?.dependencies ?? [])
      if (next.load && !waitedForBy.has(next)) waitedForBy.set(next, cached);
  if (!waitedForBy.has(to)) return undefined;
  const chain: Cached[] = [];
  for (let cached: Cached | undefined = to; cached; cached = waitedForBy.get(cached)) chain.unshift(cached);
  return chain;
}

/** A class, so that the load's signal is made only for a source that asks for it. */
class Reading implements ReadOptions {
  readonly plan: ReadOptions["plan"];
  readonly onBytes: ReadOptions["onBytes"];
  readonly #load: Load;

  constructor(load: Load, bundle: OpenBundle, isOwnFile: boolean) {
    this.plan = load.options?.plans?.get(bundle);
    this.onBytes = isOwnFile ? load.options?.onBytes : undefined;
    this.#load = load;
  }

  get signal(): AbortSignal {
    return this.#load.signal;
  }
}

/** One run of a loader. It serves the loader's requests, and records each as a look-up. */
export class Attempt {
  readonly load: Load;
  readonly recipe: Recipe;
  /** The files that mods have given so far, in order. A failure is blamed on one of them. */
  modFiles: Supplied[] | undefined;
  /** Whether its own file has been read. */
  hasOwnFile = false;
  /** What `getBelow` threw, which is no fault of this layer. */
  errorFromBelow: unknown;
  frames: FrameOffer[] | undefined;
  /** The files that were left out without a new attempt, such as a patch that does not apply. */
  #refusals: LoadoutError[] | undefined;
  #warnings: LoadoutError[] | undefined;
  #used: Lookup[] | undefined;
  readonly #lookup: Lookup;
  readonly #fallback: Fallback | undefined;
  readonly #excluded: Excluded;
  #ended = false;

  constructor(load: Load, lookup: Lookup, recipe: Recipe, fallback: Fallback | undefined) {
    this.load = load;
    this.recipe = recipe;
    this.#lookup = lookup;
    this.#fallback = fallback;
    this.#excluded = fallback?.forFurtherFiles() ?? lookup.excluded;
  }

  /** The entry whose parameters and further files the loader sees. */
  get located(): Located {
    return this.recipe.whole ?? this.recipe.winner;
  }

  get limits(): Limits {
    const { limits, modLimits } = this.load.loads.settings;
    return this.modFiles ? modLimits : limits;
  }

  /** Notes that a file goes into the resource, so that it can be blamed if it is a mod's. */
  use(found: Supplied): void {
    const { fallback, bundle } = found.supplier;
    if (!fallback || this.#excluded?.has(bundle)) return;
    this.modFiles ??= [];
    this.modFiles.push(found);
  }

  /** Notes a file that is left out while the load goes on. */
  refuse(error: LoadoutError): void {
    this.#refusals ??= [];
    this.#refusals.push(error);
  }

  warn(message: string): void {
    this.#warnings ??= [];
    this.#warnings.push(fileError(this.located, "", message));
  }

  readOwnFile(): Bytes | Promise<Bytes> {
    const { whole } = this.recipe;
    // A mod's manifest line can be at fault too, whoever supplies its file.
    const listed =
      whole?.owner.fallback && this.#lookup.from?.kind !== "path" && whole.owner !== whole.supplier;
    if (listed) this.use({ supplier: whole.owner, file: whole.owner.catalog.files.get(whole.entry.path)! });
    if (whole) this.use(whole);
    return this.load.options?.bytes ?? this.#make(this.recipe, true);
  }

  /** The bytes of a recipe: its file, with its patches. */
  #make(recipe: Recipe, isOwnFile: boolean): Bytes | Promise<Bytes> {
    if (recipe.patches.length === 0) return this.readFile(recipe.whole!, isOwnFile);
    return loadPatches().then(({ readPatched }) => readPatched(this, recipe, isOwnFile));
  }

  readFile({ supplier: { bundle }, file }: Supplied, isOwnFile = false): Bytes | Promise<Bytes> {
    this.load.cached.loader.checkFile?.(file.path, file.stored.size, bundle.limits);
    return bundle.readStored(file.stored, new Reading(this.load, bundle, isOwnFile));
  }

  checkSize(bytes: number): void {
    checkLimit(this.limits, "resourceBytes", bytes, "decoded");
  }

  /** Refuses what would corrupt the budget. */
  checked(resource: Resource): Resource {
    if (!Number.isFinite(resource?.size) || resource.size < 0)
      throw new Error("its loader must return a Resource whose size is a number of bytes.");
    if (resource.size > this.limits.resourceBytes) this.load.loads.cache.dispose(this.load.cached, resource);
    this.checkSize(resource.size);
    return resource;
  }

  /** A loader may have asked for something and not waited for it. A cached resource has no loading parts. */
  dependenciesSettled(): Promise<unknown> {
    this.end();
    return Promise.allSettled(Array.from(this.load.trail.dependencies, ({ load }) => load?.done));
  }

  end(): void {
    this.#ended = true;
  }

  /** Ends an attempt that has succeeded, and writes what it used and left out into the trail. */
  keep(): void {
    this.end();
    if (!this.load.cached.trail && !this.#refusals && !this.#warnings) return;
    const { trail } = this.load;
    trail.frames = this.frames;
    trail.used = [this.#lookup, ...(this.#used ?? [])];
    trail.refusals = [...(this.#fallback?.errors() ?? []), ...(this.#refusals ?? [])];
    trail.warnings = this.#warnings ?? [];
    trail.isProvisional =
      trail.refusals.some(({ code }) => code === "io") ||
      [...trail.dependencies].some((it) => it.trail?.isProvisional);
  }

  #checkRunning(): void {
    this.load.throwIfCancelled();
    if (this.#ended)
      throw new LoadoutError("closed", "a loader can ask for files and resources only while it loads.");
  }

  /** Asks the stack, and records the question. */
  look(lookup: Lookup): Recipe | undefined {
    this.#checkRunning();
    this.load.trail.lookups.push(lookup);
    return answer(lookup, this.load.stack);
  }

  /** The look-up for a further file. For what was asked for by path, manifests make no difference here either. */
  pathLookup(type: string, path: string): Lookup | undefined {
    const name = cleanPath(path);
    const isByPath = type === RAW && this.load.stack.types.isByPath(this.load.cached.type);
    const from = isByPath ? undefined : ({ kind: "path", bundle: this.located.owner.bundle } as const);
    return name === undefined ? undefined : { type, name, from, excluded: this.#excluded };
  }

  exists(path: string): boolean {
    const lookup = this.pathLookup(RAW, path);
    return lookup !== undefined && this.look(lookup) !== undefined;
  }

  #require(type: string, path: string): [Lookup, Recipe] {
    const lookup = this.pathLookup(type, path);
    if (!lookup) throw new LoadoutError("not-found", `${quote(path)} leads outside the bundle.`);
    const recipe = this.look(lookup);
    if (!recipe) {
      const paths = this.located.owner.catalog.files.all().map((file) => file.path);
      throw new LoadoutError("not-found", `${quote(path)} is not in the bundle.${didYouMean(path, paths)}`);
    }
    this.use(recipe.winner);
    return [lookup, recipe];
  }

  async read(path: string): Promise<Bytes> {
    const [lookup, recipe] = this.#require(RAW, path);
    this.#used ??= [];
    this.#used.push(lookup);
    try {
      return await this.#make(recipe, false);
    } catch (error) {
      throw error instanceof LoadoutError && error.bundle ? error : fileError(recipe.winner, "", error);
    }
  }

  async getFile(type: string, path: string, ownBytes: Bytes): Promise<Resource> {
    const [lookup, { winner, patches }] = this.#require(fold(type), path);
    const isOwnFile = winner.file === this.located.file && patches.length + this.recipe.patches.length === 0;
    const bytes = isOwnFile && ownBytes.length === winner.file.stored.size ? ownBytes : undefined;
    try {
      return await this.depend(lookup, bytes);
    } catch (error) {
      // The part may have failed on a further file, from a mod that this attempt has not met.
      const { bundle, path = "" } = error instanceof LoadoutError ? error : ({} as Partial<LoadoutError>);
      const supplier = this.load.stack.layers.find((layer) => layer.bundle.name === bundle);
      if (supplier) this.use({ supplier, file: supplier.catalog.files.get(path) ?? winner.file });
      throw error;
    }
  }

  async getBelow(): Promise<Resource | undefined> {
    const { entry, owner } = this.located;
    const from = { kind: "below", bundle: owner.bundle } as const;
    const lookup = { type: this.load.cached.type, name: entry.name, from };
    if (!this.look(lookup)) return undefined;
    try {
      return await this.depend(lookup);
    } catch (error) {
      const isFromMod = ({ bundle }: LoadoutError): boolean =>
        this.load.stack.layers.some((layer) => layer.fallback && layer.bundle.name === bundle);
      if (error instanceof LoadoutError && !isTransient(error) && isFromMod(error))
        return void this.refuse(error);
      // Blaming each layer in turn would load the chain below it again and again.
      this.errorFromBelow = error;
      throw error;
    }
  }

  /** Loads another resource from the same stack, and holds it for as long as this one. */
  async depend(lookup: Lookup, bytes?: Bytes): Promise<Resource> {
    const { load } = this;
    const { loads, cached, stack, trail } = load;
    this.#checkRunning();
    load.leaveAdmission();
    // A type that is missing may be defined later, and a name may come in another spelling.
    if (!lookup.from) trail.lookups.push(lookup);
    const privateParts = load.options?.privateParts;
    const dependency = loads.obtain(lookup, stack, {
      ...(privateParts && { privateParts, isPrivate: true, isQuiet: true }),
      reason: "dependency",
      plans: load.options?.plans,
      bytes,
    });
    const cycle = dependency.load && waitChain(dependency, cached);
    if (cycle) {
      trail.released.push(dependency);
      const names = [...cycle, dependency].map(({ type, name }) => `${type} ${quote(name)}`);
      throw new LoadoutError("cycle", `resources depend on each other: ${names.join(" -> ")}.`);
    }
    trail.dependencies.add(dependency);
    loads.cache.hold(dependency, cached);
    if (!dependency.load) return dependency.resource!;
    try {
      return await dependency.load.done;
    } catch (error) {
      load.releaseDependency(dependency);
      throw error;
    }
  }
}
