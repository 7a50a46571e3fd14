import { type Catalog, type Entry, fold, type OpenBundle, stemOf } from "@loadout/bundle";
import { byRank, type Layer, type Placement } from "./layer.ts";

const NONE: readonly Layer[] = [];

/** What a change did to a stack. */
export interface StackChange {
  readonly before: Stack;
  readonly after: Stack;
  /** The layers that went or came. */
  readonly layers: readonly Layer[];
  /** The stems whose answers may differ. When `before` was empty, all may, and none is listed. */
  readonly stems: Iterable<string>;
}

/**
 * The registered bundles at one moment. All stacks of a manager share one index, and an outdated
 * stack keeps only what the next one changed, so a change costs by the size of its bundle.
 */
export class Stack {
  /** The loads and callers that were asked of it and have not ended. Its bundles stay open for them. */
  users = 0;
  onUnused: (() => void) | undefined;
  readonly #layers: Layer[] = [];
  readonly #index: Map<string, readonly Layer[]>;
  readonly #outdated = new Map<string, readonly Layer[]>();
  #next: Stack | undefined;

  constructor(index = new Map<string, readonly Layer[]>()) {
    this.#index = index;
  }

  /** Winner first. */
  get layers(): readonly Layer[] {
    return this.#layers;
  }

  /** The layers that may have a name or a path with this stem, winner first. */
  holders(stem: string): readonly Layer[] {
    for (let stack: Stack = this; stack.#next; stack = stack.#next) {
      // An empty stack notes nothing, which keeps a game's first registration quick.
      const holders = stack.#layers.length === 0 ? NONE : stack.#outdated.get(stem);
      if (holders) return holders;
    }
    return this.#index.get(stem) ?? NONE;
  }

  leave(): void {
    if (--this.users === 0) this.onUnused?.();
  }

  layerOf(bundle: OpenBundle): Layer | undefined {
    return this.#layers.find((layer) => layer.bundle === bundle);
  }

  /** Makes the next stack. Only the latest can be changed. */
  change(removed: readonly OpenBundle[], added: readonly Placement[]): StackChange {
    const after = new Stack(this.#index);
    this.#next = after;
    const changed: Layer[] = [];
    // A wrapped pack is read by what lies below it, so it is looked at again when that changes.
    const unsettled = new Set<Placement>([...added, ...this.#layers.slice(-1)]);
    const update = (layer: Layer, present: boolean): void => {
      changed.push(layer);
      this.#reindex(layer, present, unsettled);
    };
    const gone = new Set(removed);
    for (const layer of this.#layers) if (gone.has(layer.bundle)) update(layer, false);

    const kept = this.#layers.filter((layer) => !gone.has(layer.bundle));
    for (const placement of [...kept, ...added].sort(byRank).reverse()) {
      const old = "catalog" in placement ? (placement as Layer) : undefined;
      let layer = unsettled.has(placement) ? this.#settle(placement, after.#layers.length === 0) : old!;
      if (old?.catalog === layer.catalog && old.readings.length >= layer.readings.length) layer = old;
      else {
        if (old) update(old, false);
        update(layer, true);
      }
      after.#layers.push(layer);
    }
    after.#layers.reverse();
    return { before: this, after, layers: changed, stems: this.#outdated.keys() };
  }

  #reindex(layer: Layer, present: boolean, unsettled: Set<Placement>): void {
    const alone = [layer];
    const remember = this.#layers.length > 0;
    const visit = (stem: string): void => {
      const holders = this.#index.get(stem) ?? NONE;
      if (holders.includes(layer) === present) return;
      if (remember && !this.#outdated.has(stem)) this.#outdated.set(stem, holders);
      for (const other of holders) if (other.readings.length > 1) unsettled.add(other);
      if (present) this.#index.set(stem, holders === NONE ? alone : [layer, ...holders].sort(byRank));
      else if (holders.length === 1) this.#index.delete(stem);
      else
        this.#index.set(
          stem,
          holders.filter((other) => other !== layer),
        );
    };
    for (const catalog of layer.readings) catalog.forEachStem(visit);
  }

  /** Chooses the least unwrapped reading that overrides something, or else the pack as it is. */
  #settle(placement: Placement, lowest: boolean): Layer {
    const { bundle, priority, order, fallback } = placement;
    const readings = lowest ? [bundle.contents.catalog] : [...bundle.contents.readings()];
    const catalog =
      (readings.length > 1 &&
        readings.find((it, depth) => this.#overrides(it, placement, readings[depth - 1]))) ||
      readings[0]!;
    return { bundle, priority, order, fallback, catalog, readings };
  }

  #overrides(catalog: Catalog, placement: Placement, wrapped: Catalog | undefined): boolean {
    // A name is weaker evidence than a path: it does not unwrap a folder that the bundle below really has.
    const folder = wrapped?.files.loneFolder();
    const hasFolder = new Set<Layer>();
    for (const path of catalog.files.foldedPaths()) {
      for (const below of this.#index.get(stemOf(path)) ?? NONE) {
        if (byRank(placement, below) >= 0) continue;
        if (below.catalog.files.has(path)) return true;
        const sameName = ({ type, name }: Entry): unknown => below.catalog.find(type, name, fold(name));
        if (hasFolder.has(below) || !catalog.entriesAt(path).some(sameName)) continue;
        if (!folder || ![...below.catalog.files.foldedPaths()].some((it) => it.startsWith(folder)))
          return true;
        hasFolder.add(below);
      }
    }
    return false;
  }
}
