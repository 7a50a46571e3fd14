export { byText } from "./by-text.ts";
export {
  asSentence,
  describe,
  type ErrorCode,
  LoadoutError,
  listProblems,
  printWarning,
  wrapError,
} from "./loadout-error.ts";
export { didYouMean, nearest } from "./near-names.ts";
export { printable, quote } from "./printable.ts";
