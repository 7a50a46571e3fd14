import type { Bundle, CachedResource, ConflictReport, Manager, ResourceKey, Stats } from "@loadout/manager";
import { toWav } from "@loadout/resource";
import { prioritiesForMove } from "./reorder.ts";
import { inSlices } from "./slices.ts";

/** One bundle's version of a resource. */
export interface Layer {
  readonly bundle: string;
  /** Missing when the resource's type is made from the entries of another, and it is not clear which. */
  readonly file?: { readonly path: string; readonly size: number };
}

/** A bundle in the stack. */
export type StackedBundle = Pick<Bundle, "name" | "priority" | "enabled" | "location" | "metadata">;

/** All that the panel asks of a manager. Every argument and answer can cross a `postMessage`. */
export interface InspectorSource {
  /** The statistics, and counters that rise when the stack or the cache changes. */
  pulse(): Promise<{ readonly stats: Stats; readonly stack: number; readonly cache: number }>;
  bundles(): Promise<StackedBundle[]>;
  list(): Promise<(ResourceKey & { readonly bundle: string })[]>;
  cached(): Promise<CachedResource[]>;
  conflicts(): Promise<ConflictReport>;
  /** The layers of each resource, winner first. */
  layers(resources: readonly ResourceKey[]): Promise<Layer[][]>;
  /** One layer's file, without touching the cache. A tracker song comes as a WAV file. */
  preview(resource: ResourceKey, bundle: string): Promise<Uint8Array<ArrayBuffer>>;
  setEnabled(bundle: string, enabled: boolean): Promise<void>;
  /** Moves a bundle to this place in the stack, where 0 is the top. */
  move(bundle: string, place: number): Promise<void>;
  /** Stops listening to the manager. */
  close(): Promise<void>;
}

/** The types whose entries an engine's textures and the like are made from. */
const ENTRY_TYPES = ["image", "sheet", "sound", "music", "json", "model", "bytes"];
const pathKey = (path: string): string => path.normalize().toLowerCase();

/** Lets a panel look at a manager that lives elsewhere, such as in a worker: forward its methods there. */
export function inspectorSource(manager: Manager): InspectorSource {
  let [stack, cache] = [0, 0];
  const sizes = new Map<Bundle, Map<string, number>>();
  const onCache = (): void => void cache++;
  const onStack = (): void => {
    stack++;
    sizes.clear();
  };
  manager.on("stack", onStack).on("load", onCache).on("evict", onCache);

  function sizeOf(bundle: Bundle, path: string): number | undefined {
    if (!sizes.has(bundle)) {
      const byPath = new Map<string, number>();
      for (const file of bundle.files()) byPath.set(pathKey(file.path), file.size);
      sizes.set(bundle, byPath);
    }
    return sizes.get(bundle)!.get(pathKey(path));
  }

  function pathIn(bundle: Bundle, { type, name }: ResourceKey): string | undefined {
    const own = bundle.find(type, name);
    if (own || ENTRY_TYPES.includes(type)) return own?.path;
    const paths = new Set(ENTRY_TYPES.flatMap((other) => bundle.find(other, name)?.path ?? []));
    return paths.size === 1 ? [...paths][0] : undefined;
  }

  function layersOf(resource: ResourceKey, bundles: ReadonlyMap<string, Bundle>): Layer[] {
    let path: string | undefined;
    // From the bottom up: a loose pack that overrides by path has the path of the entry below it.
    const layers = manager
      .which(resource.type, resource.name)
      .reverse()
      .map((name) => {
        const bundle = bundles.get(name)!;
        path = pathIn(bundle, resource) ?? path;
        const size = path === undefined ? undefined : sizeOf(bundle, path);
        return { bundle: name, file: size === undefined ? undefined : { path: path!, size } };
      });
    return layers.reverse();
  }

  const byName = (): Map<string, Bundle> => new Map(manager.bundles().map((bundle) => [bundle.name, bundle]));

  return {
    pulse: async () => ({ stats: manager.stats(), stack, cache }),
    bundles: async () =>
      manager.bundles({ all: true }).map(({ name, priority, enabled, location, metadata }) => {
        return { name, priority, enabled, location, metadata };
      }),
    // `manager.list` gives the same in one piece, which in a large game takes many frames.
    async list() {
      const found: (ResourceKey & { bundle: string })[] = [];
      const above = new Map<string, Bundle>();
      for (const owner of manager.bundles()) {
        await inSlices(owner.entries(), ({ type, name }) => {
          const layers = manager.which(type, name);
          const isHidden = layers.some((layer) => above.get(layer)?.find(type, name));
          if (layers[0] !== undefined && !isHidden) found.push({ type, name, bundle: layers[0] });
        });
        above.set(owner.name, owner);
      }
      return found;
    },
    cached: async () => manager.cached(),
    conflicts: () => manager.conflicts(),
    async layers(resources) {
      const bundles = byName();
      return resources.map((resource) => layersOf(resource, bundles));
    },
    async preview(resource, name) {
      const bundles = byName();
      const file = layersOf(resource, bundles).find(({ bundle }) => bundle === name)?.file;
      if (!file) throw new Error(`${name} has no file for ${resource.name}.`);
      if (resource.type !== "xmsong") return bundles.get(name)!.read(file.path);
      const songs = await manager.getAll("xmsong", resource.name);
      return toWav(await songs.find(({ bundle }) => bundle === name)!.decode(22050));
    },
    setEnabled: (bundle, enabled) => manager.setEnabled(bundle, enabled),
    async move(bundle, place) {
      const steps = prioritiesForMove(manager.bundles({ all: true }), bundle, place);
      await Promise.all(steps.map(({ name, priority }) => manager.setPriority(name, priority)));
    },
    close: async () => void manager.off("stack", onStack).off("load", onCache).off("evict", onCache),
  };
}
