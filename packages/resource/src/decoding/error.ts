import { describe, isMachineFailure, LoadoutError } from "@loadout/common";

/** The error for what a decoder threw: `verdict` on the file, unless the file is not to blame. */
export function decodingError(cause: unknown, verdict: Error): Error {
  if (cause instanceof LoadoutError) return cause;
  if (isMachineFailure(cause)) {
    return new LoadoutError("io", `this machine could not decode it now (${describe(cause)})`, { cause });
  }
  return Object.assign(verdict, { cause });
}
