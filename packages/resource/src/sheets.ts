// What other packages need of sheets. It is apart from the index, so that a game without sheets fetches none of it.
export { writeFrame } from "./sheet/formats/json.ts";
export { type LoadedPage, loadSheet, type SheetOptions } from "./sheet/load.ts";
