import { LoadoutError } from "@loadout/common";
import { signatureCode } from "../container/bytes.ts";
import { encodingNamed } from "../container/encoding.ts";
import { Header } from "../container/scan.ts";
import { StringTable, TABLE_KINDS } from "../container/string-table.ts";
import type { StringFiles } from "../container/strings.ts";
import { type HeaderFields, TES4 } from "../games/header.ts";
import { badValue } from "../problems.ts";
import { Draft } from "./draft.ts";
import { fold } from "./names.ts";
import { checkFitsLight, FIRST_OBJECT_ID, MAX_MASTERS, newHeader, Plugin } from "./plugin.ts";
import { placeOf } from "./record.ts";
import { FORM_VERSIONS, type Game, HeaderFlag, type ReadOptions, recordBytes } from "./source.ts";

/** Options of `createPlugin`. */
export interface CreateOptions extends Pick<ReadOptions, "schemas" | "encoding" | "language"> {
  /** The file's name. Ending in `.esm` or `.esl`, it sets the master flag and, for `.esl`, the light flag. */
  name: string;
  /** The default is `skyrim-se`. */
  game?: Game;
  /** The files whose records it overrides or refers to. */
  masters?: readonly string[];
  author?: string;
  description?: string;
  /** Keeps its text in string tables, which `writeStrings` gives. */
  localized?: boolean;
}

const FILE_VERSIONS = { oblivion: 1, skyrim: 1.7, "skyrim-se": 1.7 };

/** Opens a plugin and indexes its records. It keeps `bytes`, and never changes them; nor may you. */
export function readPlugin(bytes: Uint8Array | ArrayBuffer, options: ReadOptions = {}): Plugin {
  if (bytes instanceof ArrayBuffer) return new Plugin(new Uint8Array(bytes), options);
  if (!(bytes instanceof Uint8Array))
    throw new LoadoutError("bad-argument", "readPlugin takes the file's bytes");
  return new Plugin(bytes, options);
}

/** Starts a plugin with no records. */
export function createPlugin(options: CreateOptions): Plugin {
  const { name, game = "skyrim-se", masters = [], author, description, localized = false } = options;
  const refuse = (problem: string): LoadoutError => new LoadoutError("bad-argument", problem);
  if (typeof name !== "string") throw refuse('a plugin needs a name, such as "Mod.esp"');
  if (!Object.hasOwn(FORM_VERSIONS, game))
    throw refuse(`the game is one of ${Object.keys(FORM_VERSIONS).join(", ")}`);
  if (localized && game === "oblivion") throw refuse("Oblivion has no string tables");
  if (masters.length > MAX_MASTERS) throw refuse(`a plugin has at most ${MAX_MASTERS} masters`);
  if (new Set([name, ...masters].map(fold)).size <= masters.length)
    throw refuse(`${name} names a file twice`);
  const flags =
    (/\.es[ml]$/i.test(name) ? HeaderFlag.master : 0) |
    (/\.esl$/i.test(name) ? HeaderFlag.light : 0) |
    (localized ? HeaderFlag.localized : 0);
  const data = { version: FILE_VERSIONS[game], count: 0, nextObjectId: FIRST_OBJECT_ID };
  const fields = { data, author, description, masters: masters.map((master) => ({ name: master })) };
  const formVersion = FORM_VERSIONS[game];
  const encoding = encodingNamed(options.encoding ?? "windows-1252");
  const context = { type: "TES4", formVersion, fields, encoding, localized, strings: undefined };
  const strings = Object.fromEntries(TABLE_KINDS.map((kind) => [kind, new StringTable(kind).toBytes()]));
  const header = newHeader(game, signatureCode("TES4"), 0, 0, formVersion);
  return new Plugin(recordBytes(header, flags, TES4.layout.encode(fields, context)), {
    ...options,
    strings,
  });
}

/** Refuses an edit to the header that would change what every record's bytes mean. */
function checkHeader(plugin: Plugin): void {
  const { source } = placeOf(plugin.header);
  if (
    plugin.game !== "oblivion" &&
    ((plugin.header.flags & HeaderFlag.localized) !== 0) !== source.localized
  ) {
    throw badValue("the localized flag cannot change. Copy the records to a new plugin.");
  }
  // An edit may have made it light.
  if (plugin.isLight && plugin.header.flags !== source.tree.word(0, Header.flags)) {
    for (const { formId } of plugin.records()) checkFitsLight(plugin, formId);
  }
  const before = (Draft.peek(source, 0).decode(source.stored(0)) as HeaderFields).masters.map(({ name }) =>
    fold(name),
  );
  const now = plugin.header.fields.masters.map(({ name }) => fold(name));
  if (now.length !== before.length || now.some((name, i) => name !== before[i] && before.includes(name))) {
    throw badValue(
      "a master can be renamed, but not added, removed or moved: every FormID counts on their order",
    );
  }
}

function changedRecords(plugin: Plugin): Map<number, Uint8Array> {
  const { source } = placeOf(plugin.header);
  source.at(0, () => checkHeader(plugin));
  const changed = new Map<number, Uint8Array>();
  for (const [node, draft] of source.drafts) {
    const bytes = source.tree.isRemoved(node) ? undefined : source.at(node, () => draft.changedBytes());
    if (bytes) changed.set(node, bytes);
  }
  return changed;
}

/** The plugin's file. Whatever was not edited is copied byte for byte. */
export function writePlugin(plugin: Plugin): Uint8Array<ArrayBuffer> {
  return placeOf(plugin.header).source.tree.write(changedRecords(plugin));
}

/** The string tables of a localized plugin, with the text of every edit. Save them with its file. */
export function writeStrings(plugin: Plugin): StringFiles {
  const { strings } = placeOf(plugin.header).source;
  if (!strings) {
    const cause = plugin.isLocalized ? "was read without its strings" : "is not localized";
    throw new LoadoutError("bad-argument", `${plugin.name} ${cause}`);
  }
  // Encoding the edits is what gives new text its IDs.
  changedRecords(plugin);
  return strings.toFiles();
}
