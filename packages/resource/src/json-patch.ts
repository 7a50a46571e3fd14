import { checkLimit, describe, type Limits, LoadoutError, quote } from "@loadout/common";
import { isObject, type Json, type ParsedJson, parseJson } from "./json.ts";
import { type Container, JsonEdit, type Place, valueAt } from "./json-edit.ts";
import { markNumbers, unmarkNumbers } from "./json-order.ts";
import { measureJson } from "./json-size.ts";

/** To shift this many items of a list counts as much work as to copy one byte of a value. */
const SHIFTS_PER_BYTE = 8;

/** An operation of a JSON Patch that could not be done. The message names it. */
export class FailedOperation extends Error {
  override readonly name = "FailedOperation";
}

/** A JSON file that patches are laid over, one after another. Each costs its own size, not the file's. */
export class JsonDocument {
  readonly #holder: Container;
  /** Bytes of heap, at most: what patches remove is not taken off. */
  #size: number;

  private constructor(data: Json | undefined, size: number) {
    this.#holder = { "": data };
    this.#size = size;
  }

  /** `undefined` stands for a file that does not exist yet. Throws if the bytes are no JSON. */
  static async open(bytes: Uint8Array | undefined, limits: Limits): Promise<JsonDocument> {
    const parsed = bytes && (await readInOrder(bytes, limits));
    return new JsonDocument(parsed?.data, parsed?.size ?? 0);
  }

  /** Applies a list as a JSON Patch (RFC 6902), and the rest as a merge patch (RFC 7396): whole or not at all. */
  async apply(patch: Uint8Array, limits: Limits): Promise<void> {
    const { data, size } = await readInOrder(patch, limits);
    const growth = new Growth(this.#size + size, limits);
    const edit = new JsonEdit(this.#holder, (count) => growth.addWork(count / SHIFTS_PER_BYTE));
    try {
      if (Array.isArray(data)) applyOperations(edit, data, growth);
      // As a merge patch, it would only add the keys "op" and "path".
      else if (isOperation(data) && !isOperation(this.#holder[""]))
        throw new FailedOperation("it is an operation without a list. Put it between [ and ]");
      else merge(edit, edit.find(""), data);
    } catch (error) {
      edit.undo();
      throw error;
    }
    this.#size = growth.size;
  }

  /** The document as strict JSON in UTF-8, with its keys in the order of the file and then of the patches. */
  toBytes(): Uint8Array<ArrayBuffer> {
    return new TextEncoder().encode(unmarkNumbers(JSON.stringify(this.#holder[""] ?? null)));
  }
}

/** The file is first read as it is, so that limits come first and a mistake is given at its true column. */
async function readInOrder(bytes: Uint8Array, limits: Limits): Promise<Pick<ParsedJson, "data" | "size">> {
  const { data, size, strictText } = await parseJson(bytes, { limits });
  const marked = markNumbers(strictText);
  return { data: marked.length === strictText.length ? data : JSON.parse(marked), size };
}

function merge(edit: JsonEdit, place: Place, changes: Json): void {
  if (!isObject(changes)) {
    edit.set(place, changes);
    return;
  }
  if (!isObject(valueAt(place))) edit.set(place, {});
  const parent = valueAt(place) as Container;
  for (const [key, change] of Object.entries(changes)) {
    if (change !== null) merge(edit, { parent, key }, change);
    else if (Object.hasOwn(parent, key)) edit.remove({ parent, key });
  }
}

const OPS: readonly unknown[] = ["add", "remove", "replace", "move", "copy", "test"];

type Operation = { readonly path: string } & (
  | { readonly op: "remove" }
  | { readonly op: "add" | "replace" | "test"; readonly value: Json }
  | { readonly op: "move" | "copy"; readonly from: string }
);

const isOperation = (json: Json | undefined): json is { op: string; path: string } =>
  isObject(json) && OPS.includes(json.op) && typeof json.path === "string";

function readOperation(written: Json): Operation {
  if (!isObject(written) || !OPS.includes(written.op)) {
    throw new Error(`a list is read as operations, and each needs an "op": ${OPS.join(", ")}`);
  }
  const { op, path, from, value } = written;
  if (typeof path !== "string") throw new Error('it needs a "path", such as "/items/0"');
  if (op === "move" || op === "copy") {
    if (typeof from !== "string") throw new Error('it needs a "from", such as "/items/0"');
  } else if (op !== "remove" && value === undefined) throw new Error('it needs a "value"');
  return written as Operation;
}

function applyOperations(edit: JsonEdit, operations: readonly Json[], growth: Growth): void {
  for (const [index, written] of operations.entries()) {
    try {
      applyOperation(edit, readOperation(written), growth);
    } catch (cause) {
      if (cause instanceof LoadoutError) throw cause;
      const what = isOperation(written) ? ` (${written.op} ${quote(written.path)})` : "";
      throw new FailedOperation(`operation ${index + 1}${unmarkNumbers(what)} failed: ${describe(cause)}`, {
        cause,
      });
    }
  }
}

function applyOperation(edit: JsonEdit, operation: Operation, growth: Growth): void {
  const { op, path } = operation;
  if (op === "add" || op === "replace") {
    growth.checkValue(path, JSON.stringify(operation.value));
    if (op === "add") edit.add(edit.find(path, true), operation.value);
    else edit.set(edit.find(path), operation.value);
  } else if (op === "remove") edit.remove(edit.find(path));
  else if (op === "test") {
    if (!isSame(edit.readWhole(edit.find(path)), operation.value))
      throw new Error("the value there is different");
  } else if (op === "copy") {
    const text = JSON.stringify(edit.readWhole(edit.find(operation.from)));
    growth.size += growth.checkValue(path, text);
    growth.checkSize();
    edit.add(edit.find(path, true), JSON.parse(text));
  } else if (op === "move") {
    if (path.startsWith(`${operation.from}/`)) throw new Error("a value cannot be moved into itself");
    const from = edit.find(operation.from);
    const value = valueAt(from) ?? null;
    if (levelOf(path) > levelOf(operation.from))
      growth.checkValue(path, JSON.stringify(edit.readWhole(from)));
    edit.remove(from);
    edit.add(edit.find(path, true), value);
  }
}

const levelOf = (pointer: string): number => pointer.split("/").length - 1;

/** Equality as RFC 6902 has it. */
function isSame(actual: Json | undefined, expected: Json | undefined): boolean {
  if (!actual || !expected || typeof actual !== "object" || typeof expected !== "object") {
    return actual === expected;
  }
  if (Array.isArray(actual) !== Array.isArray(expected)) return false;
  const keys = new Set([...Object.keys(actual), ...Object.keys(expected)]);
  const at = (parent: object, key: string) => valueAt({ parent: parent as Container, key });
  return [...keys].every((key) => isSame(at(actual, key), at(expected, key)));
}

/** Keeps one patch within the limits. Thirty `copy` operations could otherwise double a file thirty times. */
class Growth {
  size: number;
  readonly #startSize: number;
  readonly #limits: Limits;
  /** Bytes that the operations have gone through. */
  #work = 0;

  constructor(size: number, limits: Limits) {
    this.size = this.#startSize = size;
    this.#limits = limits;
    this.checkSize();
  }

  checkSize(): void {
    checkLimit(this.#limits, "resourceBytes", this.size, "the patched JSON");
  }

  /** Checks a value, given as JSON text, that is about to be put at `path`. Returns its size. */
  checkValue(path: string, text: string): number {
    const { size, depth } = measureJson(new TextEncoder().encode(text));
    checkLimit(this.#limits, "jsonDepth", levelOf(path) + depth, "the patched JSON");
    this.addWork(size);
    return size;
  }

  addWork(bytes: number): void {
    this.#work += bytes;
    checkLimit(
      this.#limits,
      "expansion",
      Math.floor(this.#work / this.#startSize),
      "what the patch copies or shifts",
    );
  }
}
