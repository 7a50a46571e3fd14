import type { OpenBundle } from "@loadout/bundle";
import type { Types } from "../types.ts";
import { byRank, type Layer } from "./layer.ts";
import type { StemIndex } from "./stem-index.ts";

let made = 0;

/** The bundles and the types at one moment. It never changes, so a question always has the same answer. */
export class Stack {
  readonly id: number = made++;
  /** Winner first. */
  readonly layers: readonly Layer[];
  readonly types: Types;
  /** The highest loose pack. No entry at or above it can have its file replaced by path. */
  readonly topLoose: Layer | undefined;
  readonly #index: StemIndex;
  readonly #unindexed: readonly Layer[];
  readonly #sharedStems = new Map<string, readonly Layer[]>();
  #byBundle: Map<OpenBundle, Layer> | undefined;
  #hasMerges: boolean | undefined;
  #game: readonly Layer[] | undefined;

  constructor(layers: readonly Layer[], types: Types, index: StemIndex) {
    this.layers = layers.toSorted(byRank);
    this.types = types;
    this.topLoose = this.layers.find(({ catalog }) => catalog.loose);
    this.#index = index;
    this.#unindexed = this.layers.filter(({ bundle }) => index.unindexed.has(bundle));
  }

  get hasMerges(): boolean {
    this.#hasMerges ??= this.layers.some(({ catalog }) => catalog.hasMerges);
    return this.#hasMerges;
  }

  /** The layers that are no mods, winner first. */
  get game(): readonly Layer[] {
    this.#game ??= this.layers.filter(({ fallback }) => !fallback);
    return this.#game;
  }

  layerOf(bundle: OpenBundle): Layer | undefined {
    this.#byBundle ??= new Map(this.layers.map((layer) => [layer.bundle, layer]));
    return this.#byBundle.get(bundle);
  }

  /** The layers that may have a name or a path with this stem, winner first. */
  candidates(stem: string): readonly Layer[] {
    const bundles = this.#index.bundlesWith(stem);
    if (!bundles) return this.#unindexed;
    const known = bundles.length > 1 && this.#sharedStems.get(stem);
    if (known) return known;
    const layers = [...this.#unindexed];
    for (const bundle of bundles) {
      const layer = this.layerOf(bundle);
      if (layer) layers.push(layer);
    }
    layers.sort(byRank);
    // Hundreds of mods may share a stem, such as "readme".
    if (bundles.length > 1) this.#sharedStems.set(stem, layers);
    return layers;
  }
}
