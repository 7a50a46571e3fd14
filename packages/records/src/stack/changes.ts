import { differences } from "../compare.ts";
import { Draft } from "../plugin/draft.ts";
import { type PluginRecord, placeOf } from "../plugin/record.ts";
import { RecordFlag } from "../plugin/source.ts";
import type { IdMap } from "../schema/values.ts";

/** A record in a form that does not depend on its plugin: fields, and by signature what no schema covers. */
function comparable(record: PluginRecord, map: IdMap): Record<string, unknown> {
  const { source, node } = placeOf(record);
  return source.at(node, () => {
    const draft = Draft.peek(source, node);
    const subrecords = draft.current();
    const layout = record.schema?.layout;
    const unknown: Record<string, Uint8Array[]> = {};
    for (const { type, data } of subrecords) {
      if (layout?.signatures.has(type)) continue;
      unknown[type] ??= [];
      unknown[type].push(data);
    }
    const header = { "(type)": record.type, "(flags)": record.flags & ~RecordFlag.compressed };
    return { ...header, ...layout?.mapIds(draft.decode(subrecords), map), ...unknown };
  });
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
