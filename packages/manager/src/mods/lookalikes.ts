// Finds the path or name of the game's that a mod's maker meant. A new file often looks much like an old one,
// as "level4" and "level3" or "bat" and "cat" do, so only what looks like a slip of the hand counts.

import { type FileTable, fold, nameOf } from "@loadout/bundle";
import { SlipIndex } from "./slip-index.ts";

/** A path or name of the game's that is close to another. */
export interface Lookalike {
  readonly meant: string;
  /** A new file would hardly be called so, as with swapped letters. Otherwise it may be chance. */
  readonly isSure: boolean;
}

const SEPARATORS = /[ _-]/g;
const SHORTEST_WORD = 4;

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
  readonly #index: SlipIndex;
  readonly #arePaths: boolean;
  readonly #spell: (text: string) => string | undefined;

  /** The extensions of paths are not compared. `spell` gives a text as the game writes it, if it has it. */
  private constructor(texts: string, arePaths: boolean, spell: (text: string) => string | undefined) {
    this.#index = new SlipIndex(texts, arePaths);
    this.#arePaths = arePaths;
    this.#spell = spell;
  }

  static of(texts: readonly string[], arePaths: boolean): Lookalikes {
    return new Lookalikes(texts.map((text) => `${text}\0`).join(""), arePaths, (text) => text);
  }

  static ofFiles(files: FileTable): Lookalikes {
    return new Lookalikes(files.pathText(), true, (path) => files.get(path)?.path);
  }

  /** Searches among the folded texts that `suits` accepts. */
  find(folded: string, suits: (other: string) => boolean, sureOnly: boolean): Lookalike | undefined {
    const key = this.#keyOf(folded);
    const found = [
      ...inOtherFolder(key, this.#candidates(this.#index.withLastPartOf(key), suits)),
      ...mistyped(key, this.#candidates(this.#index.withLettersOf(key, !sureOnly), suits)),
    ];
    return found.find(({ isSure }) => isSure) ?? (sureOnly ? undefined : found[0]);
  }

  #keyOf(folded: string): string {
    return this.#arePaths ? nameOf(folded) : folded;
  }

  #candidates(texts: readonly string[], suits: (other: string) => boolean): Candidate[] {
    const candidates: Candidate[] = [];
    for (const text of texts) {
      const folded = fold(text);
      const meant = suits(folded) && this.#spell(text);
      if (meant) candidates.push({ meant, other: this.#keyOf(folded) });
    }
    return candidates;
  }
}

/** A text of the game's, and its key: folded, and for a path without its extension. */
interface Candidate {
  readonly meant: string;
  readonly other: string;
}

function inOtherFolder(key: string, candidates: readonly Candidate[]): Lookalike[] {
  const namesakes = candidates.filter(({ other }) => lastPart(other) === lastPart(key));
  return namesakes.flatMap(({ meant, other }) => {
    const [folder, otherFolder] = [parentOf(key), parentOf(other)];
    const isSure = other.endsWith(`/${key}`) || (otherFolder !== "" && key.endsWith(`/${other}`));
    // Deep in a game, names repeat, as in "heroes/wizard/idle" and "heroes/knight/idle".
    const isNear =
      !folder.includes("/") || parentOf(folder) === otherFolder || parentOf(otherFolder) === folder;
    const isTelling = namesakes.length === 1 && isNear && !/^\d+$/.test(lastPart(key));
    return isSure || isTelling ? { meant, isSure } : [];
  });
}

function mistyped(key: string, candidates: readonly Candidate[]): Lookalike[] {
  return candidates.flatMap(({ meant, other }) => {
    const slip = other !== key && slipBetween(key, other);
    return slip ? { meant, isSure: slip === "sure" } : [];
  });
}
