// Control characters drive terminals, and bidirectional overrides reorder the text around them.
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

// Text that was copied from a web page has these, and two names that differ by one look the same.
const INVISIBLE = /[\u00a0\u200b\ufeff]/g;

const spellOut = (char: string): string => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;

/** Spells out control characters, so that text from a mod stays text on a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, spellOut);
}

/** A name or path as messages show it. */
export function quote(text: string): string {
  const short = text.length > 300 ? `${text.slice(0, 300)}\u2026` : text;
  return `"${printable(short).replace(INVISIBLE, spellOut)}"`;
}
