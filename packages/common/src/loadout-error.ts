import { printable } from "./printable.ts";

/** What went wrong, for programs to act on. `docs/errors.md` explains each code. */
export type ErrorCode =
  | "aborted"
  | "bad-archive"
  | "bad-argument"
  | "bad-declaration"
  | "bad-manifest"
  | "bad-mod"
  | "bad-packet"
  | "bad-plugin"
  | "bad-resource"
  | "bad-save"
  | "bad-value"
  | "changed"
  | "closed"
  | "conflict"
  | "cycle"
  | "integrity"
  | "io"
  | "limit"
  | "network"
  | "not-found"
  | "over-budget"
  | "preload-failed"
  | "unknown-type"
  | "unsupported";

/** Every error and warning that Loadout raises. Its message is safe to print on a terminal. */
export class LoadoutError extends Error {
  override readonly name = "LoadoutError";
  /** What went wrong. */
  readonly code: ErrorCode;
  /** When a resource did not load, or loaded with a flaw: the bundle whose file is at fault. */
  readonly bundle: string | undefined;
  /** That file's path. */
  readonly path: string | undefined;

  constructor(
    code: ErrorCode,
    message: string,
    options?: { cause?: unknown; bundle?: string; path?: string },
  ) {
    super(message.split("\n").map(printable).join("\n"), options);
    this.code = code;
    this.bundle = options?.bundle;
    this.path = options?.path;
  }

  override toString(): string {
    return `${this.name} [${this.code}]: ${this.message}`;
  }
}

/** The message of anything that was thrown. */
export function describe(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** Passes a `LoadoutError` through, and turns anything else into one that says where it happened. */
export function wrapError(cause: unknown, code: ErrorCode, where: string): LoadoutError {
  if (cause instanceof LoadoutError) return cause;
  return new LoadoutError(code, `${where}: ${describe(cause)}`, { cause });
}

/** One problem as it is, or several as a list under their count. */
export function listProblems(problems: readonly string[]): string {
  return problems.length === 1 ? problems[0]! : `${problems.length} problems:\n  ${problems.join("\n  ")}`;
}

/** Ends text with a full stop, unless it has one or asks a question. */
export function asSentence(text: string): string {
  return text.replace(/(?<![.?])$/, ".");
}

/** What happens to a warning that nobody listens for. */
export function printWarning(warning: LoadoutError): void {
  console.warn(String(warning));
}

/** The error for a call on something that has been closed. */
export function closed(label: string): LoadoutError {
  return new LoadoutError("closed", `${label} is closed.`);
}
