// What other packages need of sheets. It is apart from the index, so that a game without sheets fetches none of it.
export { readImageHeader } from "./image/header.ts";
export { writeFrame } from "./sheet/formats/json.ts";
export { type LoadedPage, loadSheet, type SheetOptions } from "./sheet/load.ts";
export { sheetLoader } from "./sheet/sheet.ts";
export { type PageSource, readSheetSource, type SheetSource } from "./sheet/source.ts";

/** Only the command line needs it. */
export const loadExtractor = (): Promise<typeof import("./sheet/extract.ts")> => import("./sheet/extract.ts");
