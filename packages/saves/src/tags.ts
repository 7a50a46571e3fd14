import { LoadoutError, quote } from "@loadout/common";

/** Four ASCII characters, such as `"MOD1"`, or any 32-bit number. Letter case matters. */
export type Tag = string | number;

const SPELLED = /^[ -~]{4}$/;

/** Whether a value has 32 bits, signed or not. */
export function isCell(value: unknown): value is number {
  return typeof value === "number" && ((value | 0) === value || value >>> 0 === value);
}

/** A tag's cell. Its first character is the most significant byte. */
export function tagToCell(tag: Tag): number {
  if (isCell(tag)) return tag | 0;
  if (typeof tag !== "string" || !SPELLED.test(tag)) {
    const problem = `a tag is four ASCII characters, such as "MOD1", or a 32-bit number, not ${quote(String(tag))}.`;
    throw new LoadoutError("bad-argument", problem);
  }
  return (tag.charCodeAt(0) << 24) | (tag.charCodeAt(1) << 16) | (tag.charCodeAt(2) << 8) | tag.charCodeAt(3);
}

/** A tag as text where it can be spelled, else as its number. */
export function cellToTag(cell: number): Tag {
  const text = String.fromCharCode(cell >>> 24, (cell >>> 16) & 255, (cell >>> 8) & 255, cell & 255);
  return SPELLED.test(text) ? text : cell;
}

/** A tag as messages show it. */
export function showTag(cell: number): string {
  return `tag ${JSON.stringify(cellToTag(cell))}`;
}
