import { type Bundle, LoadoutError, Manager, type ModProblem, type RegisterOptions } from "@loadout/manager";
import { game, limits } from "./limits.ts";
import { table } from "./output.ts";
import { withProgress } from "./progress.ts";

/** A manager whose limits, for the game and for mods, are those of the command line. */
export const newManager = (): Manager => new Manager({ limits, modLimits: limits });

/**
 * Registers the source that was given at `index`, as the game's own or as the mods that it holds.
 * One that is given alone keeps its manifest's priority.
 */
export async function registerNth(
  manager: Manager,
  sources: readonly string[],
  index: number,
  { fallback = index >= game.bundles, ...options }: RegisterOptions = {},
): Promise<void> {
  const source = sources[index]!;
  const register = (name?: string): Promise<unknown> =>
    withProgress("Opening", async (onProgress) => {
      const priority = sources.length > 1 ? index : undefined;
      if (!fallback) return manager.register(source, { ...options, name, priority, onProgress });
      const mods = await manager.splitMods(source, { ...options, name, onProgress });
      try {
        for (const [i, mod] of mods.entries())
          await manager.register(mod, { fallback, priority: index + i / mods.length });
      } catch (error) {
        await Promise.all(mods.map((mod) => mod.close()));
        throw error;
      }
      return mods;
    });
  await register().catch((error: unknown) => {
    // Two versions of one bundle are a natural thing to list together.
    if (error instanceof LoadoutError && error.code === "conflict") return register(`bundle ${index + 1}`);
    throw error;
  });
}

/** Lends a manager that has the bundles, with rising priorities. */
export async function withStack<T>(
  sources: readonly string[],
  work: (manager: Manager) => Promise<T>,
  options: RegisterOptions = {},
): Promise<T> {
  const manager = newManager();
  try {
    for (const index of sources.keys()) await registerNth(manager, sources, index, options);
    return await work(manager);
  } finally {
    await manager.close();
  }
}

/** The manager's `problems`. Without mods there are none, and their code is not loaded. */
export async function problemsOf(manager: Manager, sources: readonly string[]): Promise<ModProblem[]> {
  return sources.length > game.bundles ? manager.problems() : [];
}

export function problemLines(problems: readonly ModProblem[]): string[] {
  return problems.length > 0 ? ["", "Problems", ...problems.map(({ message }) => `  ${message}`)] : [];
}

export function describeStack(manager: Manager): Pick<Bundle, "name" | "priority" | "location">[] {
  return manager.bundles().map(({ name, priority, location }) => ({ name, priority, location }));
}

export function stackLines(manager: Manager): string[] {
  const rows = manager.bundles().map(({ name, priority, location }) => [String(priority), name, location]);
  return table([["PRIORITY", "BUNDLE", "FROM"], ...rows]);
}
