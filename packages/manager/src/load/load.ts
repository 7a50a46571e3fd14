import type { OpenBundle, ReadOptions } from "@loadout/bundle";
import { type Bytes, deferred, type LoadoutError } from "@loadout/common";
import { builtInLoaders, type Resource } from "@loadout/resource";
import { type Cached, Trail } from "../cache/cached.ts";
import { answer, type Lookup } from "../stack/lookup.ts";
import { notFound } from "../stack/not-found.ts";
import type { Recipe } from "../stack/recipe.ts";
import type { Stack } from "../stack/stack.ts";
import { Attempt } from "./attempt.ts";
import { Context } from "./context.ts";
import { Fallback, withConsequence } from "./fallback.ts";
import type { Loads } from "./loads.ts";

/** How a load is to be run, where that is not as for a `get`. */
export interface LoadOptions {
  /** A preload admits its own loads. A dependency goes ahead of the others, to end what was begun. */
  readonly reason?: "preload" | "dependency";
  readonly plans?: ReadonlyMap<OpenBundle, ReadOptions["plan"]> | undefined;
  readonly onBytes?: (count: number) => void;
  /** The file, if it has been read already. */
  readonly bytes?: Bytes | undefined;
  /** Gives the file that patches apply to, if no bundle has it. */
  readonly original?: (() => Promise<Uint8Array>) | undefined;
  /** Its result goes to one caller, who frees it with `dispose`, and never into the cache. */
  readonly isPrivate?: boolean;
  /** It raises no warnings. They are still in its trail. */
  readonly isQuiet?: boolean;
  /** For a load that only looks: what it depends on stays out of the cache and its counts too. */
  readonly privateParts?: PrivateParts;
}

/** The dependencies of one private load, at any depth. */
export interface PrivateParts {
  /** Sets their loads apart from all others. */
  readonly id: number;
  /** Each part that has loaded adds the function that frees it. */
  readonly disposers: (() => void)[];
}

const BUILT_IN = new Set(Object.values(builtInLoaders));

/** The making of one resource from one stack. It reads everything from that stack, even if a change overtakes it. */
export class Load {
  readonly loads: Loads;
  readonly id: string;
  readonly cached: Cached;
  readonly stack: Stack;
  readonly options: LoadOptions | undefined;
  readonly #result = deferred<Resource>();
  /** The size that it was admitted with, until it leaves the admission. */
  #admittedSize: number | undefined;
  #stop: AbortController | undefined;
  #cancelledBy: LoadoutError | undefined;

  constructor(loads: Loads, id: string, cached: Cached, stack: Stack, options: LoadOptions | undefined) {
    this.loads = loads;
    this.id = id;
    this.cached = cached;
    this.stack = stack;
    this.options = options;
  }

  get done(): Promise<Resource> {
    return this.#result.promise;
  }

  get trail(): Trail {
    this.cached.trail ??= new Trail();
    return this.cached.trail;
  }

  /** Made on first use, because a signal costs more than a whole small load. */
  get signal(): AbortSignal {
    this.#stop ??= new AbortController();
    if (this.#cancelledBy) this.#stop.abort(this.#cancelledBy);
    return this.#stop.signal;
  }

  throwIfCancelled(): void {
    if (this.#cancelledBy) throw this.#cancelledBy;
  }

  /** Tries the winner, and after each failure that a mod is blamed for, what is left without that mod. */
  async run(asked: Lookup, first: Recipe | undefined): Promise<void> {
    const { cached, loads, stack, options } = this;
    if (!first) {
      // The caller has yet to take its hold.
      await undefined;
      return this.#end(notFound(stack, cached.type, cached.name));
    }
    if (options?.reason !== "preload") {
      const size = first.whole?.file.stored.size ?? 0;
      const turn = loads.admission.enter(size, options?.reason === "dependency");
      if (turn) await turn;
      this.#admittedSize = size;
      if (this.#cancelledBy) return this.leaveAdmission();
    }
    let fallback: Fallback | undefined;
    for (let [lookup, recipe]: [Lookup, Recipe] = [asked, first]; ; ) {
      const attempt = new Attempt(this, lookup, recipe, fallback);
      try {
        const bytes = await attempt.readOwnFile();
        attempt.hasOwnFile = true;
        this.throwIfCancelled();
        if (!BUILT_IN.has(cached.loader)) this.leaveAdmission();
        const loading = cached.loader.load(new Context(attempt, bytes));
        const resource = attempt.checked("then" in Object(loading) ? await loading : (loading as Resource));
        if (cached.trail) await attempt.dependenciesSettled();
        attempt.keep();
        return this.#end(undefined, resource, first);
      } catch (thrown) {
        attempt.end();
        // A read may fail at once, before the caller has taken its hold.
        if (!attempt.hasOwnFile) await undefined;
        if (this.#cancelledBy) return;
        this.#releaseDependencies();
        fallback ??= new Fallback(asked.excluded);
        const { error, isRefusal } = fallback.blame(attempt, thrown);
        if (!isRefusal) return this.#end(error, undefined, first);
        lookup = { ...asked, excluded: fallback.forEntry() };
        this.trail.lookups.push(lookup);
        const next = answer(lookup, stack);
        this.trail.refusals = fallback.errors();
        if (!next) return this.#end(error, undefined, first);
        recipe = next;
      }
    }
  }

  /** A load is admitted only while it reads or runs a built-in decoder, so no admitted load waits for another. */
  leaveAdmission(): void {
    const size = this.#admittedSize;
    this.#admittedSize = undefined;
    if (size !== undefined) this.loads.admission.leave(size);
  }

  /** Lets go of a dependency. What it looked up still counts. */
  releaseDependency(dependency: Cached): void {
    if (!this.trail.dependencies.delete(dependency)) return;
    this.trail.released.push(dependency);
    this.loads.cache.release(dependency, this.cached);
  }

  #releaseDependencies(): void {
    for (const dependency of this.cached.trail?.dependencies ?? []) this.releaseDependency(dependency);
  }

  #end(error: LoadoutError | undefined, resource?: Resource, recipe?: Recipe): void {
    const { loads, cached, options } = this;
    if (this.#cancelledBy) {
      if (resource) loads.cache.dispose(cached, resource);
      return;
    }
    this.leaveAdmission();
    loads.remove(this);
    if (!options?.isPrivate) loads.publish(this, resource, recipe);
    else if (options.reason === "dependency")
      options.privateParts?.disposers.push(() => this.dispose(resource));
    if (resource) this.#result.resolve(resource);
    else this.#result.reject(error);
    if (!resource || !cached.trail || options?.isQuiet) return;
    for (const refusal of cached.trail.refusals)
      loads.report.warn(withConsequence(refusal, `It is loaded without ${refusal.bundle}'s file.`));
    for (const warning of cached.trail.warnings) loads.report.warn(warning);
  }

  /** Frees what a private load made. */
  dispose(resource: Resource | undefined): void {
    if (resource) this.loads.cache.dispose(this.cached, resource);
    this.#releaseDependencies();
  }

  /** Ends it at once, whatever its loader is doing. */
  cancel(reason: LoadoutError): void {
    if (this.cached.load !== this) return;
    this.#cancelledBy = reason;
    this.leaveAdmission();
    this.loads.remove(this);
    this.#releaseDependencies();
    this.#result.reject(reason);
    this.#stop?.abort(reason);
  }
}
