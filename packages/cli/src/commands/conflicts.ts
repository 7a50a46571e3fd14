import { quote } from "@loadout/common";
import type { BundleConflicts, KeyConflict, Override } from "@loadout/manager";
import { print, printJson, type ReportOptions } from "../output.ts";
import { withStack } from "../stack.ts";

const what = ({ type, name }: Override | KeyConflict): string => `${type} ${quote(name)}`;
const mark = ({ intended }: Override | KeyConflict): string => (intended ? " (intended)" : "");

function bundleLines({
  name,
  priority,
  wins,
  loses,
  hidden,
  overridesNothing,
  nearMisses,
  unlisted,
}: BundleConflicts): string[] {
  const lines = [
    ...(hidden ? ["is wholly hidden by the bundles above it"] : []),
    ...(overridesNothing ? ["overrides nothing"] : []),
    ...nearMisses.map(
      ({ has, meant }) => `has ${quote(has)}, which matches nothing. Did you mean ${quote(meant)}?`,
    ),
    ...unlisted.map((path) => `has ${quote(path)}, which does nothing until a line of its manifest names it`),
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
    if (options.json) return printJson(report);
    const keys = report.keys.map(
      (it) => `  ${what(it)} at ${it.key || "its root"}: ${it.bundles.join(" over ")}${mark(it)}`,
    );
    print([
      ...report.bundles.flatMap(bundleLines),
      ...(keys.length > 0 ? ["Keys that several mods set", ...keys] : []),
    ]);
  });
}
