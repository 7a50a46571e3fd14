import { LoadoutError, viewOf } from "@loadout/common";
import { signatureCode } from "../container/bytes.ts";
import { FILE, GRUP, Header, MAX_DEPTH } from "../container/scan.ts";
import type { Subrecord } from "../container/subrecords.ts";
import type { HeaderFields } from "../games/header.ts";
import { damaged, hex, locate } from "../problems.ts";
import type { Schema } from "../schema/schema.ts";
import { Finder } from "./finder.ts";
import { Handles, type PluginGroup } from "./group.ts";
import { provideInsides } from "./inside.ts";
import { fold, formIdFrom, keyFrom, objectIdOf, parseId } from "./names.ts";
import { type PluginRecord, placeOf } from "./record.ts";
import { type Game, HeaderFlag, type ReadOptions, recordBytes, Source } from "./source.ts";
import { translateId, translateRecord } from "./translate.ts";

/** Options of `add`. */
export interface AddOptions {
  /** As this plugin stores it. The default is the next free one of its own. */
  formId?: number;
  flags?: number;
  /** The default is the top-level group of the record's type, which is made if need be. */
  group?: PluginGroup;
}

/** The most masters that leave a FormID's top byte a value for the plugin itself. */
export const MAX_MASTERS = 255;
/** The engines keep lower object IDs for themselves. */
export const FIRST_OBJECT_ID = 0x800;
/** A light plugin has 12 bits for the object IDs of its own records. */
const LAST_LIGHT_OBJECT_ID = 0xfff;
/** Starfield moved the light flag, and uses the old bit for a plugin that only updates its masters' records. */
const STARFIELD = { fileVersion: Math.fround(0.96), light: 0x100, update: 0x200 };
/** The groups that hold the children of a world, a cell and a topic. */
const CHILD_GROUPS = [1, 6, 7];

/** A new header for a record or group. `third` and `fourth` are its third and fourth u32. */
export function newHeader(
  game: Plugin["game"],
  signature: number,
  third: number,
  fourth: number,
  formVersion = 0,
): Uint8Array {
  const header = new Uint8Array(game === "oblivion" ? 20 : 24);
  const words = [signature, header.length, third, fourth, 0, formVersion].slice(0, header.length / 4);
  for (const [i, word] of words.entries()) viewOf(header).setUint32(i * 4, word, true);
  return header;
}

/** Refuses a record that a light plugin cannot own. The game would cut its ID, and take it for another. */
export function checkFitsLight(plugin: Plugin, formId: number): void {
  if (objectIdOf(formId) <= LAST_LIGHT_OBJECT_ID || !plugin.isLight || formId >>> 24 < plugin.masters.length)
    return;
  throw new LoadoutError(
    "limit",
    `${plugin.name} is a light plugin, whose own object IDs end at ${hex(LAST_LIGHT_OBJECT_ID, 3)}, so it cannot have the record ${hex(formId)}`,
  );
}

/** An `.esp`, `.esm` or `.esl` file. Get one from `readPlugin` or `createPlugin`. */
export class Plugin {
  /** Its file name. */
  readonly name: string;
  /** `unknown` is another game with the same container, such as Fallout or Starfield. */
  readonly game: Game | "unknown";
  /** The TES4 record. */
  readonly header: PluginRecord<HeaderFields>;
  /** The bytes that it keeps from the start: the file, its index and its string tables. */
  readonly size: number;
  readonly #source: Source;
  readonly #finder: Finder;
  readonly #handles: Handles;
  readonly #fields: HeaderFields;

  static {
    provideInsides((plugin) => ({ handles: plugin.#handles, finder: plugin.#finder }));
  }

  constructor(bytes: Uint8Array, options: ReadOptions) {
    const source = new Source(bytes, options);
    this.name = source.name;
    this.game = source.game;
    this.#source = source;
    this.#handles = new Handles(this, source);
    this.header = this.#handles.record(0) as PluginRecord<unknown> as PluginRecord<HeaderFields>;
    this.#fields = this.header.fields;
    const { data, masters } = this.#fields;
    if (masters.length > MAX_MASTERS) {
      throw damaged(
        `${this.name}: the header at offset 0 has ${masters.length} masters; ${MAX_MASTERS} is the most`,
      );
    }
    // A file that is cut between two top-level groups is otherwise well formed.
    if (source.tree.count < data.count && options.checkCount !== false) {
      const found = `it ends at offset ${bytes.length}, after ${source.tree.count} of its ${data.count} records and groups`;
      throw damaged(
        `${this.name} is cut short: ${found}. If only the count is wrong, pass checkCount: false.`,
      );
    }
    this.#finder = new Finder(source, masters.length);
    const tables = source.strings ? Object.values(options.strings ?? {}) : [];
    const { offsets, parents } = source.tree.stored;
    this.size = [bytes, offsets, parents, ...tables].reduce(
      (sum, part) => sum + (part?.byteLength ?? 0),
      this.#finder.size,
    );
  }

  /** The files that it depends on, in the order in which its FormIDs count them. */
  get masters(): readonly string[] {
    return this.#fields.masters.map(({ name }) => name);
  }

  /** Whether the header has the master flag. The extension need not agree. */
  get isMaster(): boolean {
    return (this.header.flags & HeaderFlag.master) !== 0;
  }

  /** Whether its game loads it as a light plugin: for its header's flag, or for a name that ends in `.esl`. */
  get isLight(): boolean {
    if (this.game === "oblivion") return false;
    const has = (flag: number): boolean => (this.header.flags & flag) !== 0;
    const isEsl = /\.esl$/i.test(this.name);
    const isStarfield = this.game === "unknown" && this.#fields.data.version === STARFIELD.fileVersion;
    return isStarfield
      ? has(STARFIELD.light) || (isEsl && !has(STARFIELD.update))
      : isEsl || has(HeaderFlag.light);
  }

  /** Whether its text is in string tables. */
  get isLocalized(): boolean {
    return this.#source.localized;
  }

  /** Its records in file order, without the header: all, or those of one schema or signature. */
  records(type?: string): PluginRecord[];
  records<F>(schema: Schema<F>): PluginRecord<F>[];
  records(kind?: string | Schema<unknown>): PluginRecord<unknown>[] {
    if (typeof kind === "object") this.#source.use(kind);
    const wanted =
      kind === undefined ? undefined : signatureCode(typeof kind === "string" ? kind : kind.type);
    const { tree } = this.#source;
    const records: PluginRecord[] = [];
    tree.walk(FILE, (node) => {
      const signature = tree.word(node, Header.signature);
      if (signature !== GRUP && signature === (wanted ?? signature)) records.push(this.#handles.record(node));
    });
    return records;
  }

  /** Its top-level groups. */
  groups(): PluginGroup[] {
    return this.#source.tree.children(FILE).map((node) => this.#handles.group(node));
  }

  /** A record by its FormID as stored, its key, or its editor ID in any case. */
  find(id: number | string): PluginRecord | undefined;
  find<F>(id: number | string, schema: Schema<F>): PluginRecord<F> | undefined;
  find(id: number | string, schema?: Schema<unknown>): PluginRecord<unknown> | undefined {
    const { key, editorId, formId = key && this.formIdOf(id as string) } = parseId(id);
    let node = formId === undefined ? undefined : this.#finder.byFormId(formId);
    if (editorId !== undefined && !key)
      node ??= this.#finder.byEditorId(editorId) ?? this.#finder.byNewEditorId(editorId);
    const record = node === undefined ? undefined : this.#handles.record(node);
    return schema ? record?.as(schema) : record;
  }

  /** The name of the file that one of this plugin's FormIDs belongs to. */
  ownerOf(formId: number): string {
    return this.#fields.masters[formId >>> 24]?.name ?? this.name;
  }

  /** One of this plugin's FormIDs as a key, such as `Skyrim.esm:012EB7`, that means the same everywhere. */
  keyOf(formId: number): string {
    return keyFrom(this.ownerOf(formId), formId);
  }

  /** A key as this plugin would store it, if its file is this one or a master. */
  formIdOf(key: string): number | undefined {
    const parsed = parseId(key).key;
    const index = [...this.masters, this.name].findIndex((name) => fold(name) === parsed?.owner);
    return index < 0 ? undefined : formIdFrom(index, parsed!.objectId);
  }

  /** Adds a record from its fields or, by signature, from its subrecords. */
  add<F>(schema: Schema<F>, fields: Partial<NoInfer<F>>, options?: AddOptions): PluginRecord<F>;
  add(type: string, subrecords: readonly Subrecord[], options?: AddOptions): PluginRecord;
  add(kind: Schema<unknown> | string, content: object, options: AddOptions = {}): PluginRecord<unknown> {
    const formVersion = this.#source.newFormVersion;
    if (typeof kind === "string") return this.#add(kind, content as Subrecord[], formVersion, options);
    this.#source.use(kind);
    let subrecords: Subrecord[];
    try {
      subrecords = kind.layout.encode(
        content as never,
        this.#source.context(kind.type, formVersion, content),
      );
    } catch (error) {
      throw locate(error, `${this.name}, new ${kind.type}`);
    }
    return this.#add(kind.type, subrecords, formVersion, options);
  }

  /** Copies a master's record here, to be edited. One from inside a world, cell or topic needs a `group`. */
  override<F>(record: PluginRecord<F>, options: Pick<AddOptions, "group"> = {}): PluginRecord<F> {
    if (!options.group && record.group?.groupType !== 0) {
      const advice = "Make its groups with addGroup, and pass the innermost as group.";
      throw new LoadoutError("bad-argument", `${record.key} is not in a top-level group. ${advice}`);
    }
    const formId = translateId(record.formId, record.plugin, this);
    const { subrecords, formVersion } = translateRecord(record, this, this.#source);
    const copy = this.#add(record.type, subrecords, formVersion, { ...options, formId, flags: record.flags });
    return copy as PluginRecord<unknown> as PluginRecord<F>;
  }

  /** Adds an empty group at the end of another, or of the file. */
  addGroup(groupType: number, label: string | number, parent?: PluginGroup): PluginGroup {
    let depth = 1;
    for (let outer = parent; outer; outer = outer.parent) depth++;
    if (depth > MAX_DEPTH) throw new LoadoutError("limit", `groups cannot nest more than ${MAX_DEPTH} deep`);
    const header = newHeader(
      this.game,
      GRUP,
      typeof label === "string" ? signatureCode(label) : label,
      groupType,
    );
    const node = this.#counting(() => this.#source.tree.add(parent ? this.#nodeOf(parent) : FILE, header));
    return this.#handles.group(node);
  }

  /** Takes a record out of this file, with its group of children. To hide a master's record, flag it deleted. */
  remove(record: PluginRecord<unknown>): void {
    const { source, node } = placeOf(record);
    const { tree } = this.#source;
    if (source !== this.#source || node === 0) {
      throw new LoadoutError("bad-argument", `${record.key} is not one of the records of ${this.name}`);
    }
    const next = tree.next(node);
    const following = next !== undefined && tree.isGroup(next) ? this.#handles.group(next) : undefined;
    this.#counting(() => {
      tree.remove(node);
      if (following?.label === record.formId && CHILD_GROUPS.includes(following.groupType))
        tree.remove(next!);
    });
  }

  #add(
    type: string,
    subrecords: readonly Subrecord[],
    formVersion: number,
    options: AddOptions,
  ): PluginRecord {
    if (type === "GRUP" || type === "TES4")
      throw new LoadoutError("bad-argument", `a record cannot be a ${type}`);
    const formId = options.formId ?? this.#freeFormId();
    if (formId >>> 0 !== formId || formId === 0)
      throw new LoadoutError("bad-argument", `${formId} is not a FormID`);
    checkFitsLight(this, formId);
    if (this.#finder.byFormId(formId) !== undefined) {
      throw new LoadoutError("conflict", `${this.name} already has a record ${hex(formId)}`);
    }
    const header = newHeader(this.game, signatureCode(type), 0, formId, formVersion);
    const bytes = recordBytes(header, options.flags ?? 0, subrecords);
    const group =
      options.group ?? this.groups().find(({ label }) => label === type) ?? this.addGroup(0, type);
    const node = this.#counting(() => this.#source.tree.add(this.#nodeOf(group), bytes));
    this.#finder.add(node);
    const { data, masters } = this.#fields;
    if (formId >>> 24 >= masters.length)
      data.nextObjectId = Math.max(data.nextObjectId, objectIdOf(formId) + 1);
    return this.#handles.record(node);
  }

  #freeFormId(): number {
    const last = this.isLight ? LAST_LIGHT_OBJECT_ID : 0xffffff;
    const { data, masters } = this.#fields;
    for (let objectId = Math.max(data.nextObjectId, FIRST_OBJECT_ID); objectId <= last; objectId++) {
      const formId = formIdFrom(masters.length, objectId);
      if (this.#finder.byFormId(formId) === undefined) return formId;
    }
    throw new LoadoutError(
      "limit",
      `${this.name} has used its object IDs up to ${hex(last, 3)}. Pass a free formId.`,
    );
  }

  #nodeOf(group: PluginGroup): number {
    const node = this.#handles.nodeOf(group);
    if (node !== undefined && !this.#source.tree.isRemoved(node)) return node;
    throw new LoadoutError("bad-argument", `the group is not one of those of ${this.name}`);
  }

  /** Keeps the header's count in step with a change. */
  #counting<Result>(change: () => Result): Result {
    const before = this.#source.tree.count;
    const result = change();
    const { data } = this.header.fields;
    data.count = Math.max(0, data.count + this.#source.tree.count - before);
    return result;
  }
}
