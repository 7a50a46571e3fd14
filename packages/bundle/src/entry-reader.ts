import { cleanPath, nearest, quote } from "@loadout/common";
import { type Entry, NO_PARAMS } from "./entry.ts";
import type { BundleFile, FileTable } from "./file-table.ts";
import { fold } from "./names.ts";
import { LineProblem, splitWords, type Word } from "./words.ts";

/** `name: path type` with nothing to think about, as nearly every line is. */
const PLAIN_LINE = /^([^\s:"“”]+):\s+([^\s"“”]+)\s+(\w+)$/;
const NAME = /^(?:["“”]([^"“”]*)["“”]\s*|([^:"“”]*)):/;
const SHAPE = 'a line reads "name: path type"';
const MOST_WORDS_IN_PATH = 32;
/** Each suggestion searches all files, so a manifest that is wrong throughout gets only a few. */
const MOST_HINTS = 10;
/** Any run of words may be a path, so a manifest of nothing but short words would take minutes. */
const MOST_GUESSES = 10_000_000;

/** Reads the `name: path type` lines of one manifest, and checks them against the bundle's files. */
export class EntryReader {
  readonly #files: FileTable;
  #hints = 0;
  #guesses = 0;

  constructor(files: FileTable) {
    this.#files = files;
  }

  read(line: string): Entry {
    const plain = PLAIN_LINE.exec(line);
    const file = plain && this.#files.get(plain[2]!);
    if (file) return { type: plain[3]!.toLowerCase(), name: plain[1]!, path: file.path, params: NO_PARAMS };

    const start = NAME.exec(line);
    const name = start?.[1] ?? start?.[2]?.trim();
    if (!start || !name) {
      const rule = /^[#;]/.test(line) ? "a comment starts with //" : SHAPE;
      throw new LineProblem(`${quote(line)} has no name before a colon: ${rule}`);
    }
    const rest = line.slice(start[0].length);
    const words = splitWords(rest);
    if (words.length < 2) throw new LineProblem(`${quote(name)} needs a path and a type: ${SHAPE}`);
    const [own, used] = this.#ownFile(rest, words);
    return {
      type: fold(words[used]!.text),
      name,
      path: own.path,
      params: this.#params(rest, words.slice(used + 1)),
    };
  }

  #find(path: string): BundleFile | undefined {
    const clean = cleanPath(path);
    return clean === undefined ? undefined : this.#files.get(clean);
  }

  /** Each way to read the first words as the path of a real file, with the number of words that it takes. */
  #readings(text: string, words: readonly Word[]): [BundleFile, number][] {
    const readings: [BundleFile, number][] = [];
    for (const [i, word] of words.slice(0, MOST_WORDS_IN_PATH).entries()) {
      if (i > 0 && (word.quoted || words[0]!.quoted)) break;
      if (i > 1 && this.#guesses++ > MOST_GUESSES) throw new LineProblem("too many words. Use quotes");
      const file = this.#find(i === 0 ? word.text : text.slice(words[0]!.start, word.end));
      if (file) readings.push([file, i + 1]);
    }
    return readings;
  }

  #ownFile(text: string, words: readonly Word[]): [BundleFile, number] {
    const readings = this.#readings(text, words);
    const typed = readings.filter(([, used]) => used < words.length);
    if (typed.length === 1) return typed[0]!;
    const paths = readings.map(([{ path }]) => quote(path));
    if (typed.length > 1) throw new LineProblem(`the path may be ${paths.join(" or ")}. Put it in quotes`);
    if (readings.length > 0) throw new LineProblem(`${paths[0]} needs a type after it: ${SHAPE}`);
    const last = words[0]!.quoted ? 0 : words.slice(0, -1).findIndex((word) => /\.\w+$/.test(word.text));
    const path = last > 0 ? text.slice(words[0]!.start, words[last]!.end) : words[0]!.text;
    if (cleanPath(path) === undefined) throw new LineProblem(`${quote(path)} leads outside the bundle`);
    const near =
      this.#hints++ < MOST_HINTS &&
      nearest(
        path,
        this.#files.all().map((file) => file.path),
      );
    throw new LineProblem(`${quote(path)} is not in the bundle${near ? ` (it has ${quote(near)})` : ""}`);
  }

  /** A parameter may be a path with spaces too. */
  #params(text: string, words: readonly Word[]): string[] {
    const params: string[] = [];
    for (let at = 0; at < words.length; ) {
      const readings = this.#readings(text, words.slice(at, at + MOST_WORDS_IN_PATH));
      if (readings.length > 1)
        throw new LineProblem(`${quote(readings[1]![0].path)} may be one path or two. Use quotes`);
      const [file, used] = readings[0] ?? [undefined, 1];
      params.push(used > 1 ? file!.path : words[at]!.text);
      at += used;
    }
    return params;
  }
}
