import { concat, LoadoutError, viewOf } from "@loadout/common";
import { plain, signatureText } from "../container/bytes.ts";
import { deflateRecord, inflateRecord } from "../container/compression.ts";
import { type Encoding, encodingNamed } from "../container/encoding.ts";
import { Header, headerSizeOf } from "../container/scan.ts";
import { encodingOfLanguage, type StringFiles, Strings } from "../container/strings.ts";
import { joinSubrecords, type Subrecord, splitSubrecords } from "../container/subrecords.ts";
import { Tree } from "../container/tree.ts";
import { TES4 } from "../games/header.ts";
import * as skyrim from "../games/skyrim.ts";
import { hex, locate } from "../problems.ts";
import type { Schema } from "../schema/schema.ts";
import type { Context } from "../schema/values.ts";
import type { Draft } from "./draft.ts";
import { UNNAMED } from "./names.ts";

/** The games whose plugins differ. A game of your own can use any of their containers. */
export type Game = "oblivion" | "skyrim" | "skyrim-se";

/** Options of `readPlugin`. */
export interface ReadOptions {
  /** The file's name, such as `Mod.esp`, by which other plugins name it as a master. */
  name?: string;
  /** Your own record types. They add to those that ship, and replace any of the same signature. */
  schemas?: readonly Schema<unknown>[];
  /** `utf-8` or a single-byte code page. The default is `windows-1252` or, for string tables, the language's. */
  encoding?: string;
  /** The string tables of a localized plugin. */
  strings?: StringFiles;
  /** The language of the string tables. The default is `english`. */
  language?: string;
  /** `false` opens a file that holds fewer records than its header counts, which a cut file does. */
  checkCount?: boolean;
}

/** Flags that any record may have. */
export const RecordFlag = { deleted: 0x20, compressed: 0x40000 } as const;
/** Flags of the TES4 record, as Skyrim SE has them. */
export const HeaderFlag = { master: 0x1, localized: 0x80, light: 0x200 } as const;
/** The form version that each game's editor gives a new record. */
export const FORM_VERSIONS = { oblivion: 0, skyrim: 43, "skyrim-se": 44 } as const;

const LAST_FALLOUT_3_VERSION = 15;

/** Fallout and Starfield have Skyrim's container, with other form versions and other fields in the records. */
function gameOf(formVersion: number): Game | "unknown" {
  if (formVersion === FORM_VERSIONS["skyrim-se"]) return "skyrim-se";
  // Some tools leave the form version 0.
  const isEarlier = formVersion > 0 && formVersion <= LAST_FALLOUT_3_VERSION;
  return isEarlier || formVersion > FORM_VERSIONS["skyrim-se"] ? "unknown" : "skyrim";
}

/** A record from its header, which is changed, and its subrecords. */
export function recordBytes(header: Uint8Array, flags: number, subrecords: readonly Subrecord[]): Uint8Array {
  const joined = joinSubrecords(subrecords);
  const data = flags & RecordFlag.compressed ? deflateRecord(joined) : joined;
  viewOf(header).setUint32(Header.size, data.length, true);
  viewOf(header).setUint32(Header.flags, flags, true);
  return concat([header, data]);
}

/** What a plugin and its records share: the bytes, how to decode them, and what has been opened. */
export class Source {
  readonly name: string;
  readonly tree: Tree;
  readonly game: Game | "unknown";
  /** The form version of the records that are added. */
  readonly newFormVersion: number;
  readonly localized: boolean;
  readonly encodingName: string;
  readonly strings: Strings | undefined;
  /** The records that were opened, and so may have changed. */
  readonly drafts = new Map<number, Draft>();
  readonly #encoding: Encoding;
  readonly #schemas: Map<string, Schema<unknown>>;

  constructor(bytes: Uint8Array, options: ReadOptions) {
    this.name = options.name ?? UNNAMED;
    try {
      this.tree = new Tree(plain(bytes), headerSizeOf(bytes));
      const formVersion = this.formVersion(0);
      this.game = this.tree.headerSize === 20 ? "oblivion" : gameOf(formVersion);
      this.newFormVersion = this.game === "unknown" ? formVersion : FORM_VERSIONS[this.game];
      this.localized =
        this.game !== "oblivion" && (this.tree.word(0, Header.flags) & HeaderFlag.localized) !== 0;
      this.encodingName = options.encoding?.toLowerCase() ?? "windows-1252";
      this.#encoding = encodingNamed(this.encodingName);
      if (this.localized && options.strings) {
        const usual = encodingOfLanguage(
          options.language ?? "english",
          formVersion >= FORM_VERSIONS["skyrim-se"],
        );
        this.strings = new Strings(options.strings, options.encoding ? this.#encoding : usual);
      }
    } catch (error) {
      throw locate(error, this.name);
    }
    const isSkyrim = this.game === "skyrim" || this.game === "skyrim-se";
    const shipped = isSkyrim ? Object.values(skyrim) : [skyrim.GMST, skyrim.GLOB];
    this.#schemas = new Map(
      [...shipped, ...(options.schemas ?? []), TES4].map((schema) => [schema.type, schema]),
    );
  }

  type(node: number): string {
    return signatureText(this.tree.word(node, Header.signature));
  }

  formVersion(node: number): number {
    return this.tree.headerSize === 20 ? 0 : this.tree.word(node, Header.formVersion) & 0xffff;
  }

  schema(type: string): Schema<unknown> | undefined {
    return this.#schemas.get(type);
  }

  /** Takes up a schema for a type that has none yet. */
  use(schema: Schema<unknown>): void {
    if ((this.#schemas.get(schema.type) ?? schema) !== schema) {
      const advice = "Pass yours in the schemas option.";
      throw new LoadoutError("conflict", `${this.name} has another schema for ${schema.type}. ${advice}`);
    }
    this.#schemas.set(schema.type, schema);
  }

  context(type: string, formVersion: number, fields: object): Context {
    const { localized, strings } = this;
    return {
      type,
      formVersion,
      fields: fields as Context["fields"],
      encoding: this.#encoding,
      localized,
      strings,
    };
  }

  /** A record's subrecords as they were read or added. They share the file's memory. */
  stored(node: number, until?: string): Subrecord[] {
    const data = this.tree.data(node);
    const compressed = this.tree.word(node, Header.flags) & RecordFlag.compressed;
    // Editors empty a deleted record and leave its other flags.
    return splitSubrecords(compressed && data.length > 0 ? inflateRecord(data) : data, until);
  }

  /** Runs something on a record, and names the record in what it throws. */
  at<Result>(node: number, run: () => Result): Result {
    try {
      return run();
    } catch (error) {
      const offset = this.tree.offset(node);
      const record = `${this.type(node)} ${hex(this.tree.word(node, Header.formId))}`;
      throw locate(error, `${this.name}, ${record}${offset === undefined ? "" : ` at offset ${offset}`}`);
    }
  }
}
