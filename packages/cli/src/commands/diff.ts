import { diff } from "@loadout/pack";
import { limits } from "../limits.ts";
import { bytes, print, printJson, type ReportOptions } from "../output.ts";

export async function showDiff(old: string, current: string, options: ReportOptions): Promise<void> {
  const result = await diff(old, current, { limits });
  if (options.json) return printJson(result);
  const { added, removed, changed, download, size } = result;
  const share = size === 0 ? "" : ` (${((100 * download) / size).toFixed(1)}%)`;
  print([
    ...added.map((path) => `added    ${path}`),
    ...removed.map((path) => `removed  ${path}`),
    ...changed.map((path) => `changed  ${path}`),
    `${added.length} added, ${removed.length} removed, ${changed.length} changed.`,
    `A player whose cache has the old version downloads ${bytes(download)} of ${bytes(size)}${share}.`,
  ]);
}
