import { fold, isMerge, type OpenBundle, type ReadOptions, stemOf } from "@loadout/bundle";
import { type Bytes, checkLimit, cleanPath, didYouMean, LoadoutError, quote } from "@loadout/common";
import type { Resource } from "@loadout/resource";
import type { Excluded, Located, Supplied } from "../stack/resolve.ts";
import type { Cache } from "./cache.ts";
import { mayPass } from "./faults.ts";
import type { Place } from "./load-queue.ts";
import type { Loads, Waiter } from "./loads.ts";
import { belowQuery, fileQuery, sameFile } from "./queries.ts";
import type { LoadHint, Request, Slot } from "./slot.ts";

const placedErrors = new WeakSet<LoadoutError>();

/** Marks an error that names its file already, so that a dependant passes it on as it is. */
export function placed(error: LoadoutError): LoadoutError {
  placedErrors.add(error);
  return error;
}

export const isPlaced = (error: LoadoutError): boolean => placedErrors.has(error);

/** The chain of loads by which `from` waits for `to`, if it does. */
function waitChain(from: Slot, to: Slot, seen = new Set<Slot>()): Slot[] | undefined {
  if (from === to) return [to];
  if (seen.has(from)) return undefined;
  seen.add(from);
  for (const dependency of from.dependencies ?? []) {
    const chain = waitChain(dependency, to, seen);
    if (chain) return [from, ...chain];
  }
  return undefined;
}

/** Made out here, so that the function keeps nothing of the load alive. */
function retainer(cache: Cache, slot: Slot): () => () => void {
  return () => {
    let held = true;
    cache.hold(slot);
    return () => {
      if (held) cache.release(slot);
      held = false;
    };
  };
}

class Reading implements ReadOptions {
  readonly plan: ReadOptions["plan"];
  readonly onBytes: ReadOptions["onBytes"];
  readonly #slot: Slot;

  constructor(slot: Slot, bundle: OpenBundle, own: boolean) {
    this.plan = slot.hint?.plans?.get(bundle);
    this.onBytes = own ? slot.hint?.onBytes : undefined;
    this.#slot = slot;
  }

  get signal(): AbortSignal {
    return this.#slot.signal;
  }
}

/** One try at loading a slot. It serves the loader's requests, and notes each as a dependency. */
export class Attempt implements Waiter {
  readonly slot: Slot;
  readonly located: Located;
  /** The `fallback` bundle that was read from last, which a failure is blamed on. */
  suspect: OpenBundle | undefined;
  readonly loads: Loads;
  readonly #place: Place;
  readonly #excluded: Excluded;
  #ended = false;

  constructor(loads: Loads, slot: Slot, place: Place, located: Located, excluded: Excluded) {
    this.loads = loads;
    this.slot = slot;
    this.#place = place;
    this.located = located;
    this.#excluded = excluded;
    if (located.owner.fallback) this.suspect = located.owner.bundle;
  }

  readOwnFile(): Promise<Bytes> | Bytes {
    const { supplier } = this.located;
    if (supplier.fallback) this.suspect = supplier.bundle;
    const given = this.#excluded.length === 0 && this.slot.hint?.bytes;
    return given || this.#read(this.located, true);
  }

  #read({ supplier, file }: Supplied, own: boolean): Promise<Bytes> {
    return supplier.bundle.readStored(file.stored, new Reading(this.slot, supplier.bundle, own));
  }

  /** Refuses what would corrupt the budget. */
  checked(resource: Resource): Resource {
    if (!Number.isFinite(resource?.size) || resource.size < 0) {
      throw new Error("its loader must return a Resource whose size is a number of bytes.");
    }
    if (resource.size > this.loads.settings.limits.resourceBytes)
      this.loads.cache.dispose(this.slot, resource);
    this.checkSize(resource.size);
    return resource;
  }

  checkSize(bytes: number): void {
    checkLimit(this.loads.settings.limits, "resourceBytes", bytes, "decoded");
  }

  end(): void {
    this.#ended = true;
  }

  #checkRunning(): void {
    if (this.slot.state === "dropped") this.slot.signal.throwIfAborted();
    if (this.#ended || !this.slot.stack)
      throw new LoadoutError("closed", "a loader can ask for files and resources only while it loads.");
  }

  find(path: string): Located | undefined {
    this.#checkRunning();
    const clean = cleanPath(path);
    if (clean === undefined) return undefined;
    const { slot, loads } = this;
    const query = fileQuery(this.located.owner.bundle, slot.type, clean, this.#excluded);
    const found = query(slot.stack!, []);
    loads.cache.watches.watch(slot, stemOf(fold(clean)), sameFile(query, found));
    loads.cache.watches.watch(slot, this.located.owner.bundle);
    return found;
  }

  #require(path: string): Located {
    const found = this.find(path);
    if (found) return found;
    if (cleanPath(path) === undefined)
      throw new LoadoutError("not-found", `${quote(path)} leads outside the bundle.`);
    const hint = didYouMean(
      path,
      this.located.owner.catalog.files.all().map((file) => file.path),
    );
    throw new LoadoutError("not-found", `${quote(path)} is not in the bundle.${hint}`);
  }

  async read(path: string): Promise<Bytes> {
    const found = this.#require(path);
    if (found.supplier.fallback) this.suspect = found.supplier.bundle;
    return this.#read(found, false);
  }

  async get(type: string, name: string): Promise<Resource> {
    this.#checkRunning();
    return this.#depend(this.loads.named(type, name, this.#hint()));
  }

  async getFile(type: string, path: string, ownBytes: Bytes): Promise<Resource> {
    const { entry, file, owner, supplier } = this.#require(path);
    if (supplier.fallback) this.suspect = supplier.bundle;
    const key = ["file", owner.order, entry.path, ...this.#excluded.map(({ name }) => name)].join("\0");
    const query = fileQuery(owner.bundle, fold(type), entry.path, this.#excluded);
    const bytes = file === this.located.file && ownBytes.length === file.stored.size ? ownBytes : undefined;
    return this.#depend(this.loads.part(fold(type), entry.path, key, query, this.#hint(bytes)));
  }

  async getBelow(): Promise<Resource | undefined> {
    this.#checkRunning();
    const { slot, loads } = this;
    const { entry, owner } = this.located;
    const query = belowQuery(owner.bundle, entry.type, entry.name);
    const below = query(slot.stack!, []);
    if (!below) {
      loads.cache.watches.watch(slot, stemOf(fold(entry.name)), sameFile(query, undefined));
      return undefined;
    }
    try {
      return await this.#depend(
        loads.part(slot.type, entry.name, `below\0${owner.order}\0${entry.name}`, query, this.#hint()),
      );
    } catch (error) {
      // The fault is not this patch's. Blaming each in turn would load the chain below it again and again.
      const passable = error instanceof LoadoutError && !mayPass(error) && !isMerge(below.entry);
      if (!passable || !below.owner.fallback) {
        this.suspect = undefined;
        throw error;
      }
      loads.warnThat(error, `It is loaded without ${below.owner.bundle.name}.`);
      return undefined;
    }
  }

  #hint(bytes?: Bytes): LoadHint {
    return { lane: "dependency", plans: this.slot.hint?.plans, bytes };
  }

  async #depend(request: Request): Promise<Resource> {
    const obtaining = this.loads.obtain(request, this.slot.stack!, this);
    this.#place.leave();
    try {
      return await (await obtaining).result.promise;
    } finally {
      this.#place.retake();
    }
  }

  take(dependency: Slot): void {
    const { slot } = this;
    const cycle = dependency.loading && waitChain(dependency, slot);
    if (cycle) {
      const names = [...cycle, dependency].map(({ type, name }) => `${type} ${quote(name)}`);
      throw new LoadoutError("cycle", `resources depend on each other: ${names.join(" -> ")}.`);
    }
    slot.dependencies ??= new Set();
    if (slot.dependencies.has(dependency)) return;
    this.loads.cache.hold(dependency);
    slot.dependencies.add(dependency);
    dependency.dependants ??= new Set();
    dependency.dependants.add(slot);
  }

  giveBack(dependency: Slot): void {
    // A load that has ended asks for nothing more.
    this.#checkRunning();
    if (!this.slot.dependencies!.delete(dependency)) return;
    dependency.dependants!.delete(this.slot);
    this.loads.cache.release(dependency);
  }

  retainer(): () => () => void {
    return retainer(this.loads.cache, this.slot);
  }
}
