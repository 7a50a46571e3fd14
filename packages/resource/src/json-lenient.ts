import { quote } from "@loadout/common";
// The package's main file is UMD, whose `require` calls a bundler cannot follow.
import { createScanner, printParseErrorCode, visit } from "jsonc-parser/lib/esm/main.js";
import type { Json } from "./json.ts";

/** Parses what `JSON.parse` has refused. `checkCost` gets the strict text first, and gives its size. */
export function parseLeniently(
  text: string,
  checkCost: (strict: string) => number,
): { data: Json; size: number } {
  const strict = toStrictJson(text);
  const size = checkCost(strict);
  try {
    return { data: JSON.parse(strict), size };
  } catch (cause) {
    throw new Error(findMistake(text) ?? String(cause), { cause });
  }
}

/** Takes out comments and trailing commas. The library's own parser would let `__proto__` set a prototype. */
function toStrictJson(text: string): string {
  const scanner = createScanner(text);
  const kept: string[] = [];
  let keptUpTo = 0;
  let previous = "";
  /** Where in `kept` the last comma is, while it may still turn out to be a trailing one. */
  let comma = -1;
  const cut = (start: number, replacement: string): void => {
    kept.push(text.slice(keptUpTo, start), replacement);
    keptUpTo = scanner.getPosition();
  };

  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const start = scanner.getTokenOffset();
    const first = text[start]!;
    if (" \t\r\n".includes(first)) continue;
    if (first === "/" && "/*".includes(text[start + 1] ?? "?") && !scanner.getTokenError()) {
      cut(start, " ");
      continue;
    }
    if (comma >= 0 && (first === "]" || first === "}")) kept[comma] = "";
    comma = -1;
    if (first === "," && !"[{".includes(previous) && mayBeTrailing(text, start)) {
      cut(start, ",");
      comma = kept.length - 1;
    }
    previous = first;
  }
  return kept.join("") + text.slice(keptUpTo);
}

const BRACKET_OR_COMMENT = /\s*[\]}/]/y;

function mayBeTrailing(text: string, comma: number): boolean {
  BRACKET_OR_COMMENT.lastIndex = comma + 1;
  return BRACKET_OR_COMMENT.test(text);
}

/** Says where text stops being JSON, and why, which not every engine does. */
function findMistake(text: string): string | undefined {
  if (!text.trim()) return "the file is empty, which is not JSON";
  let mistake: string | undefined;
  try {
    visit(
      text,
      {
        onError(code, offset, length, line, column) {
          const why = explain(printParseErrorCode(code), text, offset, length);
          mistake = `bad JSON at line ${line + 1}, column ${column + 1}: ${why}`;
          throw mistake;
        },
      },
      { allowTrailingComma: true },
    );
  } catch {
    // Either the first mistake stopped the parser, or the nesting is too deep for it.
  }
  return mistake;
}

function explain(code: string, text: string, offset: number, length: number): string {
  const found = text.slice(offset, offset + Math.min(length, 40));
  if (offset >= text.length) return "the file ends before everything in it is closed";
  if (/^['‘“„]/.test(found)) return `use straight double quotes in ${found}`;
  if (/^\s/.test(found)) return "a special space character is here; type a plain space";
  const words = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  return `${words} at ${quote(found)}`;
}
