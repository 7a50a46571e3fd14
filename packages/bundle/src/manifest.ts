import {
  asSentence,
  decodeText,
  describe,
  type Limits,
  LoadoutError,
  listProblems,
  pace,
  quote,
} from "@loadout/common";
import { Backlog } from "./backlog.ts";
import { Directives } from "./directives.ts";
import { type EntriesByType, type Entry, entryTableOf, type Manifest } from "./entry.ts";
import { EntryReader } from "./entry-reader.ts";
import type { FileTable } from "./file-table.ts";
import { fold } from "./names.ts";
import { LineProblem } from "./words.ts";

const MOST_PROBLEMS = 1000;
const LONGEST_LINE = 10_000;
/** The start of a line up to its colon, where the name is as it stands there and folds letter by letter. */
const PLAIN_NAME = /\w[\w !&'+(),./@-]*(?<! ):/y;
const MERGE_WORD = /[\s"“”]merge(?![^\s"“”])/i;

/** Gathers what the lines of a manifest say, in whatever order they come. */
class Lines {
  readonly directives: Directives;
  readonly entries = new Map<string, Map<string, Entry & { readonly line: number }>>();
  readonly #reader: EntryReader;

  constructor(files: FileTable, where: string, limits: Limits) {
    this.directives = new Directives(limits, where);
    this.#reader = new EntryReader(files);
  }

  read(text: string, line: number): void {
    const trimmed = text.trim();
    if (trimmed === "" || trimmed.startsWith("//")) return;
    if (trimmed.length > LONGEST_LINE) throw new LineProblem(`it has over ${LONGEST_LINE} characters`);
    if (trimmed.startsWith("@")) this.directives.read(trimmed);
    else this.#add(this.#reader.read(trimmed), line);
  }

  #add({ type, name, path, params }: Entry, line: number): void {
    const named = this.entries.get(type) ?? this.entries.set(type, new Map()).get(type)!;
    const folded = fold(name);
    const first = named.get(folded);
    if (first) throw new LineProblem(`${type} ${quote(name)} is already on line ${first.line}`);
    named.set(folded, { type, name, path, params, line });
  }
}

/** Every line of the text that it gives ends with a line feed. */
function decode(bytes: Uint8Array, where: string): string {
  try {
    const text = decodeText(bytes);
    const uniform = text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
    return uniform.endsWith("\n") ? uniform : `${uniform}\n`;
  } catch (cause) {
    throw new LoadoutError("bad-manifest", `${where}: ${asSentence(describe(cause))}`, { cause });
  }
}

const lineAt = (text: string, start: number): string => text.slice(start, text.indexOf("\n", start));

function readEveryLine(text: string, lines: Lines, where: string): Lines {
  const problems: string[] = [];
  let line = 0;
  for (let start = 0; start < text.length && problems.length < MOST_PROBLEMS; ) {
    const content = lineAt(text, start);
    start += content.length + 1;
    try {
      lines.read(content, ++line);
    } catch (error) {
      if (!(error instanceof LineProblem)) throw error;
      problems.push(`${where} line ${line}: ${asSentence(error.message)}`);
    }
  }
  if (problems.length === 0) return lines;
  const more = problems.length === MOST_PROBLEMS ? `\n  The lines after ${line} were not checked.` : "";
  throw new LoadoutError("bad-manifest", listProblems(problems) + more);
}

/** Reads a manifest and checks it against the bundle's files. One error lists every problem. */
export function parseManifest(bytes: Uint8Array, files: FileTable, where: string, limits: Limits): Manifest {
  const text = decode(bytes, where);
  const { directives, entries } = readEveryLine(text, new Lines(files, where, limits), where);
  return { text, metadata: directives.metadata, entries: entryTableOf(entries) };
}

/** The stretch of a text that has all the lines that an earlier text may lack. */
function editedStretch(text: string, earlier: string): [start: number, end: number] {
  const most = Math.min(text.length, earlier.length);
  let same = 0;
  while (same < most && text.charCodeAt(same) === earlier.charCodeAt(same)) same++;
  let tail = 0;
  while (
    tail < most - same &&
    text.charCodeAt(text.length - 1 - tail) === earlier.charCodeAt(earlier.length - 1 - tail)
  )
    tail++;
  return [same === 0 ? 0 : text.lastIndexOf("\n", same - 1) + 1, text.length - tail];
}

/**
 * The same for a manifest that has been checked before: a line is read when its name is asked for. If one is
 * wrong after all, that look-up and every later one throw the error that `parseManifest` would have.
 * Where the check was of an `earlier` text, the lines that have been edited since are read now.
 */
export function openManifest(
  bytes: Uint8Array,
  files: FileTable,
  where: string,
  limits: Limits,
  earlier?: string,
): Manifest {
  const text = decode(bytes, where);
  const [editStart, editEnd] = earlier === undefined ? [0, -1] : editedStretch(text, earlier);
  const asked = new Lines(files, where, limits);
  let whole: EntriesByType | undefined;
  const all = (): EntriesByType =>
    (whole ??= readEveryLine(text, new Lines(files, where, limits), where).entries);
  const readAll = async (): Promise<void> => {
    const lines = new Lines(files, where, limits);
    try {
      for (let start = 0, line = 1; !whole && start < text.length; start = text.indexOf("\n", start) + 1) {
        lines.read(lineAt(text, start), line++);
        await pace();
      }
      whole ??= lines.entries;
    } catch {
      // This meets the same problem, and lists the others too.
      all();
    }
  };
  const readLine = (start: number): void => {
    try {
      asked.read(lineAt(text, start), 0);
    } catch {
      // This meets the same problem, and knows the numbers of the lines.
      all();
    }
  };

  const backlog = new Backlog(text.length >> 6, readLine);
  for (let start = 0; start < text.length; start = text.indexOf("\n", start) + 1) {
    PLAIN_NAME.lastIndex = start;
    const mayWait = (start < editStart || start > editEnd) && PLAIN_NAME.test(text);
    if (mayWait) backlog.add(start, text, start, PLAIN_NAME.lastIndex - 1);
    else readLine(start);
  }
  // A line that has been read may repeat the name of one that waits.
  for (const named of asked.entries.values()) for (const name of [...named.keys()]) backlog.readNamed(name);
  const find = (type: string, folded: string): Entry | undefined => {
    if (!whole) backlog.readNamed(folded);
    return (whole ?? asked.entries).get(type)?.get(folded);
  };
  const isEmpty = backlog.isEmpty && asked.entries.size === 0;
  const mayHaveMerges = (): boolean => MERGE_WORD.test(text);
  return {
    text,
    metadata: asked.directives.metadata,
    entries: { isEmpty, find, all, readAll, mayHaveMerges },
  };
}
