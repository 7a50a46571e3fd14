import { LoadoutError } from "./loadout-error.ts";

/** A version as one number. `localeCompare` could order them, but its first call takes 6 ms. */
function rank(version: string): number {
  const [major = 0, minor = 0, patch = 0] = version.split(".").map((part) => Number.parseInt(part, 10) || 0);
  return (major * 1000 + minor) * 1000 + patch;
}

/**
 * Refuses an engine or a tool that is too old. The package's peer ranges admit every version,
 * since npm would refuse to install beside an old one even for a game that never uses its adapter.
 */
export function requireVersion(
  subpath: string,
  peer: string,
  found: string | undefined,
  oldest: string,
): void {
  if (found && rank(found) >= rank(oldest)) return;
  const needs = `${subpath} needs ${peer} ${oldest} or later, and found ${found ?? "an older one"}`;
  throw new LoadoutError("unsupported", `${needs}. Update it. "loadout/serve" works with any version.`);
}
