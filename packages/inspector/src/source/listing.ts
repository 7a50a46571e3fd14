// The names in a stack. `manager.list` gives them in one piece, which in a large game takes many frames.
import { type BundleFile, type Entry, fold, insideOf, NO_PARAMS } from "@loadout/bundle";
import type { Manager, ResourceKey } from "@loadout/manager";
import { inSlices, sortInSlices } from "./slices.ts";

/** A resource, with all that a search can find it by. */
export interface Listed extends ResourceKey {
  readonly key: string;
  /** The size of the file that its highest entry names. */
  readonly fileSize?: number;
  /** Folded: its type and name, and the bundle and the paths of each of its layers. */
  text: string;
}

export const keyOf = ({ type, name }: ResourceKey): string => fold(`${type} ${name}`);

export class Listing {
  readonly byKey = new Map<string, Listed>();
  sorted: Listed[] = [];

  /** A file that no entry names, such as a sheet's picture, is listed by its path. With `byPath`, all are. */
  static async of(manager: Manager, byPath: boolean): Promise<Listing> {
    const listing = new Listing();
    const bundles = manager.bundles();
    for (const bundle of bundles) {
      const { catalog } = insideOf(bundle)!;
      await catalog.readAll();
      const named = new Set<BundleFile>();
      await inSlices(byPath ? [] : catalog.eachEntry(), (entry) => {
        const file = entry.file ?? catalog.files.get(entry.path)!;
        if (!catalog.loose) named.add(file);
        listing.#add(entry, bundle.name, file.stored.size);
      });
      // In a loose pack, every file has an entry.
      await inSlices(catalog.loose && !byPath ? [] : catalog.files.foldedPaths(), (folded) => {
        const file = catalog.files.get(folded, folded)!;
        if (named.has(file) || catalog.isMergeFile(folded)) return;
        const entry = { type: "file", name: file.path, path: file.path, params: NO_PARAMS };
        listing.#add(entry, bundle.name, file.stored.size);
      });
    }
    // A loose pack replaces files by path, and so is a layer of names that it does not know.
    await inSlices(bundles.length > 1 ? listing.byKey.values() : [], (listed) => {
      const layers = manager.which(listed.type, listed.name);
      if (layers.length > 1) listed.text += fold(` ${layers.join(" ")}`);
    });
    listing.sorted = await sortInSlices([...listing.byKey.values()], (a, b) => (a.key < b.key ? -1 : 1));
    return listing;
  }

  #add(entry: Entry, bundle: string, fileSize: number): void {
    const { type, name, path, params } = entry;
    const key = keyOf(entry);
    const text = fold([key, bundle, path, ...params].join(" "));
    const above = this.byKey.get(key);
    if (above) above.text += ` ${text}`;
    else this.byKey.set(key, { type, name, key, fileSize, text });
  }
}
