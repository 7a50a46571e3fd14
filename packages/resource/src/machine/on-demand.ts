import { wrapError } from "@loadout/common";
import { checkCanImport, IMPORT_FAILURE } from "#machine";

/** Loads code at its first use. A failure is the machine's and not a file's, so the next use tries again. */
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
      throw wrapError(cause, IMPORT_FAILURE, "the code that decodes it could not be loaded");
    }));
}
