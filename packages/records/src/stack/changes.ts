import { differences } from "../compare.ts";
import { contentsOf } from "../plugin/contents.ts";
import { type PluginRecord, placeOf } from "../plugin/record.ts";
import { RecordFlag } from "../plugin/source.ts";
import type { IdMap } from "../schema/values.ts";

/** A record in a form that does not depend on its plugin: fields, and by signature what no schema covers. */
function comparable(record: PluginRecord, map: IdMap): Record<string, unknown> {
  const { source, node } = placeOf(record);
  const { fields, subrecords } = contentsOf(source, node, map);
  const unknown: Record<string, Uint8Array[]> = {};
  for (const { type, data } of subrecords) {
    unknown[type] ??= [];
    unknown[type].push(data);
  }
  return { "(type)": record.type, "(flags)": record.flags & ~RecordFlag.compressed, ...fields, ...unknown };
}

/** For each version of a record, the fields that differ from the version before it. */
export function changesAlong(
  versions: readonly PluginRecord[],
  mapOf: (record: PluginRecord) => IdMap,
): string[][] {
  if (versions.length < 2) return versions.map(() => []);
  const forms = versions.map((record) => comparable(record, mapOf(record)));
  return forms.map((form, i) => (i === 0 ? [] : differences(forms[i - 1], form)));
}
