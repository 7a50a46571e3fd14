import { LoadoutError } from "@loadout/common";
import { insideOf } from "../plugin/inside.ts";
import { fold, formIdFrom, objectIdOf, parseId } from "../plugin/names.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { PluginRecord } from "../plugin/record.ts";
import type { Schema } from "../schema/schema.ts";
import { changesAlong } from "./changes.ts";
import { sortByMasters } from "./masters.ts";

/** One version of a record. */
export interface Version {
  readonly record: PluginRecord;
  /** What differs from the version before: paths of fields, signatures that have no schema, and `(flags)`. */
  readonly changed: readonly string[];
}

/** A master that a plugin names and the load order lacks. */
export interface MissingMaster {
  readonly plugin: string;
  readonly master: string;
}

/**
 * Several plugins as one set of records, in which the last version of each record wins whole.
 * It adds no index of its own, so making one costs nothing for each record.
 */
export class LoadOrder {
  /** The plugins in the order in which they load. */
  readonly plugins: readonly Plugin[];
  /** The records of a plugin that lacks a master still count, but what they refer to may not be there. */
  readonly missingMasters: readonly MissingMaster[];
  /** The number of each file. A missing master has one too, so that the others keep theirs. */
  readonly #numbers = new Map<string, number>();
  /** For each file's number: the plugins that can hold its records, and the top byte that they use. */
  readonly #holders: { plugin: Plugin; index: number }[][] = [];
  /** For each plugin: the file's number for each top byte. */
  readonly #owners = new Map<Plugin, number[]>();

  /** Takes the plugins lowest first, and moves any that comes before one of its masters to just after it. */
  constructor(plugins: readonly Plugin[]) {
    const { ordered, cycles } = sortByMasters(plugins);
    if (cycles[0]) throw new LoadoutError("cycle", cycles[0].problem);
    this.plugins = ordered;
    const present = new Set(plugins.map(({ name }) => fold(name)));
    this.missingMasters = this.plugins.flatMap(({ name, masters }) =>
      masters.filter((master) => !present.has(fold(master))).map((master) => ({ plugin: name, master })),
    );
    for (const plugin of this.plugins) {
      const owners = [...plugin.masters, plugin.name].map(fold).map((name, index) => {
        if (!this.#numbers.has(name)) this.#numbers.set(name, this.#holders.push([]) - 1);
        const number = this.#numbers.get(name)!;
        this.#holders[number]!.push({ plugin, index });
        return number;
      });
      this.#owners.set(plugin, owners);
    }
  }

  /** The winning version of a record, by key, editor ID or this order's FormID. Nothing if that deletes it. */
  find(id: number | string): PluginRecord | undefined;
  find<F>(id: number | string, schema: Schema<F>): PluginRecord<F> | undefined;
  find(id: number | string, schema?: Schema<unknown>): PluginRecord<unknown> | undefined {
    const winner = this.#lookUp(id).at(-1);
    if (winner?.isDeleted) return undefined;
    return schema ? winner?.as(schema) : winner;
  }

  /** The winning version of every record, or of those of one schema or signature, in order of first appearance. */
  records(type?: string, options?: { deleted?: boolean }): PluginRecord[];
  records<F>(schema: Schema<F>, options?: { deleted?: boolean }): PluginRecord<F>[];
  records(kind?: string | Schema<unknown>, { deleted = false } = {}): PluginRecord<unknown>[] {
    const type = typeof kind === "object" ? kind.type : kind;
    const winners: PluginRecord<unknown>[] = [];
    for (const plugin of this.plugins) {
      for (const record of plugin.records(type)) {
        const versions = this.#versions(this.formIdOf(record));
        const winner = versions.at(-1)!;
        if (winner.type !== (type ?? winner.type) || (winner.isDeleted && !deleted)) continue;
        const first = type === undefined ? versions[0] : versions.find((version) => version.type === type);
        if (first === record) winners.push(typeof kind === "object" ? winner.as(kind) : winner);
      }
    }
    return winners;
  }

  /** Every version of a record, the winner last. It is empty for an unknown ID. */
  chain(id: number | string): Version[] {
    return this.#compare(this.#lookUp(id));
  }

  /** The chain of every record that more than one plugin defines. */
  conflicts(): Version[][] {
    const chains: Version[][] = [];
    for (const plugin of this.plugins.filter(({ masters }) => masters.length > 0)) {
      for (const record of plugin.records()) {
        const versions = this.#versions(this.formIdOf(record));
        if (versions[1] === record) chains.push(this.#compare(versions));
      }
    }
    return chains;
  }

  /**
   * The FormID, in this order, of a record or of a reference that one of its fields holds.
   * Its top byte is the place of the owning file, so it changes when the order does. Keys do not.
   */
  formIdOf(record: PluginRecord<unknown>, reference: number = record.formId): number {
    const owners = this.#owners.get(record.plugin);
    if (!owners) throw new LoadoutError("bad-argument", `${record.plugin.name} is not in this load order`);
    return reference && formIdFrom(owners[reference >>> 24] ?? owners.at(-1)!, objectIdOf(reference));
  }

  #compare(versions: readonly PluginRecord[]): Version[] {
    // A schema that was taken up by one plugin serves them all.
    const schema = versions.find((record) => record.schema)?.schema;
    for (const record of versions) if (schema?.type === record.type && !record.schema) record.as(schema);
    const changes = changesAlong(versions, (record) => (id) => this.formIdOf(record, id));
    return versions.map((record, i) => ({ record, changed: changes[i]! }));
  }

  #lookUp(id: number | string): PluginRecord[] {
    const { key, formId, editorId } = parseId(id);
    if (key) return this.#versions(formIdFrom(this.#numbers.get(key.owner) ?? -1, key.objectId));
    const versions = formId === undefined ? [] : this.#versions(formId);
    if (versions.length > 0 || editorId === undefined) return versions;
    // The indexes of all plugins come before the slower search of any.
    for (const search of ["byEditorId", "byNewEditorId"] as const) {
      for (const { finder, handles } of this.plugins.map(insideOf).reverse()) {
        const node = finder[search](editorId);
        if (node !== undefined) return this.#versions(this.formIdOf(handles.record(node)));
      }
    }
    return [];
  }

  #versions(formId: number): PluginRecord[] {
    const versions: PluginRecord[] = [];
    for (const { plugin, index } of this.#holders[Math.floor(formId / 2 ** 24)] ?? []) {
      const record = plugin.find(formIdFrom(index, formId % 2 ** 24));
      if (record) versions.push(record);
    }
    return versions;
  }
}
