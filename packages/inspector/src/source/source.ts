import type { Bundle, BundlePath, Manager, ResourceKey, Stats } from "@loadout/manager";
import { type Account, accountOf } from "./account.ts";
import { type Findings, findingsOf } from "./findings.ts";
import { type Preview, previewOfFile, previewOfResource } from "./preview.ts";
import { prioritiesForMove } from "./reorder.ts";
import { type Found, type Loaded, type Query, Search } from "./search.ts";

/** A bundle in the stack. */
export type StackedBundle = Pick<Bundle, "name" | "priority" | "enabled" | "location" | "metadata">;

/** All that the panel asks of a manager. Every argument and answer can cross a `postMessage`. */
export interface InspectorSource {
  /** The statistics, and a text that differs for each stack, also after a restart. */
  pulse(): Promise<{ readonly stats: Stats; readonly stack: string }>;
  bundles(): Promise<StackedBundle[]>;
  /** A stretch of the resources that match a search. */
  find(query: Query): Promise<Found>;
  /** What `manager.explain` says. */
  explain(resource: ResourceKey): Promise<Account>;
  /** What a resource takes in memory, if it is there. */
  loaded(resource: ResourceKey): Promise<Loaded | undefined>;
  /** What `manager.problems` and `manager.conflicts` say. */
  findings(): Promise<Findings>;
  /** A resource as the game gets it. It does not enter the cache. */
  preview(resource: ResourceKey): Promise<Preview>;
  /** One file as it lies in its bundle, taken as this type. */
  previewFile(file: BundlePath, type: string): Promise<Preview>;
  setEnabled(bundle: string, enabled: boolean): Promise<void>;
  /** Moves a bundle to this place in the stack, where 0 is the top. */
  move(bundle: string, place: number): Promise<void>;
  /** Stops listening to the manager. */
  close(): Promise<void>;
}

/** Lets a panel look at a manager that lives elsewhere, such as in a worker: forward its methods there. */
export function inspectorSource(manager: Manager): InspectorSource {
  const search = new Search(manager);
  const startedAt = Date.now();
  let changes = 0;
  const onStack = (): void => {
    changes++;
    search.forget();
  };
  manager.on("stack", onStack);

  return {
    pulse: async () => ({ stats: manager.stats(), stack: `${startedAt} ${changes}` }),
    bundles: async () =>
      manager.bundles({ all: true }).map(({ name, priority, enabled, location, metadata }) => {
        return { name, priority, enabled, location, metadata };
      }),
    find: (query) => search.find(query),
    explain: async ({ type, name }) => accountOf(manager, await manager.explain(type, name)),
    loaded: (resource) => search.loaded(resource),
    findings: () => findingsOf(manager),
    preview: (resource) => previewOfResource(manager, resource),
    previewFile: (file, type) => previewOfFile(manager, file, type),
    setEnabled: (bundle, enabled) => manager.setEnabled(bundle, enabled),
    async move(bundle, place) {
      const steps = prioritiesForMove(manager.bundles({ all: true }), bundle, place);
      await Promise.all(steps.map(({ name, priority }) => manager.setPriority(name, priority)));
    },
    close: async () => void manager.off("stack", onStack),
  };
}
