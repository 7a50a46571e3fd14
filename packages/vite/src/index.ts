export { writeTypes } from "./declarations.ts";
export type { LoadoutOptions } from "./options.ts";
export { loadout } from "./plugin.ts";
