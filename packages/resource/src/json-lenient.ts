import { quote } from "@loadout/common";
import type { ParsedJson } from "./json.ts";

/** Parses what `JSON.parse` has refused. `checkCost` gets the strict text first, and gives its size. */
export function parseLeniently(text: string, checkCost: (strict: string) => number): ParsedJson {
  const strictText = toStrictJson(text);
  if (!strictText.trim()) throw new Error("the file is empty, which is not JSON");
  const size = checkCost(strictText);
  try {
    return { data: JSON.parse(strictText), size, strictText };
  } catch (cause) {
    throw new Error(findMistake(text) ?? String(cause), { cause });
  }
}

const SPACE = /[ \t\r\n]*/y;
/** A comment, which may lack its end; a word or a number; or any one character. */
const TOKEN = /\/\/[^\r\n]*|\/\*.*?(?:\*\/|$)|[^ \t\r\n[\]{},:"/]+|./sy;
/** One pattern for a whole string would run out of stack on millions of escapes. */
const IN_STRING = /[^"\\\r\n]*(?:\\[^\r\n])?/y;

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

function endOfToken(text: string, start: number): number {
  if (text[start] !== '"') return endOf(TOKEN, text, start);
  for (let at = start + 1; ; ) {
    if (text[at] === '"') return at + 1;
    const end = endOf(IN_STRING, text, at);
    if (end === at) return end;
    at = end;
  }
}

/** Visits each token, and last an empty one, until `visit` gives a result. */
function scan<T>(text: string, visit: (token: string, start: number) => T | undefined): T | undefined {
  for (let end = 0; ; ) {
    const start = endOf(SPACE, text, end);
    end = endOfToken(text, start);
    const result = visit(text.slice(start, end), start);
    if (result !== undefined || start === end) return result;
  }
}

const isComment = (token: string): boolean =>
  token.startsWith("//") || (token.startsWith("/*") && token.slice(2).endsWith("*/"));

/** Takes out comments and trailing commas. */
function toStrictJson(text: string): string {
  const kept: string[] = [];
  let keptUpTo = 0;
  let previous = "";
  /** Where in `kept` the last comma is, while it may still turn out to be a trailing one. */
  let comma = -1;
  scan(text, (token, start): undefined => {
    const cut = (replacement: string): void => {
      kept.push(text.slice(keptUpTo, start), replacement);
      keptUpTo = start + token.length;
    };
    if (isComment(token)) {
      cut(" ");
      return;
    }
    if (comma >= 0 && (token === "]" || token === "}")) kept[comma] = "";
    comma = -1;
    if (token === "," && !"[{".includes(previous) && mayBeTrailing(text, start)) {
      cut(",");
      comma = kept.length - 1;
    }
    previous = token;
  });
  return kept.join("") + text.slice(keptUpTo);
}

const mayBeTrailing = (text: string, comma: number): boolean =>
  "]}/".includes(text.charAt(endOf(SPACE, text, comma + 1)));

function isLiteral(token: string): boolean {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}

type Expected = "value" | "property name" | "colon" | "comma" | "end of file";

/** Says where text stops being JSON, and why, which not every engine does. */
function findMistake(text: string): string | undefined {
  /** The brackets that will close what is open, innermost last. */
  const closers: string[] = [];
  let expected: Expected = "value";
  const afterValue = (): Expected => (closers.length > 0 ? "comma" : "end of file");
  const member = (): Expected => (closers.at(-1) === "}" ? "property name" : "value");

  /** What must follow a token, or nothing if the token cannot be here. */
  function follow(token: string): Expected | undefined {
    if (token === closers.at(-1) && (expected === "comma" || expected === member())) {
      closers.pop();
      return afterValue();
    }
    if (expected === "comma") return token === "," ? member() : undefined;
    if (expected === "colon") return token === ":" ? "value" : undefined;
    if (expected === "property name") return token[0] === '"' && isLiteral(token) ? "colon" : undefined;
    if (expected === "end of file") return token ? undefined : expected;
    if (token !== "[" && token !== "{") return isLiteral(token) ? afterValue() : undefined;
    closers.push(token === "[" ? "]" : "}");
    return member();
  }

  return scan(text, (token, start) => {
    const next = isComment(token) ? expected : follow(token);
    if (next) {
      expected = next;
      return undefined;
    }
    const lines = text.slice(0, start).split(/\r\n?|\n/);
    return `bad JSON at line ${lines.length}, column ${lines.at(-1)!.length + 1}: ${explain(token, expected)}`;
  });
}

function explain(token: string, expected: Expected): string {
  const found = token.slice(0, 40);
  if (!token) return "the file ends before everything in it is closed";
  if (/^['‘“„]/.test(found)) return `use straight double quotes in ${found}`;
  if (/\s/.test(found) && !/^["/]/.test(found))
    return "a special space character is here; type a plain space";
  if (token.startsWith("/*")) return "this comment is never closed";
  if (token[0] === '"' && !isLiteral(token)) {
    return `the string ${found} is not closed on its line, or has a tab or a lone backslash`;
  }
  return `${expected} expected at ${quote(found)}`;
}
