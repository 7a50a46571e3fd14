/** A word of a manifest line, and where it lies in the text. */
export interface Word {
  readonly text: string;
  readonly quoted: boolean;
  readonly start: number;
  readonly end: number;
}

/** A problem with one line of a manifest. */
export class LineProblem extends Error {}

// Word processors and macOS turn straight quotes into curly ones.
const WORD = /["“”]([^"“”]*)(["“”]?)|\S+/g;

/** Splits at white space. Quotes keep a word together, and a word that begins with `//` ends the line. */
export function splitWords(text: string): Word[] {
  const words: Word[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match && !match[0].startsWith("//"); match = WORD.exec(text)) {
    if (match[2] === "") throw new LineProblem("a quote is not closed");
    words.push({
      text: match[1] ?? match[0],
      quoted: match[1] !== undefined,
      start: match.index,
      end: WORD.lastIndex,
    });
  }
  return words;
}

export function unquote(text: string): string {
  return /^["“”]([^"“”]*)["“”]$/.exec(text)?.[1] ?? text;
}
