import { fold, type OpenBundle } from "@loadout/bundle";
import { Types } from "../types.ts";
import type { Change } from "./change.ts";
import { byRank, type Layer } from "./layer.ts";
import { chooseRoot, evidenceFirst, isEvidenceFor, isWrapped } from "./roots.ts";
import { Stack } from "./stack.ts";
import { StemIndex } from "./stem-index.ts";

const isWrappedMod = (layer: Layer): boolean => layer.fallback && isWrapped(layer);

/** The registered bundles by name, switched-off ones too. It makes each next stack from them. */
export class LayerTable {
  readonly index = new StemIndex();
  stack = new Stack([], Types.builtIn, this.index);
  readonly #layers = new Map<string, Layer>();

  get(name: string): Layer | undefined {
    return this.#layers.get(fold(name));
  }

  /** Winner first. */
  all(): Layer[] {
    return [...this.#layers.values()].sort(byRank);
  }

  /** Puts layers in, in place of those with their names, and takes bundles out. */
  change(added: readonly Layer[], removed: readonly OpenBundle[], types: Types = this.stack.types): Change {
    const gone = removed.map(({ name }) => this.get(name)!);
    for (const { name } of removed) this.#layers.delete(fold(name));
    // A bundle that only moves or is switched keeps its root, and tells nothing new of any other's.
    const arrived = added.filter(({ bundle, catalog }) => this.get(bundle.name)?.catalog !== catalog);
    for (const layer of types === this.stack.types ? added : [...this.#layers.values(), ...added]) {
      const catalog = layer.catalog.typedBy(types.extensions);
      this.#set(catalog === layer.catalog ? layer : { ...layer, catalog });
    }
    // A wrapped mod is evidence for no other, so only the root that is chosen for it needs to be indexed.
    for (const layer of arrived) if (!isWrappedMod(layer)) this.index.add(layer.bundle, layer.catalog);
    this.#chooseRoots(new Set(arrived.map(({ bundle }) => bundle)), gone, types);
    const { before, after } = this.#nextStack(types);
    const [old, current] = [new Set(before.layers), new Set(after.layers)];
    const layers = [
      ...before.layers.filter((it) => !current.has(it)),
      ...after.layers.filter((it) => !old.has(it)),
    ];
    return { before, after, layers, paths: [] };
  }

  /** Notes that files of a watched folder have new content. It costs the same in a bundle of any size. */
  rewrite(layer: Layer, paths: readonly string[]): Change {
    const revisions = new Map(layer.revisions);
    for (const path of paths) revisions.set(path, (revisions.get(path) ?? 0) + 1);
    this.#set({ ...layer, revisions });
    return { ...this.#nextStack(this.stack.types), layers: [], paths };
  }

  #set(layer: Layer): void {
    const { bundle, priority, firstPriority, order, enabled, fallback, catalog } = layer;
    // V8 gives the result of a spread a new shape, and each new shape discards the compiled code of the load path.
    const uniform = {
      bundle,
      priority,
      firstPriority,
      order,
      enabled,
      fallback,
      catalog,
      otherRoots: layer.otherRoots,
      pathRoots: layer.pathRoots,
      revisions: layer.revisions,
    };
    this.#layers.set(fold(bundle.name), uniform);
    Object.assign(bundle, { priority, enabled, catalog });
  }

  /** Chooses again for each wrapped pack that is new, or for which the evidence has changed. */
  #chooseRoots(arrived: ReadonlySet<OpenBundle>, gone: readonly Layer[], types: Types): void {
    const changed = [...gone, ...Array.from(arrived, ({ name }) => this.get(name)!)];
    const mayDiffer = (layer: Layer): boolean =>
      arrived.has(layer.bundle) ||
      types !== this.stack.types ||
      changed.some((it) => isEvidenceFor(it, layer));
    const wrapped = [...this.#layers.values()].filter((it) => isWrapped(it) && mayDiffer(it));
    let all: Stack | undefined;
    for (const layer of wrapped.sort(evidenceFirst)) {
      all ??= new Stack([...this.#layers.values()], types, this.index);
      const root = chooseRoot(layer, all);
      const isSame =
        root.catalog.files === layer.catalog.files &&
        root.otherRoots.length === layer.otherRoots.length &&
        !root.pathRoots === !layer.pathRoots;
      if (arrived.has(layer.bundle) || !isSame)
        for (const catalog of root.pathRoots ?? [root.catalog]) this.index.add(layer.bundle, catalog);
      if (isSame) continue;
      this.#set({ ...layer, pathRoots: undefined, ...root });
      // A wrapped mod is evidence for no other.
      if (!layer.fallback) all = undefined;
    }
  }

  #nextStack(types: Types): Pick<Change, "before" | "after"> {
    const before = this.stack;
    const layers = [...this.#layers.values()].filter(({ enabled }) => enabled);
    this.stack = new Stack(layers, types, this.index);
    return { before, after: this.stack };
  }
}
