// The player's order and switches, and the edits to them. Each edit is a pure function, so that a store
// can apply it to whatever another tab has written in the meantime.
import { fold } from "@loadout/bundle";

/** What the player wants of one mod. A list of these is in the player's order. */
export interface Choice {
  readonly name: string;
  readonly enabled: boolean;
}

export type Edit = (choices: readonly Choice[]) => readonly Choice[];

export const isSameName = (a: string, b: string): boolean => fold(a) === fold(b);

/** Appends those of `fresh` that are not listed yet. */
export function including(choices: readonly Choice[], fresh: readonly Choice[]): Choice[] {
  const byName = new Map<string, Choice>();
  for (const { name, enabled } of [...choices, ...fresh])
    if (!byName.has(fold(name))) byName.set(fold(name), { name, enabled });
  return [...byName.values()];
}

export function switched(choices: readonly Choice[], name: string, enabled: boolean): Choice[] {
  return choices.map((choice) => (isSameName(choice.name, name) ? { ...choice, enabled } : choice));
}

export function without(choices: readonly Choice[], name: string): Choice[] {
  return choices.filter((choice) => !isSameName(choice.name, name));
}

/** Puts the named mods in this order. The others, whose files are away for now, keep their places. */
export function ordered(choices: readonly Choice[], names: readonly string[]): Choice[] {
  const byName = new Map(choices.map((choice) => [fold(choice.name), choice]));
  const moved = new Set(names.flatMap((name) => byName.get(fold(name)) ?? []));
  const next = moved.values();
  return choices.map((choice) => (moved.has(choice) ? next.next().value! : choice));
}
