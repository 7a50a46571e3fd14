import { closeSync, openSync } from "node:fs";
import type { ErrorCode } from "../loadout-error.ts";

/** The code of the error when a part of Loadout cannot be loaded. */
export const IMPORT_FAILURE: ErrorCode = "io";

/** More files than any one `import()` opens. */
const SPARE_FILES = 8;

/** Throws if the process is out of file descriptors, because Node never repeats an `import()` that failed. */
export function checkCanImport(): void {
  const opened: number[] = [];
  try {
    while (opened.length < SPARE_FILES) opened.push(openSync(process.execPath, "r"));
  } catch (error) {
    if (/^E[MN]FILE$/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
  } finally {
    for (const descriptor of opened) closeSync(descriptor);
  }
}
