import { type Bundle, LoadoutError, Manager, type RegisterOptions } from "@loadout/manager";
import { limits } from "./limits.ts";
import { table } from "./output.ts";
import { withProgress } from "./progress.ts";

/** Registers the bundle that was given at `index`. One that is given alone keeps its manifest's priority. */
export async function registerNth(
  manager: Manager,
  sources: readonly string[],
  index: number,
  options: RegisterOptions = {},
): Promise<Bundle> {
  const priority = sources.length > 1 ? index : undefined;
  const register = (name?: string): Promise<Bundle> =>
    withProgress("Opening", (onProgress) =>
      manager.register(sources[index]!, { ...options, name, priority, onProgress }),
    );
  return register().catch((error: unknown) => {
    // Two versions of one bundle are a natural thing to list together.
    if (error instanceof LoadoutError && error.code === "conflict") return register(`bundle ${index + 1}`);
    throw error;
  });
}

/** Lends a manager that has the bundles, with rising priorities. */
export async function withStack<T>(
  sources: readonly string[],
  work: (manager: Manager) => Promise<T>,
): Promise<T> {
  const manager = new Manager({ limits });
  try {
    for (const index of sources.keys()) await registerNth(manager, sources, index);
    return await work(manager);
  } finally {
    await manager.close();
  }
}

export function describeStack(manager: Manager): Pick<Bundle, "name" | "priority" | "location">[] {
  return manager.bundles().map(({ name, priority, location }) => ({ name, priority, location }));
}

export function stackLines(manager: Manager): string[] {
  const rows = manager.bundles().map(({ name, priority, location }) => [String(priority), name, location]);
  return table([["PRIORITY", "BUNDLE", "FROM"], ...rows]);
}
