import { quote } from "@loadout/common";
import type { BundleConflicts, Manager, ResourceKey } from "@loadout/manager";
import { inSlices } from "./slices.ts";

/** A resource and, for a key of a JSON file, its JSON Pointer. */
type Item = ResourceKey & { readonly key?: string };

/** Resources, or keys in them, that the same bundles contend for. */
export interface Contest {
  /** Such as "winter over base". */
  readonly title: string;
  readonly kind: "overrides" | "keys";
  readonly intended: boolean;
  readonly items: Item[];
}

/** What `manager.problems` and `manager.conflicts` say, grouped for reading. */
export interface Findings {
  readonly problems: readonly string[];
  /** Facts about whole bundles, which may well be meant. */
  readonly notes: readonly string[];
  readonly contests: readonly Contest[];
}

function mistakesOf({ name, nearMisses, unlisted }: BundleConflicts): string[] {
  return [
    ...nearMisses.map(
      ({ has, meant }) => `${name}: ${quote(has)} matches nothing. Did you mean ${quote(meant)}?`,
    ),
    ...unlisted.map((path) => `${name}: ${quote(path)} does nothing until a line of its manifest names it.`),
  ];
}

function notesOn({ name, hidden, overridesNothing }: BundleConflicts): string[] {
  return [
    ...(hidden ? [`${name} is wholly hidden by the bundles above it.`] : []),
    ...(overridesNothing ? [`${name} overrides nothing.`] : []),
  ];
}

export async function findingsOf(manager: Manager): Promise<Findings> {
  const problems = await manager.problems();
  const { bundles, keys } = await manager.conflicts();
  const contests = new Map<string, Contest>();
  const add = (
    kind: Contest["kind"],
    among: readonly string[],
    found: Item & { intended: boolean },
  ): void => {
    const { type, name, key, intended } = found;
    const title = among.join(" over ");
    const id = `${kind} ${title}`;
    if (!contests.has(id)) contests.set(id, { title, kind, intended, items: [] });
    contests.get(id)!.items.push({ type, name, key });
  };
  await inSlices(keys, (conflict) => add("keys", conflict.bundles, conflict));
  for (const { wins } of bundles)
    await inSlices(wins, (win) => add("overrides", [win.winner, win.loser], win));
  // `problems` speaks of mods alone. Of the game's own bundles, the conflict report has the same facts.
  const spokenOf = new Set(problems.map(({ name }) => name));
  const others = bundles.filter(({ name }) => !spokenOf.has(name));
  return {
    problems: [...problems.map(({ message }) => message), ...others.flatMap(mistakesOf)],
    notes: others.flatMap(notesOn),
    contests: [...contests.values()],
  };
}
