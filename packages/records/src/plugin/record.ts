import { LoadoutError } from "@loadout/common";
import { Header } from "../container/scan.ts";
import type { Subrecord } from "../container/subrecords.ts";
import { badValue } from "../problems.ts";
import type { AnyFields, Schema } from "../schema/schema.ts";
import { contentsOf, jsonSafe } from "./contents.ts";
import { Draft } from "./draft.ts";
import type { PluginGroup } from "./group.ts";
import { insideOf } from "./inside.ts";
import type { Plugin } from "./plugin.ts";
import { RecordFlag, type Source } from "./source.ts";

/** Where a record's bytes are. For this package only. */
export let placeOf: (record: PluginRecord<unknown>) => { source: Source; node: number };

/** One record of a plugin. Nothing of it is decoded until it is asked for. */
export class PluginRecord<F = AnyFields> {
  readonly #plugin: Plugin;
  readonly #source: Source;
  readonly #node: number;

  static {
    placeOf = (record) => ({ source: record.#source, node: record.#node });
  }

  /** Records come from a plugin: see its `find`, `records` and `add`. */
  constructor(plugin: Plugin, source: Source, node: number) {
    this.#plugin = plugin;
    this.#source = source;
    this.#node = node;
  }

  /** The plugin that holds this version of the record. */
  get plugin(): Plugin {
    return this.#plugin;
  }

  /** The group that holds it. The header has none. */
  get group(): PluginGroup | undefined {
    return insideOf(this.#plugin).handles.parent(this.#node);
  }

  /** Its signature, such as `WEAP`. */
  get type(): string {
    return this.#source.type(this.#node);
  }

  /** Its FormID as stored: the top byte counts in its plugin's masters. */
  get formId(): number {
    return this.#source.tree.word(this.#node, Header.formId);
  }

  /** Its identity in any plugin and load order, such as `Skyrim.esm:012EB7`. */
  get key(): string {
    return this.#plugin.keyOf(this.formId);
  }

  /** Where it starts in the file that was read. A record that was added has no offset. */
  get offset(): number | undefined {
    return this.#source.tree.offset(this.#node);
  }

  /** 43 in Skyrim, 44 in SE, 0 in Oblivion. */
  get formVersion(): number {
    return this.#source.formVersion(this.#node);
  }

  /** See `RecordFlag`. Changing `compressed` changes how the record is written. */
  get flags(): number {
    return this.#source.drafts.get(this.#node)?.flags ?? this.#source.tree.word(this.#node, Header.flags);
  }

  set flags(flags: number) {
    if (flags >>> 0 !== flags && (flags | 0) !== flags) throw badValue(`flags have 32 bits, unlike ${flags}`);
    Draft.open(this.#source, this.#node).flags = flags >>> 0;
  }

  /** Whether this version takes the record out of the game. */
  get isDeleted(): boolean {
    return (this.flags & RecordFlag.deleted) !== 0;
  }

  /** The text of its `EDID` subrecord. */
  get editorId(): string | undefined {
    return this.#source.at(this.#node, () => Draft.peek(this.#source, this.#node).editorId);
  }

  /** The schema of its type, if the plugin has one. */
  get schema(): Schema<F> | undefined {
    return this.#source.schema(this.type) as Schema<F> | undefined;
  }

  /** Its decoded fields. Edit them in place. It throws for a type that has no schema. */
  get fields(): F {
    return this.#source.at(this.#node, () => Draft.open(this.#source, this.#node).fields as F);
  }

  /** Its subrecords, inflated and in order, whether or not it has a schema. Edit them in place. */
  get subrecords(): Subrecord[] {
    return this.#source.at(this.#node, () => Draft.open(this.#source, this.#node).subrecords);
  }

  /** This record, with the fields of a schema. It throws if the record is of another type. */
  as<G>(schema: Schema<G>): PluginRecord<G> {
    if (schema.type !== this.type) {
      throw new LoadoutError(
        "bad-argument",
        `${this.editorId ?? this.key} is a ${this.type}, not a ${schema.type}`,
      );
    }
    this.#source.use(schema);
    return this as PluginRecord<unknown> as PluginRecord<G>;
  }

  /** For people to read: references as keys, bytes as hex, and only the subrecords that no field covers. */
  toJSON(): Record<string, unknown> {
    const { key, type, editorId, flags } = this;
    const keyOf = (formId: number): string | null => (formId === 0 ? null : this.#plugin.keyOf(formId));
    const contents = contentsOf(this.#source, this.#node, keyOf as never);
    return { key, type, editorId, plugin: this.#plugin.name, flags, ...(jsonSafe(contents) as object) };
  }
}
