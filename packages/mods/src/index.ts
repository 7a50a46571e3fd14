export type { ListedMod } from "./arrangement.ts";
export type { BuiltInMod } from "./collection.ts";
export { type ModLibrary, type ModLibraryOptions, openMods, type Removal } from "./library.ts";
export { type ModMenu, type ModMenuOptions, mountModMenu } from "./menu/mount.ts";
export { type MenuStrings, menuStrings } from "./menu/strings.ts";
