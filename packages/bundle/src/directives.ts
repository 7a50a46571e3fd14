import { checkLimit, didYouMean, type Limits, quote } from "@loadout/common";
import type { Metadata, Requirement } from "./entry.ts";
import { LineProblem, splitWords, unquote } from "./words.ts";

const DIRECTIVES = [
  "@name",
  "@priority",
  "@version",
  "@title",
  "@description",
  "@requires",
  "@after",
  "@conflicts",
];

/** People write ">=1.0, <2" and "2024.01". */
const NOT_SEMVER = /,(?= )|(?<![\w-])0+(?=\d)/g;

/** Gathers the `@` lines of a manifest. */
export class Directives {
  readonly #once: { -readonly [Key in keyof Metadata]?: Metadata[Key] } = {};
  readonly #requires: Requirement[] = [];
  readonly #others = { after: [] as string[], conflicts: [] as string[] };
  readonly #limits: Limits;
  readonly #where: string;
  #count = 0;

  constructor(limits: Limits, where: string) {
    this.#limits = limits;
    this.#where = where;
  }

  get metadata(): Metadata {
    return { ...this.#once, requires: this.#requires, ...this.#others };
  }

  read(line: string): void {
    checkLimit(this.#limits, "directives", ++this.#count, this.#where);
    const [start, word] = /^@\s*([^\s:=]*)\s*[:=]?\s*/.exec(line)!;
    const key = word!.toLowerCase();
    const rest = line.slice(start.length);
    if (!DIRECTIVES.includes(`@${key}`)) {
      const hint = didYouMean(`@${key}`, DIRECTIVES) || ` There are ${DIRECTIVES.join(", ")}.`;
      throw new LineProblem(`${quote(`@${word}`)} is no directive.${hint}`);
    }
    // Prose may hold quotes and URLs, so it is not split into words.
    if (key === "title") this.#set(key, unquote(rest));
    else if (key === "description") {
      const { description } = this.#once;
      this.#once.description = (description ? `${description}\n` : "") + unquote(rest);
    } else
      this.#readWords(
        key,
        splitWords(rest).map(({ text }) => text),
      );
  }

  #readWords(key: string, words: string[]): void {
    const value = words.join(" ");
    if (value === "") throw new LineProblem(`@${key} needs a value`);
    if (key === "name" || key === "version") this.#set(key, value);
    else if (key === "priority") {
      if (!/^[+-]?(\d+(\.\d+)?|\.\d+)$/.test(value) || !Number.isFinite(Number(value))) {
        throw new LineProblem(`@priority needs a number such as 100 or -2.5, not ${quote(value)}`);
      }
      this.#set(key, Number(value));
    } else if (key === "requires") {
      // A name may have spaces, so the range begins at the first word that looks like one.
      const at = words.findIndex((text, i) => i > 0 && /^([<>=~^*]|v?\d+(\.|$)|x$)/.test(text));
      const range = at < 0 ? "*" : words.splice(at).join(" ").replace(NOT_SEMVER, "");
      this.#requires.push({ name: words.join(" "), range });
    } else if (words.length > 1) {
      throw new LineProblem(
        `@${key} takes one name. Give each a line of its own, and quote a name with spaces`,
      );
    } else this.#others[key as "after" | "conflicts"].push(value);
  }

  #set<Key extends "name" | "priority" | "version" | "title">(key: Key, value: Metadata[Key]): void {
    if ((this.#once[key] ?? value) !== value) throw new LineProblem(`@${key} is given twice`);
    this.#once[key] = value;
  }
}
