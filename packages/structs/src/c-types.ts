interface Sized {
  readonly size: number;
  readonly alignment: number;
  /** About how many bytes of heap a decoded value takes. */
  readonly weight: number;
  /** How many arrays and structs lie within each other. */
  readonly depth: number;
}

/** A number, a boolean or an enum. */
export interface ScalarType extends Sized {
  readonly kind: "signed" | "unsigned" | "float" | "bool";
  /** What an array of it decodes to, where that is not a list. */
  readonly arrayAs?: "text" | "bytes";
  /** An enum's constants. */
  readonly constants?: ReadonlyMap<string, number>;
}

/** The first byte of a packet: always `number` in the bytes, and `name` in the value. */
export interface PacketType extends Sized {
  readonly kind: "packet";
  readonly name: string;
  readonly number: number;
}

/** An array of fixed length. */
export interface ArrayType extends Sized {
  readonly kind: "array";
  readonly element: CType;
  readonly length: number;
}

/** A struct or a union. */
export interface RecordType extends Sized {
  readonly kind: "struct" | "union";
  readonly members: readonly PlacedMember[];
  readonly attributes: Attributes;
}

/** Any type that a member can have. */
export type CType = ScalarType | PacketType | ArrayType | RecordType;

/** What `__attribute__` says about a member or a record. */
export interface Attributes {
  packed?: boolean;
  aligned?: number;
}

/** A member as it was declared. Padding bit-fields and anonymous records have no name. */
export interface Member extends Readonly<Attributes> {
  readonly name?: string;
  readonly type: CType;
  readonly bitWidth?: number;
  /** The `#pragma pack` in force. */
  readonly pack?: number;
}

/** A member with its place in a record. */
export interface PlacedMember extends Member {
  readonly bitOffset: number;
}

/** A scalar, which on x86-64 is aligned to its size. */
export function scalar(kind: ScalarType["kind"], size: number, extra?: Partial<ScalarType>): ScalarType {
  return { kind, size, alignment: size, weight: kind === "float" || size === 8 ? 24 : 8, depth: 0, ...extra };
}

/** Whether a type is a struct or a union. */
export function isRecord(type: CType): type is RecordType {
  return type.kind === "struct" || type.kind === "union";
}

/** The type names that `stdint.h`, `stddef.h` and `stdbool.h` supply. */
export const STANDARD_TYPES: ReadonlyMap<string, CType> = new Map([
  ...[1, 2, 4, 8].flatMap((size): [string, CType][] => [
    [`int${size * 8}_t`, scalar("signed", size)],
    [`uint${size * 8}_t`, scalar("unsigned", size, size === 1 ? { arrayAs: "bytes" } : {})],
  ]),
  ["size_t", scalar("unsigned", 8)],
  ["uintptr_t", scalar("unsigned", 8)],
  ["ssize_t", scalar("signed", 8)],
  ["intptr_t", scalar("signed", 8)],
  ["ptrdiff_t", scalar("signed", 8)],
  ["wchar_t", scalar("signed", 4)],
  ["bool", scalar("bool", 1)],
  ["_Bool", scalar("bool", 1)],
]);

/** The keywords that combine into a type, in any order. */
export const TYPE_KEYWORDS: ReadonlySet<string> = new Set(
  "signed unsigned char short int long float double".split(" "),
);

const INTEGER_SIZES = new Map([
  ["", 4],
  ["int", 4],
  ["char", 1],
  ["short", 2],
  ["int short", 2],
  ["long", 8],
  ["int long", 8],
  ["long long", 8],
  ["int long long", 8],
]);

/** The type that keywords such as `unsigned long int` spell, if they spell one. */
export function typeOfKeywords(words: readonly string[]): ScalarType | undefined {
  const [sign, secondSign] = words.filter((word) => word.endsWith("signed"));
  const base = words
    .filter((word) => word !== sign)
    .sort()
    .join(" ");
  if (!sign && base === "float") return scalar("float", 4);
  if (!sign && base === "double") return scalar("float", 8);
  const size = INTEGER_SIZES.get(base);
  if (!size || secondSign) return undefined;
  const isText = base === "char" && sign !== "signed";
  return scalar(sign === "unsigned" ? sign : "signed", size, isText ? { arrayAs: "text" } : {});
}
