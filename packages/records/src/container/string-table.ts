// u32 count, u32 size of the data area, count * (u32 ID, u32 offset), data area. An entry of a STRINGS
// table is text and a NUL; the other two kinds put a u32 length, with the NUL, before it.

import { concat, viewOf } from "@loadout/common";
import { badValue, damaged } from "../problems.ts";
import { plain, u32At } from "./bytes.ts";
import { decodeTerminated, type Encoding, encodeTerminated, encodingNamed } from "./encoding.ts";

/** The three kinds of string table, by their file extensions. */
export const TABLE_KINDS = ["STRINGS", "DLSTRINGS", "ILSTRINGS"] as const;
/** One kind of string table. */
export type TableKind = (typeof TABLE_KINDS)[number];

const HEADER = 8;
const ENTRY = 8;

/** The texts of a localized plugin in one language, by string ID. Each is decoded when it is asked for. */
export class StringTable {
  readonly #bytes: Uint8Array;
  readonly #data: Uint8Array;
  readonly #prefix: number;
  readonly #encoding: Encoding;
  readonly #offsets = new Map<number, number>();
  readonly #changed = new Map<number, Uint8Array>();

  /** Reads a table or, without `bytes`, starts an empty one. */
  constructor(kind: TableKind, bytes?: Uint8Array, encoding: string | Encoding = "windows-1252") {
    const file = bytes ? plain(bytes) : new Uint8Array(HEADER);
    const dataStart = HEADER + u32At(file, 0) * ENTRY;
    const end = dataStart + u32At(file, 4);
    if (end > file.length) {
      throw damaged(
        `the ${kind} table needs ${end} bytes and ends at offset ${file.length}. It is cut short or damaged.`,
      );
    }
    this.#bytes = file;
    this.#data = file.subarray(dataStart, end);
    this.#prefix = kind === "STRINGS" ? 0 : 4;
    this.#encoding = typeof encoding === "string" ? encodingNamed(encoding) : encoding;
    const lastNul = this.#data.lastIndexOf(0);
    for (let at = HEADER; at < dataStart; at += ENTRY) {
      const offset = u32At(file, at + 4);
      const fits = this.#prefix
        ? offset + 4 + u32At(this.#data, offset) <= this.#data.length
        : offset <= lastNul;
      if (!fits) throw damaged(`the entry at offset ${at} of the ${kind} table runs past the end`);
      this.#offsets.set(u32At(file, at), offset);
    }
  }

  /** The IDs, in the order of the file. */
  ids(): number[] {
    return [...new Set([...this.#offsets.keys(), ...this.#changed.keys()])];
  }

  /** The text of an ID, if the table has it. */
  get(id: number): string | undefined {
    const changed = this.#changed.get(id);
    if (changed) return decodeTerminated(changed, this.#encoding);
    const offset = this.#offsets.get(id);
    if (offset === undefined) return undefined;
    const end = this.#prefix ? offset + 4 + u32At(this.#data, offset) : undefined;
    return decodeTerminated(this.#data.subarray(offset + this.#prefix, end), this.#encoding);
  }

  /** Adds or changes one text. Other IDs that shared it keep the old one. */
  set(id: number, text: string): void {
    if (id >>> 0 !== id || id === 0) throw badValue(`a string ID is from 1 to ${2 ** 32 - 1}, not ${id}`);
    this.#changed.set(id, encodeTerminated(text, this.#encoding));
  }

  /** The file. It is the same as was read, unless a text was set. */
  toBytes(): Uint8Array<ArrayBuffer> {
    if (this.#changed.size === 0) return this.#bytes.slice();
    const offsets = new Map(this.#offsets);
    const chunks = [this.#data];
    let size = this.#data.length;
    for (const [id, text] of this.#changed) {
      const entry = concat([new Uint8Array(this.#prefix), text]);
      if (this.#prefix) viewOf(entry).setUint32(0, text.length, true);
      offsets.set(id, size);
      chunks.push(entry);
      size += entry.length;
    }
    const directory = new Uint8Array(HEADER + offsets.size * ENTRY);
    const view = viewOf(directory);
    for (const [i, word] of [offsets.size, size, ...[...offsets].flat()].entries())
      view.setUint32(i * 4, word, true);
    return concat([directory, ...chunks]);
  }
}
