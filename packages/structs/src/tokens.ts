import { LoadoutError, quote } from "@loadout/common";

/** A word, number or sign of a declaration. The one after the last has no text. */
export interface Token {
  readonly text: string;
  readonly index: number;
}

const MAX_LENGTH = 2 ** 20;
const MAX_DEPTH = 100;
// The first group is skipped. System headers only supply type names that are built in here.
const PIECE =
  /(\s+|\/\/[^\r\n]*|\/\*.*?\*\/|#[ \t]*(?:include[ \t]*<[\w./]+>|pragma[ \t]+once\b))|\/\*|\w+|<<|>>|./gsu;

/** A cursor over the tokens of a declaration. */
export class Tokens {
  readonly #source: string;
  readonly #list: Token[] = [];
  #at = 0;
  #depth = 0;

  constructor(source: string) {
    this.#source = source;
    if (source.length > MAX_LENGTH) {
      throw new LoadoutError("limit", `a declaration may have at most ${MAX_LENGTH} characters.`);
    }
    for (const { 0: text, 1: skipped, index } of source.matchAll(PIECE)) {
      if (text === "/*") this.fail("this comment is never closed.", { text, index });
      if (!skipped) this.#list.push({ text, index });
    }
    this.#list.push({ text: "", index: source.length });
  }

  /** The token that is next to be taken. */
  get next(): Token {
    return this.#list[this.#at]!;
  }

  take(): Token {
    const token = this.next;
    if (token.text) this.#at++;
    return token;
  }

  /** Takes the next token if it is this one. */
  accept(text: string): boolean {
    if (this.next.text !== text) return false;
    this.take();
    return true;
  }

  expect(...texts: string[]): void {
    for (const text of texts) if (!this.accept(text)) this.expected(quote(text));
  }

  /** Runs one level of a recursive rule, so that deep nesting is refused before the stack overflows. */
  nested<Result>(rule: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) this.fail(`this is nested more than ${MAX_DEPTH} deep.`);
    const result = rule();
    this.#depth--;
    return result;
  }

  expected(what: string): never {
    this.fail(`expected ${what}, but found ${this.next.text ? quote(this.next.text) : "the end"}.`);
  }

  fail(problem: string, token: Token = this.next): never {
    const lines = this.#source.slice(0, token.index).split(/\r\n?|\n/);
    const place = `line ${lines.length}, column ${lines.at(-1)!.length + 1}`;
    throw new LoadoutError("bad-declaration", `struct declaration, ${place}: ${problem}`);
  }
}
