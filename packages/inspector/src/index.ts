import type { Manager } from "@loadout/manager";
import { type Inspector, type InspectorOptions, mountPanel } from "./panel/mount.ts";
import { type InspectorSource, inspectorSource } from "./source/source.ts";

export type { Inspector, InspectorOptions } from "./panel/mount.ts";
export { type InspectorSource, inspectorSource, type StackedBundle } from "./source/source.ts";

/**
 * Shows a manager's bundles, resources, conflicts and memory in the page.
 *
 * @example
 * if (import.meta.env.DEV) (await import("loadout/inspector")).mountInspector(manager, { open: false });
 */
export function mountInspector(
  manager: Manager | InspectorSource,
  options: InspectorOptions = {},
): Inspector {
  if ("pulse" in manager) return mountPanel(manager, options);
  const source = inspectorSource(manager);
  return mountPanel(source, options, source.close);
}
