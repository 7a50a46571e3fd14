import { describe, LoadoutError } from "@loadout/common";

/** The error for what a decoder threw: `verdict` on the file, unless the file is not to blame. */
export function decodingError(cause: unknown, verdict: Error): Error {
  if (cause instanceof LoadoutError) return cause;
  if (cause instanceof RangeError && /allocat|memory/i.test(cause.message)) {
    return new LoadoutError("io", `there is no memory left to decode it (${describe(cause)})`, { cause });
  }
  return Object.assign(verdict, { cause });
}
