import type { ErrorCode } from "../loadout-error.ts";

/** The code of the error when a part of Loadout cannot be loaded. */
export const IMPORT_FAILURE: ErrorCode = "network";

/** A browser repeats an `import()` that failed, so it may always try. */
export function checkCanImport(): void {}
