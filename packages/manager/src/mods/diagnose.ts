import type { OpenBundle } from "@loadout/bundle";
import { pace } from "@loadout/common";
import type { AtlasLimits } from "../sheets/atlases.ts";
import type { Layer } from "../stack/layer.ts";
import type { Stack } from "../stack/stack.ts";
import { modsOverridden } from "./effects.ts";
import { examine } from "./examine.ts";
import { Frames } from "./frames.ts";
import { findProblems, type ModProblem } from "./problems.ts";

/** What a mod does to the game. The numbers count its files or, if its manifest lists them, the lines. */
export interface Diagnosis {
  readonly problems: readonly ModProblem[];
  readonly replaces: number;
  readonly patches: number;
  readonly adds: number;
  /** On demand, since 500 mods that replace one file have 125,000 names between them. */
  listOverridden(): readonly string[];
}

/** `stack` may have switched-off layers. Each of `mods` is taken as if it were on. */
export async function diagnose(
  stack: Stack,
  mods: readonly Layer[],
  limits: AtlasLimits,
): Promise<Map<OpenBundle, Diagnosis>> {
  const frames = new Frames(stack, limits);
  const diagnoses = new Map<OpenBundle, Diagnosis>();
  for (const layer of mods) {
    await pace();
    const search = { stack, layer, game: stack.game.filter((it) => it !== layer) };
    const examination = await examine(search, frames);
    const { effects } = examination;
    const counts = { replaces: 0, patches: 0, adds: 0 };
    for (const { kind } of effects) counts[kind]++;
    diagnoses.set(layer.bundle, {
      problems: findProblems(search, examination),
      replaces: counts.replaces,
      patches: counts.patches,
      adds: counts.adds,
      listOverridden: () => modsOverridden(stack, layer, effects, frames).map(({ bundle }) => bundle.name),
    });
  }
  return diagnoses;
}

/** The problems of every mod in a stack, in load order. */
export async function problemsOf(stack: Stack, limits: AtlasLimits): Promise<ModProblem[]> {
  const mods = stack.layers.filter(({ fallback }) => fallback).reverse();
  const diagnoses = await diagnose(stack, mods, limits);
  return [...diagnoses.values()].flatMap(({ problems }) => problems);
}
