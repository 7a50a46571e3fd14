import { LoadoutError, printWarning, quote } from "@loadout/common";
import type { Bundle, Manager } from "@loadout/manager";
import { fileNameOf, fold } from "../plugin/names.ts";
import type { PluginRecord } from "../plugin/record.ts";
import type { Schema } from "../schema/schema.ts";
import { winningFiles, withoutCycles } from "./files.ts";
import { LoadOrder, type Version } from "./load-order.ts";
import { type PluginOptions, type PluginResource, pluginLoader } from "./loader.ts";
import { sortByMasters } from "./masters.ts";

/** The load order of one state of the stack. */
interface Snapshot {
  readonly bundles: readonly Bundle[];
  readonly order: Promise<LoadOrder>;
}

/**
 * The records of every plugin in a manager's bundles. Each answer is for the stack as it is when you ask.
 *
 * @example
 * const records = new RecordView(manager);
 * const sword = await records.find("IronSword", WEAP);
 */
export class RecordView<Defined = object> {
  readonly #manager: Manager<{ plugin: PluginResource }>;
  #snapshot: Snapshot | undefined;
  #warned = new Set<string>();

  /** Defines the manager's `plugin` type with these options, so a manager needs only one view. */
  constructor(manager: Manager<Defined>, options: PluginOptions = {}) {
    this.#manager = (manager as unknown as Manager).define("plugin", pluginLoader(options));
    manager.on("stack", () => {
      this.#snapshot = undefined;
    });
  }

  /** The present load order, whose calls are synchronous. It stays as it is when the stack changes. */
  async loadOrder(): Promise<LoadOrder> {
    for (;;) {
      // Like `get`, this waits for the stack changes that were called before it.
      await this.#manager.preload([]);
      if (!this.#snapshot || !this.#isCurrent(this.#snapshot)) {
        const bundles = this.#manager.bundles();
        this.#snapshot = { bundles, order: this.#load(bundles) };
      }
      const snapshot = this.#snapshot;
      try {
        const order = await snapshot.order;
        if (this.#snapshot === snapshot && this.#isCurrent(snapshot)) return order;
      } catch (error) {
        if (this.#snapshot === snapshot) this.#snapshot = undefined;
        if (this.#isCurrent(snapshot)) throw error;
      }
    }
  }

  /** The winning version of a record, by key, editor ID or FormID. Nothing if that deletes it. */
  find(id: number | string): Promise<PluginRecord | undefined>;
  find<F>(id: number | string, schema: Schema<F>): Promise<PluginRecord<F> | undefined>;
  async find(id: number | string, schema?: Schema<unknown>): Promise<PluginRecord<unknown> | undefined> {
    return (await this.loadOrder()).find(id, schema!);
  }

  /** The winning version of every record, or of those of one schema or signature. */
  records(type?: string, options?: { deleted?: boolean }): Promise<PluginRecord[]>;
  records<F>(schema: Schema<F>, options?: { deleted?: boolean }): Promise<PluginRecord<F>[]>;
  async records(
    kind?: string | Schema<unknown>,
    options?: { deleted?: boolean },
  ): Promise<PluginRecord<unknown>[]> {
    return (await this.loadOrder()).records(kind as string, options);
  }

  /** Every version of a record, the winner last, with the fields that each changes. */
  async chain(id: number | string): Promise<Version[]> {
    return (await this.loadOrder()).chain(id);
  }

  /** The chain of every record that more than one plugin defines. */
  async conflicts(): Promise<Version[][]> {
    return (await this.loadOrder()).conflicts();
  }

  /** The `stack` event comes some time after a change commits, so the bundles are compared too. */
  #isCurrent({ bundles }: Snapshot): boolean {
    const now = this.#manager.bundles();
    return now.length === bundles.length && now.every((bundle, i) => bundle === bundles[i]);
  }

  async #load(bundles: readonly Bundle[]): Promise<LoadOrder> {
    const names = this.#manager.list("plugin").map(({ name }) => name);
    const loadEach = async (load: (name: string) => Promise<PluginResource[]>): Promise<PluginResource[]> =>
      (await Promise.all(names.map(load))).flat();
    let { files, warnings } = winningFiles(await loadEach((name) => this.#filesOf(name, bundles)), bundles);
    if (sortByMasters([...files.values()].map(({ data }) => data)).cycles.length > 0) {
      // A file that has to be left out may hide a good one, so now those below are needed too.
      ({ files, warnings } = withoutCycles(
        await loadEach((name) => this.#manager.getAll("plugin", name)),
        bundles,
      ));
    }
    const order = new LoadOrder([...files.values()].map(({ data }) => data));
    for (const { plugin, master } of order.missingMasters) {
      const problem = `${plugin} in ${files.get(fold(plugin))!.bundle} needs its master ${quote(master)}`;
      warnings.push(new LoadoutError("not-found", `${problem}. Register a bundle that has it.`));
    }
    this.#warn(warnings);
    return order;
  }

  /** The plugins behind one resource name. `Mod.esm` and `Mod.esp` share a name, and neither hides the other. */
  async #filesOf(name: string, bundles: readonly Bundle[]): Promise<PluginResource[]> {
    const manager = this.#manager;
    const paths = bundles.flatMap((bundle) => bundle.find("plugin", name)?.path ?? []);
    if (new Set(paths.map((path) => fold(fileNameOf(path)))).size > 1) return manager.getAll("plugin", name);
    // Unlike `get`, `getAll` leaves out a bad file of a `fallback` bundle that has nothing below it.
    return manager.get("plugin", name).then(
      (file) => [file],
      () => manager.getAll("plugin", name),
    );
  }

  /** Raises each warning once for as long as its cause lasts. */
  #warn(warnings: readonly LoadoutError[]): void {
    const known = this.#warned;
    this.#warned = new Set(warnings.map(({ message }) => message));
    for (const warning of warnings) {
      if (!known.has(warning.message) && !this.#manager.emit("warning", warning)) printWarning(warning);
    }
  }
}
