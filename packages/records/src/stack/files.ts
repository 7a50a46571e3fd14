// Which plugin files of a stack are loaded, and in what order.
import { byText, LoadoutError, quote } from "@loadout/common";
import type { Bundle } from "@loadout/manager";
import { fold } from "../plugin/names.ts";
import type { PluginResource } from "./loader.ts";
import { sortByMasters } from "./masters.ts";

interface Chosen {
  /** By folded file name, lowest first. */
  readonly files: ReadonlyMap<string, PluginResource>;
  readonly warnings: LoadoutError[];
}

const isMasterFile = ({ data }: PluginResource): boolean => data.isMaster || /\.es[ml]$/i.test(data.name);

/** The highest file of each name. `bundles` come highest first. */
export function winningFiles(loaded: readonly PluginResource[], bundles: readonly Bundle[]): Chosen {
  const ranks = new Map(bundles.map(({ name }, rank) => [name, rank]));
  const lowestFirst = [...loaded].sort(
    (a, b) =>
      ranks.get(b.bundle)! - ranks.get(a.bundle)! ||
      Number(isMasterFile(b)) - Number(isMasterFile(a)) ||
      byText(fold(a.data.name), fold(b.data.name)) ||
      b.path.length - a.path.length,
  );
  const warnings: LoadoutError[] = [];
  const files = new Map<string, PluginResource>();
  for (const file of lowestFirst) {
    const name = fold(file.data.name);
    const hidden = files.get(name);
    if (hidden?.bundle === file.bundle && hidden.path !== file.path) {
      const problem = `${file.bundle} has both ${quote(file.path)} and ${quote(hidden.path)}`;
      warnings.push(new LoadoutError("conflict", `${problem}. Only the first is loaded.`));
    }
    files.delete(name);
    files.set(name, file);
  }
  return { files, warnings };
}

/** The same, without the files whose masters go round in a cycle. */
export function withoutCycles(loaded: readonly PluginResource[], bundles: readonly Bundle[]): Chosen {
  const { files, warnings } = winningFiles(loaded, bundles);
  const [cycle] = sortByMasters([...files.values()].map(({ data }) => data)).cycles;
  if (!cycle) return { files, warnings };
  const members = cycle.plugins.map(({ name }) => files.get(fold(name))!);
  // Where a file that replaces another closes the cycle, the rest of it may be the game's own, and good.
  const replacing = members.filter((member) =>
    loaded.some((file) => file !== member && fold(file.data.name) === fold(member.data.name)),
  );
  const leftOut = replacing.length > 0 ? replacing : members;
  const rest = withoutCycles(
    loaded.filter((file) => !leftOut.includes(file)),
    bundles,
  );
  for (const { data, bundle } of leftOut) {
    const advice = "Ask its maker for a corrected file.";
    rest.warnings.push(
      new LoadoutError("cycle", `${data.name} in ${bundle} is left out: ${cycle.problem}. ${advice}`),
    );
  }
  return rest;
}
