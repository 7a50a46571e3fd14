// Control characters drive terminals, and bidirectional overrides reorder the text around them.
const UNPRINTABLE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Spells out control characters, so that text from a mod stays text on a terminal. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A name or path as messages show it. */
export function quote(text: string): string {
  return `"${printable(text.length > 300 ? `${text.slice(0, 300)}\u2026` : text)}"`;
}
