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
  /** The active mods that lose something to it, winner first. */
  readonly overrides: readonly string[];
}

/** Searching a game for typos takes a list of its files. This bounds what registering mods spends on that. */
const MOST_FILES_AT_REGISTRATION = 30_000;

/** `stack` may have switched-off layers. Each of `mods` is taken as if it were on. */
export async function diagnose(
  stack: Stack,
  mods: readonly Layer[],
  limits: AtlasLimits,
  mostFiles: number = MOST_FILES_AT_REGISTRATION,
): Promise<Map<OpenBundle, Diagnosis>> {
  const frames = new Frames(stack, limits);
  const diagnoses = new Map<OpenBundle, Diagnosis>();
  for (const layer of mods) {
    await pace();
    const search = { stack, layer, game: stack.game.filter((it) => it !== layer), mostFiles };
    const examination = await examine(search, frames);
    const { effects } = examination;
    const count = (kind: string): number => effects.filter((effect) => effect.kind === kind).length;
    diagnoses.set(layer.bundle, {
      problems: findProblems(search, examination),
      replaces: count("replaces"),
      patches: count("patches"),
      adds: count("adds"),
      // On demand, since 500 mods that replace one file have 125,000 names between them.
      get overrides() {
        return modsOverridden(stack, layer, effects, frames).map(({ bundle }) => bundle.name);
      },
    });
  }
  return diagnoses;
}

/** The problems of every mod in a stack, in load order. */
export async function problemsOf(stack: Stack, limits: AtlasLimits): Promise<ModProblem[]> {
  const mods = stack.layers.filter(({ fallback }) => fallback).reverse();
  const diagnoses = await diagnose(stack, mods, limits, Number.POSITIVE_INFINITY);
  return [...diagnoses.values()].flatMap(({ problems }) => problems);
}
