import { LoadoutError } from "./loadout-error.ts";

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
  if (found && found.localeCompare(oldest, "en", { numeric: true }) >= 0) return;
  const needs = `${subpath} needs ${peer} ${oldest} or later, and found ${found ?? "an older one"}`;
  throw new LoadoutError("unsupported", `${needs}. Update it. "loadout/serve" works with any version.`);
}
