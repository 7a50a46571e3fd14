export { byText } from "./by-text.ts";
export { describe, type ErrorCode, LoadoutError, listProblems, wrapError } from "./loadout-error.ts";
export { didYouMean, nearest } from "./near-names.ts";
export { printable, quote } from "./printable.ts";
