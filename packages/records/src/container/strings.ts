import { badValue } from "../problems.ts";
import { type Encoding, encodingNamed } from "./encoding.ts";
import { StringTable, TABLE_KINDS, type TableKind } from "./string-table.ts";

/** The files of a plugin's string tables in one language, by extension. */
export type StringFiles = Partial<Record<TableKind, Uint8Array>>;

const ENCODINGS = new Map([
  ["polish", "windows-1250"],
  ["czech", "windows-1250"],
  ["russian", "windows-1251"],
  ["japanese", "utf-8"],
  ["chinese", "utf-8"],
]);

/** Skyrim uses a language's code page. SE uses UTF-8 for all but English, and still reads the code page. */
export function encodingOfLanguage(language: string, specialEdition: boolean): Encoding {
  const name = language.toLowerCase();
  const codePage = encodingNamed(ENCODINGS.get(name) ?? "windows-1252");
  if (!specialEdition || name === "english") return codePage;
  const utf8 = encodingNamed("utf-8");
  return {
    encode: utf8.encode,
    decode(bytes) {
      try {
        return utf8.decode(bytes);
      } catch {
        return codePage.decode(bytes);
      }
    },
  };
}

/** The table in which the games look for the text of a subrecord. */
export function tableFor(record: string, subrecord: string): TableKind {
  if (record === "INFO" && subrecord !== "RNAM") return "ILSTRINGS";
  if (subrecord === "DESC" && record !== "LSCR") return "DLSTRINGS";
  return subrecord === "CNAM" && (record === "QUST" || record === "BOOK") ? "DLSTRINGS" : "STRINGS";
}

/** A plugin's three string tables, which share one range of IDs. */
export class Strings {
  readonly #tables: ReadonlyMap<TableKind, StringTable>;
  readonly #added = new Map<string, number>();
  #lastId: number | undefined;

  constructor(files: StringFiles, encoding: Encoding) {
    const given = TABLE_KINDS.filter((kind) => files[kind]);
    this.#tables = new Map(given.map((kind) => [kind, new StringTable(kind, files[kind], encoding)]));
  }

  /** The text of an ID, from the table that should have it or else from another. */
  get(kind: TableKind, id: number): string | undefined {
    let text = this.#tables.get(kind)?.get(id);
    for (const table of this.#tables.values()) text ??= table.get(id);
    return text;
  }

  /** An ID for new text. An old ID is never given new text, because other records may use it. */
  add(kind: TableKind, text: string): number {
    const table = this.#tables.get(kind);
    if (!table) throw badValue(`the plugin was read without its ${kind} table, where this text belongs`);
    const key = `${kind} ${text}`;
    const known = this.#added.get(key);
    if (known !== undefined) return known;
    this.#lastId ??= [...this.#tables.values()]
      .flatMap((each) => each.ids())
      .reduce((a, b) => Math.max(a, b), 0);
    table.set(this.#lastId + 1, text);
    this.#added.set(key, ++this.#lastId);
    return this.#lastId;
  }

  /** Only the tables that were given: an empty one in place of another could be saved over it. */
  toFiles(): StringFiles {
    return Object.fromEntries([...this.#tables].map(([kind, table]) => [kind, table.toBytes()]));
  }
}

/** Finds a plugin's tables in the `Strings` folder beside it. Without the language, it takes English. */
export async function findStrings(
  pluginPath: string,
  language: string,
  read: (path: string) => Promise<Uint8Array | undefined>,
): Promise<{ strings: StringFiles; language: string } | undefined> {
  const start = Math.max(pluginPath.lastIndexOf("/"), pluginPath.lastIndexOf("\\")) + 1;
  const stem = `${pluginPath.slice(0, start)}Strings/${pluginPath.slice(start).replace(/\.[^.]*$/, "")}`;
  for (const tried of new Set([language, "english"])) {
    const strings: StringFiles = {};
    for (const kind of TABLE_KINDS) {
      const bytes = await read(`${stem}_${tried}.${kind}`);
      if (bytes) strings[kind] = bytes;
    }
    if (Object.keys(strings).length > 0) return { strings, language: tried };
  }
  return undefined;
}
