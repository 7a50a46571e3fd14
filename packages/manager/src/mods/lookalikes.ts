// Finds the path or name of the game's that a mod's maker meant. A new file often looks much like an old one,
// as "level4" and "level3" or "bat" and "cat" do, so only what looks like a slip of the hand counts.

import { extensionAt, fold, nameOf } from "@loadout/bundle";

/** A path or name of the game's that is close to another. */
export interface Lookalike {
  readonly meant: string;
  /** A new file would hardly be called so, as with swapped letters. Otherwise it may be chance. */
  readonly isSure: boolean;
}

const SEPARATORS = /[ _-]/g;
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const SHORTEST_WORD = 4;
/** More texts than this under one key, as for "idle" in every character's folder, tell nothing. */
const MOST_PER_KEY = 16;
const SLASH = 0x2f;

/** Any fixed, well-spread number for each character. Spaces, "_" and "-" count for nothing. */
function weightOf(code: number): number {
  if (code === 0x20 || code === 0x5f || code === 0x2d) return 0;
  const mixed = Math.imul(code, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 10;
}

/** The same in any order of the characters, and one step away for one character more, less or other. */
function sumOf(text: string, start = 0, end = text.length): number {
  let sum = 0;
  for (let i = start; i < end; i++) sum = (sum + weightOf(text.charCodeAt(i))) | 0;
  return sum;
}

function hashOfLastPart(text: string, end: number): number {
  let hash = 0;
  for (let i = end - 1; i >= 0 && text.charCodeAt(i) !== SLASH; i--)
    hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0;
  return hash;
}

/** Rows by a hash of theirs. It fills several times faster than a `Map` of arrays, which counts for a large game. */
class RowsByHash {
  readonly #hashes: Int32Array;
  /** Each bucket's first row, and each row's next. Rows count from 1 here, so that 0 ends a chain. */
  readonly #first: Int32Array;
  readonly #next: Int32Array;

  constructor(hashes: Int32Array) {
    this.#hashes = hashes;
    this.#first = new Int32Array(2 ** Math.ceil(Math.log2(hashes.length * 4 + 1)));
    this.#next = new Int32Array(hashes.length);
    for (let row = hashes.length - 1; row >= 0; row--) {
      const bucket = hashes[row]! & (this.#first.length - 1);
      this.#next[row] = this.#first[bucket]!;
      this.#first[bucket] = row + 1;
    }
  }

  collect(hash: number, rows: number[]): void {
    let link = this.#first[hash & (this.#first.length - 1)]!;
    for (let steps = 0; link > 0 && steps < MOST_PER_KEY; link = this.#next[link - 1]!, steps++)
      if (this.#hashes[link - 1] === hash) rows.push(link - 1);
  }
}

const LETTER_WEIGHTS = Array.from(LETTERS, (letter) => sumOf(letter));
const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
const parentOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

/** Whether two folded texts differ by one slip, and how surely. */
export function slipBetween(typed: string, meant: string): "sure" | "possible" | undefined {
  if (typed.replace(SEPARATORS, "") === meant.replace(SEPARATORS, ""))
    return String(typed.match(/\d+/g)) === String(meant.match(/\d+/g)) ? "sure" : undefined;
  let start = 0;
  while (typed[start] === meant[start]) start++;
  let end = 0;
  while (start + end < Math.min(typed.length, meant.length) && typed.at(-1 - end) === meant.at(-1 - end))
    end++;
  const [was, is] = [meant.slice(start, meant.length - end), typed.slice(start, typed.length - end)];
  if (!/^\p{L}+$/u.test(was + is)) return undefined;
  const before = /\p{L}*$/u.exec(meant.slice(0, start))![0];
  const after = /^\p{L}*/u.exec(meant.slice(meant.length - end))![0];
  const length = before.length + was.length + after.length;
  if (was.length === 2 && is === was[1]! + was[0]) return length > 2 ? "sure" : undefined;
  if (was.length > 1 || is.length > 1 || length < SHORTEST_WORD) return undefined;
  if (was + is === before.at(-1)) return "sure";
  // Words that differ in their first letter are mostly other words.
  return before ? "possible" : undefined;
}

/** The paths or the names of a bundle, to be searched for lookalikes in a time that does not grow with them. */
export class Lookalikes {
  readonly #folded: readonly string[];
  readonly #arePaths: boolean;
  readonly #spell: (row: number) => string;
  readonly #bySum: RowsByHash;
  readonly #byLastPart: RowsByHash;

  /** The extensions of paths are not compared. `spell` gives a text as the game writes it. */
  constructor(folded: readonly string[], arePaths: boolean, spell: (row: number) => string) {
    this.#folded = folded;
    this.#arePaths = arePaths;
    this.#spell = spell;
    const [sums, lastParts] = [new Int32Array(folded.length), new Int32Array(folded.length)];
    for (let row = 0; row < folded.length; row++) {
      const text = folded[row]!;
      const end = arePaths ? extensionAt(text) : text.length;
      sums[row] = sumOf(text, 0, end);
      lastParts[row] = hashOfLastPart(text, end);
    }
    this.#bySum = new RowsByHash(sums);
    this.#byLastPart = new RowsByHash(lastParts);
  }

  static of(texts: readonly string[], arePaths: boolean): Lookalikes {
    return new Lookalikes(texts.map(fold), arePaths, (row) => texts[row]!);
  }

  /** Searches among the folded texts that `suits` accepts. */
  find(folded: string, suits: (other: string) => boolean, sureOnly: boolean): Lookalike | undefined {
    const key = this.#keyOf(folded);
    const found = [...this.#inOtherFolder(key, suits), ...this.#mistyped(key, suits, sureOnly)];
    return found.find(({ isSure }) => isSure) ?? (sureOnly ? undefined : found[0]);
  }

  #keyOf(folded: string): string {
    return this.#arePaths ? nameOf(folded) : folded;
  }

  #inOtherFolder(key: string, suits: (other: string) => boolean): Lookalike[] {
    const rows: number[] = [];
    this.#byLastPart.collect(hashOfLastPart(key, key.length), rows);
    const namesakes = rows.filter((row) => {
      const text = this.#folded[row]!;
      return suits(text) && lastPart(this.#keyOf(text)) === lastPart(key);
    });
    return namesakes.flatMap((row) => {
      const other = this.#keyOf(this.#folded[row]!);
      const [folder, otherFolder] = [parentOf(key), parentOf(other)];
      const isSure = other.endsWith(`/${key}`) || (otherFolder !== "" && key.endsWith(`/${other}`));
      // Deep in a game, names repeat, as in "heroes/wizard/idle" and "heroes/knight/idle".
      const isNear =
        !folder.includes("/") || parentOf(folder) === otherFolder || parentOf(otherFolder) === folder;
      const isTelling = namesakes.length === 1 && isNear && !/^\d+$/.test(lastPart(key));
      return isSure || isTelling ? { meant: this.#spell(row), isSure } : [];
    });
  }

  /** Tries the sums of the key with each of its letters taken out, and with each letter put in. */
  #mistyped(key: string, suits: (other: string) => boolean, sureOnly: boolean): Lookalike[] {
    const sum = sumOf(key);
    const own: number[] = [];
    for (let i = 0; i < key.length; i++) {
      const weight = key.charCodeAt(i) >= 0x61 /* a */ ? sumOf(key, i, i + 1) : 0;
      if (weight !== 0 && !own.includes(weight)) own.push(weight);
    }
    const rows: number[] = [];
    const collect = (change: number): void => this.#bySum.collect((sum + change) | 0, rows);
    collect(0);
    for (const added of sureOnly ? own : LETTER_WEIGHTS) collect(added);
    for (const removed of own) {
      collect(-removed);
      if (!sureOnly) for (const added of LETTER_WEIGHTS) if (added !== removed) collect(added - removed);
    }
    return rows.flatMap((row) => {
      const text = this.#folded[row]!;
      const other = this.#keyOf(text);
      const slip = other !== key && suits(text) && slipBetween(key, other);
      return slip ? { meant: this.#spell(row), isSure: slip === "sure" } : [];
    });
  }
}
