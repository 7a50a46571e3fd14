import { fold } from "@loadout/bundle";
import type { CachedResource, Manager, ResourceKey } from "@loadout/manager";
import { matcher } from "@loadout/ui";
import { keyOf, type Listed, Listing } from "./listing.ts";
import { filterInSlices, inSlices, sortInSlices } from "./slices.ts";

/** Which rows of the list to give. */
export interface Query {
  readonly words: string;
  /** Every resource, those in memory, or every file by its path. */
  readonly among: "resources" | "loaded" | "files";
  readonly first: number;
  readonly count: number;
}

/** What a resource takes in memory, and what keeps it there. */
export type Loaded = Pick<CachedResource, "size" | "holders">;

/** A row of the list, with what is known without loading anything. */
export interface Row extends ResourceKey {
  /** The bundles that offer it, highest first. */
  readonly offeredBy: readonly string[];
  readonly fileSize?: number;
  readonly loaded?: Loaded;
}

/** Some of the rows that a search found, and how many it found. */
export interface Found {
  readonly total: number;
  readonly rows: readonly Row[];
}

/** Holders change without an event, so a look at the cache gets old. A large cache is looked at less often. */
const freshForMs = (count: number): number => Math.min(1200, 100 + count / 25);

/** Answers queries from lists that it keeps until the stack or the cache has changed. */
export class Search {
  readonly #manager: Manager;
  readonly #listings = new Map<boolean, Promise<Listing>>();
  #cache: { readonly byKey: Promise<Map<string, CachedResource>>; readonly until: number } | undefined;
  #latest: { readonly inputs: readonly unknown[]; readonly found: Promise<Listed[]> } | undefined;

  constructor(manager: Manager) {
    this.#manager = manager;
  }

  forget(): void {
    this.#listings.clear();
    this.#cache = this.#latest = undefined;
  }

  async find({ words, among, first, count }: Query): Promise<Found> {
    const listing = await this.#listing(among === "files");
    const cached = await this.#cached();
    const inputs = [words, among, listing, cached];
    if (!this.#latest?.inputs.every((input, i) => input === inputs[i]))
      this.#latest = { inputs, found: search(words, among, listing, cached) };
    const found = await this.#latest.found;
    const rows = found.slice(first, first + count).map(({ type, name, key, fileSize }) => {
      return { type, name, fileSize, offeredBy: this.#manager.which(type, name), loaded: cached.get(key) };
    });
    return { total: found.length, rows };
  }

  async loaded(resource: ResourceKey): Promise<Loaded | undefined> {
    return (await this.#cached()).get(keyOf(resource));
  }

  #listing(byPath: boolean): Promise<Listing> {
    if (!this.#listings.has(byPath)) this.#listings.set(byPath, Listing.of(this.#manager, byPath));
    return this.#listings.get(byPath)!;
  }

  #cached(): Promise<Map<string, CachedResource>> {
    if (this.#cache && performance.now() < this.#cache.until) return this.#cache.byKey;
    const all = this.#manager.cached();
    const byKey = new Map<string, CachedResource>();
    this.#cache = {
      byKey: inSlices(all, (resource) => byKey.set(keyOf(resource), resource)).then(() => byKey),
      until: performance.now() + freshForMs(all.length),
    };
    return this.#cache.byKey;
  }
}

async function search(
  words: string,
  among: Query["among"],
  listing: Listing,
  cached: ReadonlyMap<string, CachedResource>,
): Promise<Listed[]> {
  // Loaded resources that the listing lacks are of a type that no manifest names, such as an engine's texture.
  let all: Listed[] = [];
  await inSlices(among === "files" ? [] : cached, ([key, { type, name, bundle }]) => {
    const listed = listing.byKey.get(key);
    if (!listed || among === "loaded")
      all.push(listed ?? { type, name, key, text: `${key} ${fold(bundle)}` });
  });
  const sizeOf = ({ key }: Listed): number => cached.get(key)!.size;
  if (among === "loaded") all = await sortInSlices(all, (a, b) => sizeOf(b) - sizeOf(a));
  else all = all.length > 0 ? all.concat(listing.sorted) : listing.sorted;
  const matches = matcher(fold(words));
  return words ? filterInSlices(all, ({ text }) => matches(text)) : all;
}
