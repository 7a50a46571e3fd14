import { checkCanImport, IMPORT_FAILURE } from "#imports";
import { wrapError } from "./loadout-error.ts";

/**
 * Loads code at its first use. A failure is the machine's and not a file's, and the next use tries again.
 *
 * @example
 * const loadJpeg = onDemand(() => import("./jpeg.ts"));
 */
// @__NO_SIDE_EFFECTS__
export function onDemand<Code>(load: () => Promise<Code>): () => Promise<Code> {
  let loading: Promise<Code> | undefined;
  const start = async (): Promise<Code> => {
    checkCanImport();
    return load();
  };
  return () =>
    (loading ??= start().catch((cause) => {
      loading = undefined;
      throw wrapError(cause, IMPORT_FAILURE, "a part of Loadout could not be loaded");
    }));
}
