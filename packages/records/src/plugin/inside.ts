import type { Finder } from "./finder.ts";
import type { Handles } from "./group.ts";
import type { Plugin } from "./plugin.ts";

/** Gives a plugin's private parts, for this package only. */
export let insideOf: (plugin: Plugin) => { handles: Handles; finder: Finder };

/** Called once by `Plugin`, which alone can reach them. */
export function provideInsides(reach: typeof insideOf): void {
  insideOf = reach;
}
