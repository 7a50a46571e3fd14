import { type BundleFile, fold } from "@loadout/bundle";
import { nearest, pace } from "@loadout/common";
import type { Layer } from "../stack/layer.ts";

/** A path or name that matches nothing below, and the close one that would. */
export interface NearMiss {
  readonly has: string;
  readonly meant: string;
}

/** Each suggestion searches everything below, so a report makes only so many comparisons. */
const MOST_COMPARISONS = 20_000_000;
const FEWEST_SEARCHES = 3;

/** Finds what a mod's author probably did not mean. It is shown the layers from the bottom up. */
export class Mistakes {
  /** What the layers so far have, by folded path or name. */
  readonly #paths = new Map<string, string>();
  readonly #names = new Map<string, Map<string, string>>();
  readonly #comparisonsPerLayer: number;

  constructor(layerCount: number) {
    this.#comparisonsPerLayer = MOST_COMPARISONS / layerCount;
  }

  async addBelow({ catalog }: Layer): Promise<void> {
    for (const { path, folded } of catalog.files.all()) this.#paths.set(folded, path);
    for (const { type, name } of catalog.entries()) {
      await pace();
      (this.#names.get(type) ?? this.#names.set(type, new Map()).get(type)!).set(fold(name), name);
    }
  }

  /** `covering` has the layer's files that do lie over something. */
  nearMisses({ catalog, otherRoots }: Layer, covering: ReadonlySet<BundleFile>): NearMiss[] {
    if (this.#paths.size === 0) return [];
    const idle = catalog.loose
      ? catalog.files
          .all()
          .filter((file) => !covering.has(file))
          .map(({ path }) => ({ has: path, below: this.#paths }))
      : catalog
          .entries()
          .filter(({ path }) => !covering.has(catalog.files.get(path)!))
          .map(({ type, name }) => ({
            has: name,
            below: this.#names.get(type) ?? new Map<string, string>(),
          }));
    // A pack that matches nothing was not unwrapped, so the folders around it may be no part of its paths.
    const wrappers = covering.size === 0 ? otherRoots.length : 0;
    const searches = Math.max(FEWEST_SEARCHES, this.#comparisonsPerLayer / this.#paths.size);
    return idle.slice(0, searches).flatMap(({ has, below }) => {
      if (below.has(fold(has))) return [];
      for (let depth = 0; depth <= wrappers; depth++) {
        const meant = nearest(has.split("/").slice(depth).join("/"), below.values());
        if (meant !== undefined) return [{ has, meant }];
      }
      return [];
    });
  }

  unlisted({ catalog }: Layer): string[] {
    if (catalog.loose || this.#paths.size === 0) return [];
    const named = new Set(catalog.entries().flatMap(({ path, params }) => [path, ...params].map(fold)));
    return catalog.files
      .all()
      .map(({ path }) => path)
      .filter((path) => this.#paths.has(fold(path)) && !named.has(fold(path)));
  }
}
