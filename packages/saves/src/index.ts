export { deleteSave, type GameOptions, listSaves, openSave, type Save, type SaveOptions } from "./save.ts";
export type { Tag } from "./tags.ts";
