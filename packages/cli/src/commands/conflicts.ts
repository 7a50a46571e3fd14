import { quote } from "@loadout/common";
import type { BundleConflicts, KeyConflict, Override, ResourceKey } from "@loadout/manager";
import { print, printJson, type ReportOptions } from "../output.ts";
import { problemLines, problemsOf, withStack } from "../stack.ts";

const what = ({ type, name }: ResourceKey): string => `${type} ${quote(name)}`;
const mark = ({ intended }: Override | KeyConflict): string => (intended ? " (intended)" : "");

function bundleLines({
  name,
  priority,
  wins,
  loses,
  hidden,
  overridesNothing,
  patches,
}: BundleConflicts): string[] {
  const lines = [
    ...(hidden ? ["is wholly hidden by the bundles above it"] : []),
    ...(overridesNothing ? ["overrides nothing"] : []),
    ...patches.map((it) => `patches ${what(it)} with ${quote(it.path)}`),
    ...wins.map((it) => `wins  ${what(it)} over ${it.loser}${mark(it)}`),
    ...loses.map((it) => `loses ${what(it)} to ${it.winner}${mark(it)}`),
  ];
  return [
    `${name} (priority ${priority})`,
    ...(lines.length > 0 ? lines : ["hides nothing, and nothing hides it"]).map((line) => `  ${line}`),
  ];
}

export function conflicts(sources: string[], options: ReportOptions): Promise<void> {
  return withStack(sources, async (manager) => {
    const report = await manager.conflicts();
    const problems = await problemsOf(manager, sources);
    if (options.json) return printJson({ ...report, problems });
    const keys = report.keys.map(
      (it) => `  ${what(it)} at ${it.key || "its root"}: ${it.bundles.join(" over ")}${mark(it)}`,
    );
    print([
      ...report.bundles.flatMap(bundleLines),
      ...(keys.length > 0 ? ["Keys that several mods set", ...keys] : []),
      ...problemLines(problems),
    ]);
  });
}
