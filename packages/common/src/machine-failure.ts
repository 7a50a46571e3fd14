import { LoadoutError } from "./loadout-error.ts";

const SYSTEM_CODES = /^(EMFILE|ENFILE|ENOMEM|ENOSPC|EDQUOT|EIO|Z_MEM_ERROR|ERR_MEMORY_ALLOCATION_FAILED)$/;
/** A failed allocation has no code, only each engine's words for it. */
const NO_MEMORY = /allocation failed|out of memory|could not allocate/i;

/** Whether the machine or its network ran out of something or broke. That says nothing about the file that was being read. */
export function isMachineFailure(error: unknown): boolean {
  if (error instanceof LoadoutError) return error.code === "io" || error.code === "network";
  const { code = "", message = "" } = Object(error) as { code?: string; message?: string };
  return SYSTEM_CODES.test(code) || NO_MEMORY.test(message);
}
