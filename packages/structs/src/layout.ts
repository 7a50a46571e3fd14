// The System V x86-64 layout, as GCC and LuaJIT apply it. Positions are in bits, for the bit-fields.
import {
  type ArrayType,
  type Attributes,
  type CType,
  isRecord,
  type Member,
  type PlacedMember,
  type RecordType,
} from "./c-types.ts";

const OBJECT_WEIGHT = 48;

const roundUp = (value: number, step: number): number => Math.ceil(value / step) * step;

/** Lays out an array. */
export function layOutArray(element: CType, length: number): ArrayType {
  const { size, alignment, weight, depth } = element;
  const isList = !("arrayAs" in element);
  return {
    kind: "array",
    element,
    length,
    size: size * length,
    alignment,
    weight: OBJECT_WEIGHT + length * (isList ? weight : 1),
    depth: depth + 1,
  };
}

/** Gives each member of a struct or union its place. */
export function layOutRecord(
  kind: RecordType["kind"],
  declared: readonly Member[],
  attributes: Attributes,
): RecordType {
  let [end, alignment, weight, depth] = [0, attributes.aligned ?? 1, OBJECT_WEIGHT, 0];
  const members = declared.map((member): PlacedMember => {
    const { type, bitWidth, pack } = member;
    const packed = member.packed || attributes.packed;
    const isBitField = bitWidth !== undefined;
    // For a bit-field, GCC lets the pragma overrule the attribute.
    const natural = packed && !(isBitField && pack) ? 1 : type.alignment;
    const wanted = Math.min(Math.max(natural, member.aligned ?? 1), pack ?? Number.POSITIVE_INFINITY);
    const unit = type.size * 8;

    let bitOffset = kind === "union" ? 0 : end;
    if (!isBitField) bitOffset = roundUp(bitOffset, wanted * 8);
    else if (bitWidth === 0 || (!packed && !pack && (bitOffset % unit) + bitWidth > unit)) {
      bitOffset = roundUp(bitOffset, unit);
    }

    end = Math.max(end, bitOffset + (bitWidth ?? unit));
    if (!isBitField || member.name) alignment = Math.max(alignment, wanted);
    weight += type.weight;
    depth = Math.max(depth, type.depth);
    return { ...member, bitOffset };
  });
  const size = roundUp(end, alignment * 8) / 8;
  return { kind, members, attributes, size, alignment, weight, depth: depth + 1 };
}

/** A member that is a key of the decoded value. */
export type NamedMember = PlacedMember & { readonly name: string };

/** The keys that members contribute to their record: an anonymous record lends it all of its own. */
export function namedMembers(members: readonly PlacedMember[], base = 0): NamedMember[] {
  return members.flatMap((member) => {
    const { name, type } = member;
    const bitOffset = base + member.bitOffset;
    if (name) return [{ ...member, name, bitOffset }];
    return isRecord(type) ? namedMembers(type.members, bitOffset) : [];
  });
}
