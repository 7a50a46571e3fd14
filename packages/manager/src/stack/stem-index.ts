import type { Catalog, OpenBundle } from "@loadout/bundle";

const MOST_UNINDEXED = 4;
const MANY_FILES = 1000;

/**
 * Tells which bundles may have a name or path, so that a look-up need not ask hundreds of mods. The key
 * is the stem: the folded path up to its first dot. The index may name too many bundles, and never too
 * few, so all stacks of a manager share it.
 */
export class StemIndex {
  /** The first bundle and a few large ones. Asking them every time costs less than listing their files. */
  readonly unindexed = new Set<OpenBundle>();
  readonly #bundlesByStem = new Map<string, OpenBundle[]>();
  readonly #stemsByBundle = new Map<OpenBundle, string[]>();

  bundlesWith(stem: string): readonly OpenBundle[] | undefined {
    return this.#bundlesByStem.size === 0 ? undefined : this.#bundlesByStem.get(stem);
  }

  add(bundle: OpenBundle, catalog: Catalog): void {
    const { unindexed } = this;
    const stems = this.#stemsByBundle.get(bundle) ?? [];
    const isLarge = bundle.fileCount >= MANY_FILES && unindexed.size < MOST_UNINDEXED;
    if (stems.length === 0 && (unindexed.size === 0 || isLarge)) unindexed.add(bundle);
    if (unindexed.has(bundle)) return;
    this.#stemsByBundle.set(bundle, stems);
    // Within one call, a stem that comes again has this bundle last. After an earlier call it may be anywhere.
    const earlier = stems.length > 0 ? new Set(stems) : undefined;
    catalog.forEachStem((stem) => {
      const bundles = this.#bundlesByStem.get(stem);
      if (bundles?.at(-1) === bundle || earlier?.has(stem)) return;
      stems.push(stem);
      if (!bundles?.push(bundle)) this.#bundlesByStem.set(stem, [bundle]);
    });
  }

  /** Call it only when no stack that has the bundle is in use. */
  remove(bundle: OpenBundle): void {
    for (const stem of this.#stemsByBundle.get(bundle) ?? []) {
      const bundles = this.#bundlesByStem.get(stem)!;
      if (bundles.length === 1) this.#bundlesByStem.delete(stem);
      else bundles.splice(bundles.indexOf(bundle), 1);
    }
    this.#stemsByBundle.delete(bundle);
    this.unindexed.delete(bundle);
  }
}
