import { byteArrayCodec } from "./byte-arrays.ts";
import type { CType, PlacedMember, RecordType, ScalarType } from "./c-types.ts";
import type { Codec, Slot } from "./codec.ts";
import { type NamedMember, namedMembers } from "./layout.ts";
import { loops } from "./loops.ts";
import { mistakeCheck } from "./mistakes.ts";
import { bitFieldCodec, packetCodec, scalarCodec } from "./scalars.ts";
import { unionWriter } from "./unions.ts";
import { canUnroll, unrolled } from "./unrolled.ts";

const built = /* @__PURE__ */ new WeakMap<CType, Codec>();

/** The codec of a type that has been laid out. */
export function codecOf(type: CType): Codec {
  if (!built.has(type)) built.set(type, build(type));
  return built.get(type)!;
}

function build(type: CType): Codec {
  const containers = canUnroll() ? unrolled : loops;
  switch (type.kind) {
    case "array": {
      const { element, length } = type;
      const decodesTo = (element as ScalarType).arrayAs;
      if (decodesTo) return byteArrayCodec(decodesTo, length, codecOf(element), containers);
      return containers.array(codecOf(element), element.size, length);
    }
    case "struct":
    case "union": {
      const keys = namedMembers(type.members).map(toSlot);
      return containers.record(keys, slotsOf(type, 0), mistakeCheck(keys.map(({ name }) => name)));
    }
    case "packet":
      return packetCodec(type);
    default:
      return scalarCodec(type);
  }
}

function toSlot({ name, type, bitOffset, bitWidth }: NamedMember): Required<Slot> {
  const codec = bitWidth ? bitFieldCodec(type as ScalarType, bitOffset % 8, bitWidth) : codecOf(type);
  return { name, offset: Math.floor(bitOffset / 8), codec };
}

/** What to write for a record that starts `base` bits into the one that holds its keys. */
function slotsOf(record: RecordType, base: number): Slot[] {
  if (record.kind === "struct") return record.members.flatMap((member) => slotsOfMember(member, base));
  const choices = record.members.map((member) => {
    const keys = namedMembers([member]).map(toSlot);
    // The record that holds the keys checks them for mistakes, because only it knows them all.
    const codec = loops.record(keys, slotsOfMember(member, 0), () => {});
    return { names: keys.map((key) => key.name), codec };
  });
  return [{ offset: base / 8, codec: { read: () => undefined, write: unionWriter(choices, record.size) } }];
}

function slotsOfMember(member: PlacedMember, base: number): Slot[] {
  const isAnonymous = !member.name && member.bitWidth === undefined;
  if (isAnonymous) return slotsOf(member.type as RecordType, base + member.bitOffset);
  return namedMembers([member], base).map(toSlot);
}
