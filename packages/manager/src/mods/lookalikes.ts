// Finds the path or name of the game's that a mod's maker meant. A new file often looks much like an old one,
// as "level4" and "level3" or "bat" and "cat" do, so only what looks like a slip of the hand counts.

import { fold, nameOf } from "@loadout/bundle";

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

/** Any fixed, well-spread number for each character. Spaces, "_" and "-" count for nothing. */
function weightOf(code: number): number {
  if (code === 0x20 || code === 0x5f || code === 0x2d) return 0;
  const mixed = Math.imul(code, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b) >> 10;
}

/** The same in any order of the characters, and one step away for one character more, less or other. */
function sumOf(text: string): number {
  let sum = 0;
  for (let i = 0; i < text.length; i++) sum += weightOf(text.charCodeAt(i));
  return sum;
}

const LETTER_WEIGHTS = Array.from(LETTERS, sumOf);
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
  readonly #bySum = new Map<number, string[]>();
  readonly #byLastPart = new Map<string, string[]>();
  readonly #keyOf: (text: string) => string;

  /** The extensions of paths are not compared. */
  constructor(texts: Iterable<string>, arePaths: boolean) {
    this.#keyOf = arePaths ? (text) => nameOf(fold(text)) : fold;
    const add = <Key>(map: Map<Key, string[]>, key: Key, text: string): void => {
      const known = map.get(key);
      if (!known) map.set(key, [text]);
      else if (known.length < MOST_PER_KEY) known.push(text);
    };
    for (const text of texts) {
      const key = this.#keyOf(text);
      add(this.#bySum, sumOf(key), text);
      add(this.#byLastPart, lastPart(key), text);
    }
  }

  /** Searches among the texts that `suits` accepts. With `sureOnly` it takes about ten times less. */
  find(text: string, suits: (meant: string) => boolean, sureOnly: boolean): Lookalike | undefined {
    const key = this.#keyOf(text);
    const found = [...this.#inOtherFolder(key, suits), ...this.#mistyped(key, suits, sureOnly)];
    return found.find(({ isSure }) => isSure) ?? (sureOnly ? undefined : found[0]);
  }

  *#inOtherFolder(key: string, suits: (meant: string) => boolean): Generator<Lookalike> {
    const namesakes = this.#byLastPart.get(lastPart(key))?.filter(suits) ?? [];
    for (const meant of namesakes) {
      const other = this.#keyOf(meant);
      const [folder, otherFolder] = [parentOf(key), parentOf(other)];
      // As "heroes/wizard/idle" is beside "heroes/knight/idle".
      const isSibling = parentOf(folder) !== "" && parentOf(folder) === parentOf(otherFolder);
      if (other.endsWith(`/${key}`) || (otherFolder && key.endsWith(`/${other}`)))
        yield { meant, isSure: true };
      else if (namesakes.length === 1 && !isSibling && !/^\d+$/.test(lastPart(key)))
        yield { meant, isSure: false };
    }
  }

  *#mistyped(key: string, suits: (meant: string) => boolean, sureOnly: boolean): Generator<Lookalike> {
    const sum = sumOf(key);
    const own = Array.from(new Set(key.match(/\p{L}/gu)), sumOf);
    for (const removed of [0, ...own]) {
      const added = !sureOnly ? LETTER_WEIGHTS : removed === 0 ? own : [];
      for (let i = -1; i < added.length; i++) {
        const texts = this.#bySum.get(sum - removed + (i < 0 ? 0 : added[i]!));
        if (!texts) continue;
        for (const meant of texts) {
          const other = this.#keyOf(meant);
          const slip = other !== key && suits(meant) && slipBetween(key, other);
          if (slip) yield { meant, isSure: slip === "sure" };
        }
      }
    }
  }
}
