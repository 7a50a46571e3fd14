import { describe, type ErrorCode, LoadoutError } from "@loadout/common";

/** Says where something that was thrown happened: in which plugin, record or field. */
export function locate(cause: unknown, where: string, code?: ErrorCode): LoadoutError {
  const own = cause instanceof LoadoutError ? cause.code : "bad-value";
  return new LoadoutError(code ?? own, `${where}: ${describe(cause)}`, { cause });
}

/** The error for bytes that break the format. */
export function damaged(problem: string): LoadoutError {
  return new LoadoutError("bad-plugin", problem);
}

/** The error for a value that cannot be written. */
export function badValue(problem: string): LoadoutError {
  return new LoadoutError("bad-value", problem);
}

/** A FormID or object ID as modding tools print it. */
export function hex(id: number, digits = 8): string {
  return id.toString(16).toUpperCase().padStart(digits, "0");
}
