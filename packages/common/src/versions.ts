// Versions and ranges by npm's rules, with prereleases taking part. The smallest library that gets them right is 3 kB.
import { byText } from "./by-text.ts";

interface Version {
  /** Major, minor and patch. In a range, only those before the first `x`. */
  readonly numbers: readonly number[];
  readonly prerelease: readonly string[];
}

type Condition = (version: Version) => boolean;

const VERSION = /(\d+)(?:\.(\d+))?(?:\.(\d+))?(?:-([\w.-]+))?/;
const CONDITION =
  /^([<>]=?|~>?|\^|)[v=]*([\dx*]+)(?:\.([\dx*]+)(?:\.([\dx*]+)(?:-([\w.-]+))?)?)?(?:\+[\w.-]+)?$/i;
const isNumber = (text = ""): boolean => /^\d+$/.test(text);

/** People write "1.2" and "v3". */
function readVersion(text = ""): Version | undefined {
  const [found, major, minor = 0, patch = 0, prerelease] = VERSION.exec(text) ?? [];
  if (!found) return undefined;
  return { numbers: [major, minor, patch].map(Number), prerelease: prerelease?.split(".") ?? [] };
}

/** Compares the first `count` numbers. */
function compareNumbers(a: Version, b: Version, count: number): number {
  const at = b.numbers.findIndex((number, i) => i < count && number !== a.numbers[i]);
  return at < 0 ? 0 : a.numbers[at]! - b.numbers[at]!;
}

/** A release comes after its prereleases, and in those a word comes after a number. */
function comparePrereleases(a: readonly string[], b: readonly string[]): number {
  if (a.length === 0 || b.length === 0) return b.length - a.length;
  for (const [i, x] of a.slice(0, b.length).entries()) {
    const y = b[i]!;
    const order = isNumber(x) && isNumber(y) ? +x - +y : +isNumber(y) - +isNumber(x) || byText(x, y);
    if (order) return order;
  }
  return a.length - b.length;
}

/** Compares as far as `b` is given, so 1.2.5 equals 1.2. */
const compare = (a: Version, b: Version): number =>
  compareNumbers(a, b, 3) || (b.numbers.length < 3 ? 0 : comparePrereleases(a.prerelease, b.prerelease));

function readCondition(text: string): Condition | undefined {
  const [found, operator = "", major, minor, patch, prerelease] = CONDITION.exec(text) ?? [];
  const parts = [major, minor, patch];
  if (!found || parts.some((part) => part && !/^(\d+|[x*])$/i.test(part))) return undefined;
  const numbers = parts.slice(0, [...parts, "x"].map(isNumber).indexOf(false)).map(Number);
  const bound = { numbers, prerelease: prerelease?.split(".") ?? [] };
  // `~` keeps major and minor, and `^` keeps all up to the first number that is not 0.
  const kept = operator === "^" ? numbers.findIndex((number) => number > 0) + 1 || 3 : 2;
  return (version) => {
    const order = compare(version, bound);
    if (/[~^]/.test(operator)) return order >= 0 && compareNumbers(version, bound, kept) === 0;
    if (order === 0) return operator !== "<" && operator !== ">";
    return operator.startsWith(order < 0 ? "<" : ">");
  };
}

/** The choices that `||` separates, each with the conditions that must all hold. */
function readRange(range: string): (Condition | undefined)[][] {
  return range.split("||").map((choice) => {
    const words = choice.trim().replace(/\s+/g, " ");
    const conditions = words.replace(/^(\S+) - (\S+)$/, ">=$1 <=$2").replace(/([<>=~^]) /g, "$1");
    return (conditions || "*").split(" ").map(readCondition);
  });
}

/** Whether text is a range, such as "^1.2" or ">=1.0 <3". */
export const isVersionRange = (range: string): boolean => readRange(range).flat().every(Boolean);

/** Whether a version is in a range. Text without a number is in none. */
export function isInRange(version: string | undefined, range: string): boolean {
  const read = readVersion(version);
  return !!read && readRange(range).some((conditions) => conditions.every((holds) => holds?.(read)));
}

/** Sorts the oldest first. Text without a number counts as 0.0.0. */
export function byVersion(a: string | undefined, b: string | undefined): number {
  const read = (text: string | undefined): Version => readVersion(text) ?? readVersion("0")!;
  return compare(read(a), read(b));
}
