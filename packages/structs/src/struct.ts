import { didYouMean, LoadoutError, quote } from "@loadout/common";
import { codecOf } from "./build-codec.ts";
import { type CType, isRecord, type RecordType } from "./c-types.ts";
import { mustBe, Refusal } from "./codec.ts";
import { Image } from "./image.ts";
import type { InferMembers, StructInput } from "./infer.ts";
import { type NamedMember, namedMembers } from "./layout.ts";
import { parse } from "./parser.ts";

/** Where a member lies in its struct. */
export interface Field {
  readonly name: string;
  /** Its first byte. */
  readonly offset: number;
  /** The bytes that it touches. */
  readonly size: number;
  /** For a bit-field: its first bit, counted from the start of the struct. */
  readonly bitOffset?: number;
  /** For a bit-field: its width. */
  readonly bitWidth?: number;
}

/** A C struct's memory layout, with conversions between its bytes and plain objects. */
export interface Struct<Value = Record<string, unknown>> {
  /** The text that it was made from. */
  readonly declaration: string;
  /** C's `sizeof`. */
  readonly size: number;
  /** C's `alignof`. */
  readonly alignment: number;
  /** The keys of a value, in order. */
  readonly fields: readonly Field[];
  /** C's `offsetof`, for a name or a dotted path such as `"position.x"`. */
  offsetOf(path: string): number;
  /** The bytes of a value. Missing keys and padding are 0. */
  encode(value: StructInput<Value>): Uint8Array<ArrayBuffer>;
  /** Writes a value at `offset` and returns the offset after it. If it throws, `bytes` is unchanged. */
  encodeInto(value: StructInput<Value>, bytes: Uint8Array, offset?: number): number;
  /** Reads the value at `offset`. It shares no memory with `bytes`. */
  decode(bytes: Uint8Array, offset?: number): Value;
}

/** The type that a struct decodes to, as in `StructValue<typeof Move>`. */
export type StructValue<S> = S extends { decode(bytes: Uint8Array): infer Value } ? Value : never;

/**
 * Declares a struct in C syntax: its members, or whole declarations of which the last struct counts.
 * The value's type is inferred from a plain member list.
 *
 * @example
 * const Move = struct("uint16_t id; float x, y, z;");
 * Move.decode(Move.encode({ id: 7, x: 1.5 })).x; // 1.5
 */
export function struct<const Declared extends string>(declaration: Declared): Struct<InferMembers<Declared>>;
/** Declares a struct whose value has the given type, for nested structs, enums, unions and typedefs. */
export function struct<Value extends object>(declaration: string): Struct<Value>;
export function struct(declaration: string): unknown {
  return structOf(parse(declaration), declaration, "the struct");
}

/** A struct for a layout. `subject` is what its errors call it. */
export function structOf(type: RecordType, declaration: string, subject: string): Struct {
  const { size, alignment } = type;
  const { read, readInPlace, write } = codecOf(type);
  const fields = namedMembers(type.members).map(toField);
  const incoming = new Image(size);
  // The image for encoding is taken while in use, because a value's getter may encode with this struct.
  let spare: Image | undefined;

  const draw = (value: unknown): Image => {
    const image = spare ?? new Image(size);
    spare = undefined;
    image.clear();
    try {
      if (value === undefined || value === null) throw mustBe("an object", value);
      write(image.view, image.bytes, 0, value);
    } catch (thrown) {
      if (!(thrown instanceof Refusal)) throw thrown;
      const field = thrown.path ? `field ${quote(thrown.path.slice(1))}` : "the value";
      throw new LoadoutError("bad-value", `${field} of ${subject} ${thrown.problem}.`);
    }
    spare = image;
    return image;
  };

  const refuseRoom = (bytes: Uint8Array, offset: number): never => {
    checkPlace(bytes, offset);
    const room = Math.max(0, bytes.length - offset);
    const cut = fields.find((field) => field.offset + field.size > room);
    const where = cut
      ? `field ${quote(cut.name)}`
      : `the padding after field ${quote(fields.at(-1)?.name ?? "")}`;
    const problem = `${subject} takes ${size} bytes, but the buffer has ${room} from offset ${offset}`;
    throw new LoadoutError("bad-packet", `${problem}: ${where} does not fit.`);
  };

  return {
    declaration,
    size,
    alignment,
    fields,
    offsetOf: (path) => offsetOf(type, path),
    encode: (value) => draw(value).copy(),
    encodeInto(value, bytes, offset = 0) {
      if (!hasRoom(bytes, offset, size)) refuseRoom(bytes, offset);
      draw(value).copyTo(bytes, offset);
      return offset + size;
    },
    decode(bytes, offset = 0) {
      if (!hasRoom(bytes, offset, size)) refuseRoom(bytes, offset);
      if (readInPlace) return readInPlace(bytes, offset) as Record<string, unknown>;
      incoming.copyFrom(bytes, offset);
      return read(incoming.view, incoming.bytes, 0) as Record<string, unknown>;
    },
  };
}

/** Unlike `instanceof`, this knows the arrays of other frames and contexts. */
function isBytes(bytes: Uint8Array): boolean {
  return bytes?.[Symbol.toStringTag] === "Uint8Array";
}

function hasRoom(bytes: Uint8Array, offset: number, size: number): boolean {
  return isBytes(bytes) && Number.isInteger(offset) && offset >= 0 && offset + size <= bytes.length;
}

/** Refuses what is not a `Uint8Array` and an offset. */
export function checkPlace(bytes: Uint8Array, offset: number): void {
  if (!isBytes(bytes)) {
    throw new LoadoutError(
      "bad-argument",
      "expected a Uint8Array. For an ArrayBuffer, pass new Uint8Array(buffer).",
    );
  }
  if (!Number.isInteger(offset) || offset < 0) {
    throw new LoadoutError("bad-argument", `an offset is a whole number from 0, not ${String(offset)}.`);
  }
}

function toField({ name, type, bitOffset, bitWidth }: NamedMember): Field {
  const offset = Math.floor(bitOffset / 8);
  if (!bitWidth) return { name, offset, size: type.size };
  return { name, offset, size: Math.ceil((bitOffset + bitWidth) / 8) - offset, bitOffset, bitWidth };
}

function offsetOf(record: RecordType, path: string): number {
  let type: CType = record;
  let offset = 0;
  for (const name of path.split(".")) {
    const members: NamedMember[] = isRecord(type) ? namedMembers(type.members) : [];
    const member = members.find((candidate) => candidate.name === name);
    if (!member) {
      const hint = didYouMean(
        name,
        members.map((candidate) => candidate.name),
      );
      throw new LoadoutError("not-found", `the struct has no field ${quote(path)}.${hint}`);
    }
    type = member.type;
    offset += toField(member).offset;
  }
  return offset;
}
