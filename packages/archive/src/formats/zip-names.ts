import { type Bytes, crc32, viewOf } from "@loadout/common";
import { extraField } from "./zip-layout.ts";

/** The upper half of code page 437, which the format prescribes for names that are not UTF-8. */
const CP437 =
  "\u00c7\u00fc\u00e9\u00e2\u00e4\u00e0\u00e5\u00e7\u00ea\u00eb\u00e8\u00ef\u00ee\u00ec\u00c4\u00c5" +
  "\u00c9\u00e6\u00c6\u00f4\u00f6\u00f2\u00fb\u00f9\u00ff\u00d6\u00dc\u00a2\u00a3\u00a5\u20a7\u0192" +
  "\u00e1\u00ed\u00f3\u00fa\u00f1\u00d1\u00aa\u00ba\u00bf\u2310\u00ac\u00bd\u00bc\u00a1\u00ab\u00bb" +
  "\u2591\u2592\u2593\u2502\u2524\u2561\u2562\u2556\u2555\u2563\u2551\u2557\u255d\u255c\u255b\u2510" +
  "\u2514\u2534\u252c\u251c\u2500\u253c\u255e\u255f\u255a\u2554\u2569\u2566\u2560\u2550\u256c\u2567" +
  "\u2568\u2564\u2565\u2559\u2558\u2552\u2553\u256b\u256a\u2518\u250c\u2588\u2584\u258c\u2590\u2580" +
  "\u03b1\u00df\u0393\u03c0\u03a3\u03c3\u00b5\u03c4\u03a6\u0398\u03a9\u03b4\u221e\u03c6\u03b5\u2229" +
  "\u2261\u00b1\u2265\u2264\u2320\u2321\u00f7\u2248\u00b0\u2219\u00b7\u221a\u207f\u00b2\u25a0\u00a0";
const UNICODE_NAME_FIELD = 0x7075;
const SLASH = 0x2f;
const BACKSLASH = 0x5c;
/** Looks like a backslash, and separates nothing. */
const WIDE_BACKSLASH = "\uff3c";
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** macOS writes UTF-8 without saying so, and Windows its old code page, at best with a Unicode copy. */
export function decodeUnicodeName(name: Bytes, extra: Bytes): string | undefined {
  const copy = extraField(extra, UNICODE_NAME_FIELD);
  const isCopyCurrent = copy && copy.length > 5 && viewOf(copy).getUint32(1, true) === crc32(name);
  try {
    return utf8.decode(isCopyCurrent ? copy.subarray(5) : name);
  } catch {
    return undefined;
  }
}

/** Shift JIS, GBK and Big5 have characters of two bytes whose second is a backslash's. */
function isHalfOfCharacter(name: Bytes, at: number): boolean {
  if (!(name[at - 1]! >= 0x80)) return false;
  // An accented letter that ends a Western word, in a zip whose separators are backslashes.
  const endsWord = /[a-z]/i.test(String.fromCharCode(name[at - 2] ?? 0)) && !(name[at - 3]! >= 0x80);
  return name.includes(SLASH) || !endsWord;
}

/** A zip does not say which code page it uses. Whichever it is, different names stay different. */
export function decodeLegacyName(name: Bytes): string {
  return Array.from(name, (byte, at) => {
    if (byte === BACKSLASH && isHalfOfCharacter(name, at)) return WIDE_BACKSLASH;
    return byte < 0x80 ? String.fromCharCode(byte) : CP437[byte - 0x80];
  }).join("");
}

/** Whether a local header's name is the directory's, as far as that is plain ASCII, in which no writers differ. */
export function namesBeginAlike(local: Bytes, name: string): boolean {
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    if (code > 126 || code === BACKSLASH || local[i]! > 126 || local[i] === BACKSLASH) return true;
    if (code !== local[i]) return false;
  }
  return true;
}

/** Whether two names have the same bytes, but for the kind of separator. */
export function namesAreEqual(first: Bytes, second: Bytes): boolean {
  const unified = (byte: number): number => (byte === BACKSLASH ? SLASH : byte);
  return first.length === second.length && first.every((byte, i) => unified(byte) === unified(second[i]!));
}
