import { LoadoutError, quote } from "@loadout/common";
import type { Subrecord } from "../container/subrecords.ts";
import { Draft } from "./draft.ts";
import { fold, UNNAMED } from "./names.ts";
import type { Plugin } from "./plugin.ts";
import { type PluginRecord, placeOf } from "./record.ts";
import type { Source } from "./source.ts";

/** A FormID of one plugin as another stores it. */
export function translateId(formId: number, from: Plugin, to: Plugin): number {
  if (formId === 0) return 0;
  const translated = to.formIdOf(from.keyOf(formId));
  if (translated !== undefined) return translated;
  const owner = from.ownerOf(formId);
  const advice = owner === UNNAMED ? ". Give readPlugin the file's name." : "";
  throw new LoadoutError("not-found", `${to.name} needs ${quote(owner)} among its masters${advice}`);
}

/** A record's content for another plugin, which numbers its masters and keeps its text in its own way. */
export function translateRecord(
  record: PluginRecord<unknown>,
  to: Plugin,
  target: Source,
): { subrecords: readonly Subrecord[]; formVersion: number } {
  const { source, node } = placeOf(record);
  const { plugin: from, schema, type } = record;
  return source.at(node, () => {
    const refuse = (problem: string): LoadoutError =>
      new LoadoutError("unsupported", `it cannot be copied to ${to.name}: ${problem}`);
    const isOnlyOne = (game: Source["game"]): boolean => (source.game === game) !== (target.game === game);
    if (isOnlyOne("oblivion") || isOnlyOne("unknown")) throw refuse("that is a plugin for another game");
    const draft = Draft.peek(source, node);
    const subrecords = draft.current();
    const files = [...from.masters, from.name];
    const sameIds = files.every((name, i) => fold(name) === fold(to.masters[i] ?? ""));
    const sameText = !source.localized && !target.localized && source.encodingName === target.encodingName;
    if (schema) target.use(schema);
    if (sameIds && sameText) return { subrecords, formVersion: record.formVersion };

    const unknown = subrecords.find((subrecord) => !schema?.layout.signatures.has(subrecord.type));
    if (unknown) {
      const advice = sameIds ? "Define one." : `Define one, or start its masters with ${files.join(", ")}.`;
      throw refuse(`no schema says which of ${unknown.type}'s bytes are FormIDs or text. ${advice}`);
    }
    if (source.localized && !source.strings) throw refuse(`${from.name} was read without its strings`);
    const formVersion = target.newFormVersion;
    if (!schema) return { subrecords, formVersion };
    const fields = schema.layout.mapIds(draft.decode(subrecords), (id) => translateId(id, from, to));
    return {
      subrecords: schema.layout.encode(fields, target.context(type, formVersion, fields)),
      formVersion,
    };
  });
}
