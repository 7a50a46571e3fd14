import { LoadoutError, quote } from "@loadout/common";
import { fold } from "../plugin/names.ts";
import type { Plugin } from "../plugin/plugin.ts";

/** Plugins that can never load, because each waits for the next as its master. It may be a single one. */
export interface MasterCycle {
  readonly plugins: readonly Plugin[];
  /** The cycle in words. */
  readonly problem: string;
}

/** Keeps the order, except that a plugin waits for its masters. Those in a cycle are set apart. */
export function sortByMasters(plugins: readonly Plugin[]): { ordered: Plugin[]; cycles: MasterCycle[] } {
  const waiting = new Map<string, { plugin: Plugin; masters: string[] }>();
  for (const plugin of plugins) {
    if (waiting.has(fold(plugin.name))) {
      const advice = "Give each its file name with the name option of readPlugin.";
      throw new LoadoutError("conflict", `two plugins are named ${quote(plugin.name)}. ${advice}`);
    }
    waiting.set(fold(plugin.name), { plugin, masters: plugin.masters.map(fold) });
  }
  const blocker = (name: string): string | undefined =>
    waiting.get(name)!.masters.find((master) => waiting.has(master));
  const take = (name: string): Plugin => {
    const { plugin } = waiting.get(name)!;
    waiting.delete(name);
    return plugin;
  };
  const ordered: Plugin[] = [];
  const cycles: MasterCycle[] = [];
  while (waiting.size > 0) {
    const names = [...waiting.keys()];
    const ready = names.find((name) => blocker(name) === undefined);
    if (ready !== undefined) {
      ordered.push(take(ready));
      continue;
    }
    // Every plugin waits for another, so following the masters must come back to one of them.
    const path: string[] = [];
    let name = names[0]!;
    for (; !path.includes(name); name = blocker(name)!) path.push(name);
    cycles.push(cycleOf(path.slice(path.indexOf(name)).map(take)));
  }
  return { ordered, cycles };
}

function cycleOf(plugins: Plugin[]): MasterCycle {
  const names = plugins.map(({ name }) => name);
  const problem =
    names.length === 1
      ? `${names[0]} names itself as its master`
      : `plugins name each other as masters: ${[...names, names[0]].join(" -> ")}`;
  return { plugins, problem };
}
