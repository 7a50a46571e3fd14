import { concat, LoadoutError, viewOf } from "@loadout/common";
import { decodeTerminated } from "../container/encoding.ts";
import { Header } from "../container/scan.ts";
import { copySubrecords, type Subrecord, sameSubrecords } from "../container/subrecords.ts";
import type { Group } from "../schema/group.ts";
import type { AnyFields } from "../schema/schema.ts";
import type { Context } from "../schema/values.ts";
import { RecordFlag, recordBytes, type Source } from "./source.ts";

/**
 * A record that has been opened. Its fields and subrecords are plain objects that give no sign of
 * an edit, so changes are found by comparing them with what they were made from.
 */
export class Draft {
  flags: number;
  readonly #source: Source;
  readonly #node: number;
  #fields: AnyFields | undefined;
  #subrecords: Subrecord[] | undefined;
  /** With both views open: the subrecords on which they last agreed. */
  #agreed: readonly Subrecord[] | undefined;

  constructor(source: Source, node: number) {
    this.#source = source;
    this.#node = node;
    this.flags = source.tree.word(node, Header.flags);
  }

  /** The draft of a node, which the plugin keeps from now on. */
  static open(source: Source, node: number): Draft {
    const draft = Draft.peek(source, node);
    source.drafts.set(node, draft);
    return draft;
  }

  /** The draft of a node, only to be read. */
  static peek(source: Source, node: number): Draft {
    return source.drafts.get(node) ?? new Draft(source, node);
  }

  get fields(): AnyFields {
    if (!this.#fields) {
      const subrecords = this.current();
      this.#fields = this.decode(subrecords);
      if (this.#subrecords) this.#agreed = copySubrecords(subrecords);
    } else if (this.#agreed && !sameSubrecords(this.#subrecords!, this.#agreed)) {
      this.current();
    }
    return this.#fields;
  }

  get subrecords(): Subrecord[] {
    const current = this.current();
    this.#subrecords ??= copySubrecords(current);
    if (this.#fields) this.#agreed ??= current;
    return this.#subrecords;
  }

  get editorId(): string | undefined {
    const key = this.#fields && !this.#subrecords ? this.#layout.keyOf("EDID") : undefined;
    if (key) return this.#fields![key] as string | undefined;
    const opened = this.#fields ?? this.#subrecords;
    const found = (opened ? this.current() : this.#source.stored(this.#node, "EDID")).find(
      ({ type }) => type === "EDID",
    );
    return found && decodeTerminated(found.data, this.#context({}).encoding);
  }

  /** The fields of some subrecords, as a new object. */
  decode(subrecords: readonly Subrecord[]): AnyFields {
    const fields = {};
    return this.#layout.decode(subrecords, this.#context(fields), fields);
  }

  /** The subrecords with every edit so far. An edit to one view is carried over to the other. */
  current(): readonly Subrecord[] {
    const [fields, subrecords] = [this.#fields, this.#subrecords];
    if (!fields) return subrecords ?? this.#source.stored(this.#node);
    const base = this.#agreed ?? this.#source.stored(this.#node);
    const encoded = this.#layout.encode(fields, this.#context(fields), base);
    if (!subrecords) return encoded;
    const fieldsChanged = !sameSubrecords(encoded, base);
    if (sameSubrecords(subrecords, base)) {
      if (!fieldsChanged) return base;
      subrecords.length = 0;
      for (const subrecord of copySubrecords(encoded)) subrecords.push(subrecord);
    } else if (fieldsChanged) {
      const advice = "Ask the record for them again each time you change from one to the other.";
      throw new LoadoutError("conflict", `both its fields and its subrecords were edited. ${advice}`);
    } else {
      const fresh = this.decode(subrecords);
      for (const key of Object.keys(fields)) delete fields[key];
      Object.assign(fields, fresh);
    }
    this.#agreed = copySubrecords(subrecords);
    return this.#agreed;
  }

  /** The whole record, or nothing if it has not changed. */
  changedBytes(): Uint8Array | undefined {
    const { tree } = this.#source;
    const changedFlags = this.flags ^ tree.word(this.#node, Header.flags);
    const opened = this.#fields ?? this.#subrecords;
    const edited = opened && this.current();
    const header = tree.header(this.#node);
    if (
      (edited && !sameSubrecords(edited, this.#source.stored(this.#node))) ||
      changedFlags & RecordFlag.compressed
    ) {
      return recordBytes(header, this.flags, edited ?? this.current());
    }
    if (!changedFlags) return undefined;
    viewOf(header).setUint32(Header.flags, this.flags, true);
    return concat([header, tree.data(this.#node)]);
  }

  get #layout(): Group {
    const type = this.#source.type(this.#node);
    const schema = this.#source.schema(type);
    if (schema) return schema.layout;
    throw new LoadoutError(
      "unknown-type",
      `there is no schema for ${type}. Use its subrecords, or defineRecord.`,
    );
  }

  #context(fields: object): Context {
    return this.#source.context(this.#source.type(this.#node), this.#source.formVersion(this.#node), fields);
  }
}
