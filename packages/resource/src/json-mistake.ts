import { quote } from "@loadout/common";
import { printParseErrorCode, visit } from "jsonc-parser";

/** Says where text stops being JSON, and why. */
export function findJsonMistake(text: string): string | undefined {
  if (!text.trim()) return "the file is empty, which is not JSON";
  if (text.slice(0, 2).includes("\0")) return "it is not UTF-8 text; save it as UTF-8";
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
      { disallowComments: true },
    );
  } catch {
    // Either the first mistake stopped the parser, or the nesting is too deep for it.
  }
  return mistake;
}

function explain(code: string, text: string, offset: number, length: number): string {
  const found = text.slice(offset, offset + Math.min(length, 40));
  if (offset >= text.length) return "the file ends before everything in it is closed";
  if (code === "InvalidCommentToken") return "JSON cannot have comments";
  if (/^[\]}]/.test(found) && text.slice(0, offset).trimEnd().endsWith(",")) {
    return `remove the comma before ${quote(found)}`;
  }
  if (/^['‘“„]/.test(found)) return `use straight double quotes in ${found}`;
  if (/^\s/.test(found)) return "a special space character is here; type a plain space";
  const words = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
  return `${words} at ${quote(found)}`;
}
