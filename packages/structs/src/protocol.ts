import { didYouMean, LoadoutError, quote } from "@loadout/common";
import { type Member, type PacketType, STANDARD_TYPES, scalar } from "./c-types.ts";
import type { InferMembers, StructInput } from "./infer.ts";
import { layOutRecord, namedMembers } from "./layout.ts";
import { parse } from "./parser.ts";
import { checkPlace, type Struct, structOf } from "./struct.ts";

type Named<Name, Value> = {
  [Key in keyof Value | "type"]: Key extends "type" ? Name : Value[Key & keyof Value];
};

/** A packet to encode: its `type`, and any of its other keys. */
export type PacketInput<Packet> = Packet extends { type: infer Name }
  ? StructInput<Packet> & { readonly type: Name }
  : never;

/** The union of a protocol's packets, as in `PacketOf<typeof protocol>`. */
export type PacketOf<P> = P extends { decode(bytes: Uint8Array): infer Packet } ? Packet : never;

/**
 * A set of packets. Each starts with a `uint8_t type`, which counts from 1 in the order of registration.
 * In a value, `type` is the packet's name.
 *
 * @example
 * const protocol = new Protocol().register("whois", "uint16_t id;").register("chat", "char text[64];");
 * const packet = protocol.decode(bytes);
 * if (packet.type === "chat") show(packet.text);
 */
export class Protocol<Packet extends { type: string } = never> {
  readonly #byName = new Map<string, Struct>();
  readonly #inOrder: Struct[] = [];

  /** Adds a packet, from its members or from a struct. Returns this protocol, typed for it. */
  register<const Name extends string, const Declared extends string>(
    name: Name,
    members: Declared,
  ): Protocol<Packet | (Named<Name, InferMembers<Declared>> & { type: Name })>;
  register<const Name extends string, Value>(
    name: Name,
    members: Struct<Value>,
  ): Protocol<Packet | (Named<Name, Value> & { type: Name })>;
  register(name: string, members: string | Struct<unknown>): unknown {
    if (this.#byName.has(name))
      throw new LoadoutError("conflict", `there is already a packet named ${quote(name)}.`);
    if (this.#inOrder.length === 255) {
      throw new LoadoutError("limit", `cannot add ${quote(name)}: a protocol has at most 255 packets.`);
    }
    const declaration = typeof members === "string" ? members : members.declaration;
    const type: PacketType = {
      ...scalar("unsigned", 1),
      kind: "packet",
      name,
      number: this.#inOrder.length + 1,
    };
    const packet = packetStruct(type, declaration);
    this.#byName.set(name, packet);
    this.#inOrder.push(packet);
    return this;
  }

  /** The bytes that a packet of this name takes. */
  sizeOf(name: Packet["type"]): number {
    return this.#named(name).size;
  }

  /** The bytes of a packet. */
  encode(packet: PacketInput<Packet>): Uint8Array<ArrayBuffer> {
    return this.#named(packet?.type).encode(packet);
  }

  /** Writes a packet at `offset` and returns the offset after it. */
  encodeInto(packet: PacketInput<Packet>, bytes: Uint8Array, offset = 0): number {
    return this.#named(packet?.type).encodeInto(packet, bytes, offset);
  }

  /** The bytes of several packets, back to back. */
  encodeAll(packets: readonly PacketInput<Packet>[]): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(packets.reduce((size, packet) => size + this.#named(packet?.type).size, 0));
    let offset = 0;
    for (const packet of packets) offset = this.encodeInto(packet, bytes, offset);
    return bytes;
  }

  /** Reads whichever packet is at `offset`. */
  decode(bytes: Uint8Array, offset = 0): Packet {
    return this.#at(bytes, offset).decode(bytes, offset) as Packet;
  }

  /** Reads packets that lie back to back, up to the end of `bytes`. */
  decodeAll(bytes: Uint8Array): Packet[] {
    checkPlace(bytes, 0);
    const packets: Packet[] = [];
    for (let offset = 0; offset < bytes.length; ) {
      const packet = this.#at(bytes, offset);
      packets.push(packet.decode(bytes, offset) as Packet);
      offset += packet.size;
    }
    return packets;
  }

  #named(name: unknown): Struct {
    const packet = this.#byName.get(name as string);
    if (packet) return packet;
    const hint = didYouMean(String(name), this.#byName.keys());
    throw new LoadoutError(
      "bad-value",
      `field "type" must name a packet, and none is named ${quote(String(name))}.${hint}`,
    );
  }

  #at(bytes: Uint8Array, offset: number): Struct {
    const packet = this.#inOrder[(bytes?.[offset] ?? 0) - 1];
    if (packet) return packet;
    checkPlace(bytes, offset);
    const problem =
      offset < bytes.length
        ? `unknown packet type ${bytes[offset]} at offset ${offset}. This protocol has ${this.#inOrder.length}, counted from 1; both sides must register the same packets in the same order.`
        : `the buffer has ${bytes.length} bytes, so there is no field "type" at offset ${offset}.`;
    throw new LoadoutError("bad-packet", problem);
  }
}

function packetStruct(type: PacketType, declaration: string): Struct {
  const subject = `packet ${quote(type.name)}`;
  const declared = parse(declaration.trim() === "" ? "uint8_t type;" : declaration);
  const members: Member[] = declared.kind === "union" ? [{ type: declared }] : [...declared.members];
  // A struct that is shared with C spells its first member out.
  const [first] = members;
  if (first?.name === "type" && first.type === STANDARD_TYPES.get("uint8_t") && !first.bitWidth)
    members.shift();
  const record = layOutRecord("struct", [{ name: "type", type }, ...members], declared.attributes);
  if (namedMembers(record.members).findLastIndex(({ name }) => name === "type") > 0) {
    throw new LoadoutError(
      "bad-declaration",
      `${subject} has a member named "type", which is the name of its first byte. Rename the member.`,
    );
  }
  return structOf(record, declaration, subject);
}
