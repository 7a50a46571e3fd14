export { deleteSave, listSaves, openSave, type Save, type SaveOptions } from "./save.ts";
export type { Tag } from "./tags.ts";
