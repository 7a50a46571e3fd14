// Narrows a bundle's paths or names down to the few that may be one slip away from a given one. It makes no
// string and no object for any of them, so a game of 100,000 files is indexed in some milliseconds.

import { extensionAt, fold } from "@loadout/bundle";

/** More texts than this under one hash, as for "idle" in every character's folder, tell nothing. */
const MOST_PER_HASH = 16;
const ROOMY_BUCKETS = 2 ** 15;
const SLASH = 0x2f;
const LOWER_CASE_BIT = 0x20;
const ASCII_END = 0x80;

/** Any fixed, well-spread number for each character. */
function spread(code: number): number {
  const mixed = Math.imul(code, 0x9e3779b1);
  const twice = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
  return twice ^ (twice >>> 13);
}

/** Letter case does not count, and spaces, "_" and "-" weigh nothing. */
const ASCII_WEIGHTS = Int32Array.from({ length: ASCII_END }, (_, code) => {
  const character = String.fromCharCode(code).toLowerCase();
  return " _-".includes(character) ? 0 : spread(character.charCodeAt(0));
});
const LETTER_WEIGHTS = ASCII_WEIGHTS.slice(0x61 /* a */, 0x7b);
const weightOf = (code: number): number => (code < ASCII_END ? ASCII_WEIGHTS[code]! : spread(code));

/** Two hashes of a stretch of text. One object serves for all the texts. */
class Hashes {
  /** The same in any order of the letters, and a letter's weight away for one letter more or less. */
  sum = 0;
  /** Of what follows the last slash. */
  lastPart = 0;

  /** Gives `false` if the text is not ASCII. The hashes then hold only if it was folded. */
  read(text: string, start: number, end: number): boolean {
    let sum = 0;
    let digits = 0;
    let lastPart = 0;
    let allBits = 0;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      allBits |= code;
      lastPart = code === SLASH ? 0 : (Math.imul(lastPart, 31) + (code | LOWER_CASE_BIT)) | 0;
      // Digits are never a slip, so their order counts. "walk123" and "walk321" would otherwise crowd one hash.
      if (code >= 0x30 && code <= 0x39) digits = (Math.imul(digits, 31) + code) | 0;
      else sum = (sum + weightOf(code)) | 0;
    }
    this.sum = (sum + spread(digits)) | 0;
    this.lastPart = spread(lastPart);
    return allBits < ASCII_END;
  }
}

/** Rows by a hash of theirs. It fills several times faster than a `Map` of arrays. */
class RowsByHash {
  readonly #hashes: Int32Array;
  /** Each bucket's first row, and each row's next. Rows count from 1 here, so that 0 ends a chain. */
  readonly #first: Int32Array;
  readonly #next: Int32Array;
  /** For each bucket, a bit for the top four bits of each hash in it. Most searches for nothing end here. */
  readonly #marks: Uint16Array;

  constructor(hashes: Int32Array) {
    // Spare buckets make a search for nothing quicker, for as long as the table fits the processor's cache.
    const wanted = Math.max(hashes.length, Math.min(16 * hashes.length, ROOMY_BUCKETS));
    const buckets = 2 ** Math.ceil(Math.log2(wanted || 1));
    const [first, next] = [new Int32Array(buckets), new Int32Array(hashes.length)];
    const marks = new Uint16Array(buckets);
    for (let row = hashes.length - 1; row >= 0; row--) {
      const bucket = hashes[row]! & (buckets - 1);
      next[row] = first[bucket]!;
      first[bucket] = row + 1;
      marks[bucket]! |= 1 << (hashes[row]! >>> 28);
    }
    this.#hashes = hashes;
    this.#first = first;
    this.#next = next;
    this.#marks = marks;
  }

  /** Adds the rows of each hash that is `base` plus one of `offsets`. */
  collectAround(base: number, offsets: Int32Array, rows: number[]): void {
    const marks = this.#marks;
    const lastBucket = marks.length - 1;
    for (let i = 0; i < offsets.length; i++) {
      const hash = (base + offsets[i]!) | 0;
      if (marks[hash & lastBucket]! & (1 << (hash >>> 28))) this.collect(hash, rows);
    }
  }

  collect(hash: number, rows: number[]): void {
    const bucket = hash & (this.#marks.length - 1);
    let link = this.#first[bucket]!;
    for (let steps = 0; link > 0 && steps < MOST_PER_HASH; link = this.#next[link - 1]!, steps++)
      if (this.#hashes[link - 1] === hash) rows.push(link - 1);
  }
}

/** Its searches take a folded key, and give texts as they are spelled. Some of those only share a hash. */
export class SlipIndex {
  readonly #texts: string;
  /** Where each text begins, and last where they end. */
  readonly #starts = [0];
  readonly #hashes = new Hashes();
  readonly #bySum: RowsByHash;
  readonly #byLastPart: RowsByHash;

  /** `texts` has a NUL after each. The key of a path is without its extension. */
  constructor(texts: string, arePaths: boolean) {
    const [starts, hashes] = [this.#starts, this.#hashes];
    for (let end = texts.indexOf("\0"); end >= 0; end = texts.indexOf("\0", end + 1)) starts.push(end + 1);
    this.#texts = texts;
    const read = (text: string, start: number, end: number): boolean =>
      hashes.read(text, start, arePaths ? extensionAt(text, start, end) : end);
    const [sums, lastParts] = [new Int32Array(starts.length - 1), new Int32Array(starts.length - 1)];
    for (let row = 0; row < sums.length; row++) {
      if (!read(texts, starts[row]!, starts[row + 1]! - 1)) {
        const folded = fold(this.#textAt(row));
        read(folded, 0, folded.length);
      }
      sums[row] = hashes.sum;
      lastParts[row] = hashes.lastPart;
    }
    this.#bySum = new RowsByHash(sums);
    this.#byLastPart = new RowsByHash(lastParts);
  }

  #textAt(row: number): string {
    return this.#texts.slice(this.#starts[row], this.#starts[row + 1]! - 1);
  }

  /** The texts that end as the key does, in any folder. */
  withLastPartOf(key: string): string[] {
    const rows: number[] = [];
    this.#hashes.read(key, key.lastIndexOf("/") + 1, key.length);
    this.#byLastPart.collect(this.#hashes.lastPart, rows);
    return rows.map((row) => this.#textAt(row));
  }

  /** The texts with the key's letters, but for one more or less or, with `anyLetter`, one that it has not. */
  withLettersOf(key: string, anyLetter: boolean): string[] {
    this.#hashes.read(key, 0, key.length);
    const { sum } = this.#hashes;
    const table = this.#bySum;
    const rows: number[] = [];
    table.collect(sum, rows);
    if (anyLetter) table.collectAround(sum, LETTER_WEIGHTS, rows);
    for (let at = 0; at < key.length; at++) {
      const code = key.charCodeAt(at);
      if (code < 0x61 /* a */) continue;
      const without = (sum - weightOf(code)) | 0;
      table.collect(without, rows);
      if (anyLetter) table.collectAround(without, LETTER_WEIGHTS, rows);
      else table.collect((sum + weightOf(code)) | 0, rows);
    }
    return Array.from(new Set(rows), (row) => this.#textAt(row));
  }
}
