import { LoadoutError, quote } from "@loadout/common";
import type { Subrecord } from "../container/subrecords.ts";
import { badValue, locate } from "../problems.ts";
import { type Block, read, write } from "./block.ts";
import { type Context, checkKeys } from "./values.ts";

/** Named blocks, in the order in which they are written. */
export type Blocks = Readonly<Record<string, Block<unknown>>>;

type ValueOf<B> = B extends Block<infer T> ? T : never;
type Flat<T> = { [K in keyof T]: T[K] } & {};

/** The object that some blocks decode to. */
export type Fields<B extends Blocks> = Flat<
  { -readonly [K in keyof B as undefined extends ValueOf<B[K]> ? never : K]: ValueOf<B[K]> } & {
    -readonly [K in keyof B as undefined extends ValueOf<B[K]> ? K : never]?: ValueOf<B[K]>;
  }
>;

type Members = Record<string, unknown>;

/** Reached only for a property that was deleted, which comes back as a new default. */
function restoring(key: string, block: Block<unknown>): PropertyDescriptor {
  return {
    get(this: Members) {
      this[key] = block.initial();
      return this[key];
    },
    set(this: Members, value: unknown) {
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
    },
  };
}

/** Puts a field's new subrecords in the slots of its old ones, and gives the slot of the last. */
function place(
  parts: readonly Subrecord[],
  old: readonly Subrecord[],
  slots: ReadonlyMap<Subrecord, Subrecord[]>,
  previous: Subrecord[],
): Subrecord[] {
  const kept = new Set(parts);
  const positions = new Map(old.map((part, i) => [part, i]));
  for (const part of old) slots.get(part)!.length = 0;
  let slot = old[0] ? slots.get(old[0])! : previous;
  let next = 0;
  for (const part of parts) {
    next = Math.max(next, positions.get(part) ?? 0);
    const taken = old[next];
    if (taken && (taken === part || !kept.has(taken))) {
      slot = slots.get(taken)!;
      next++;
    }
    slot.push(part);
  }
  return slot;
}

/** Blocks that decode to one object: a whole record, or a group inside one. */
export class Group implements Block<Members> {
  readonly signatures = new Map<string, boolean>();
  readonly #keys: readonly string[];
  readonly #blocks: readonly Block<unknown>[];
  /** The blocks that take each signature. */
  readonly #takers = new Map<string, number[]>();
  readonly #defaults: object | undefined;

  constructor(blocks: Blocks) {
    this.#keys = Object.keys(blocks);
    this.#blocks = Object.values(blocks);
    const defaults: PropertyDescriptorMap = {};
    for (const [i, block] of this.#blocks.entries()) {
      const key = this.#keys[i]!;
      if (!block?.signatures) {
        const advice = 'Wrap a value, as in optional("FULL", text).';
        throw new LoadoutError("bad-argument", `the field ${quote(key)} is not a block. ${advice}`);
      }
      for (const [signature, repeats] of block.signatures) {
        this.signatures.set(signature, repeats || this.signatures.has(signature));
        this.#takers.set(signature, [...(this.#takers.get(signature) ?? []), i]);
      }
      if (block.initial() !== undefined) defaults[key] = restoring(key, block);
    }
    if (Object.keys(defaults).length > 0) this.#defaults = Object.create(Object.prototype, defaults);
  }

  initial(): Members {
    return this.#finish({}, (block) => block.initial());
  }

  /** A record passes the object that its context shows as `fields`. */
  decode(parts: readonly Subrecord[], context: Context, into: Members = {}): Members {
    const routed = this.#route(parts);
    return this.#finish(into, (block, i) => read(block, routed[i]!, context));
  }

  encode(value: Members, context: Context, replaced?: readonly Subrecord[]): Subrecord[] {
    checkKeys(value, this.#keys);
    const routed = replaced && this.#route(replaced);
    // Each old subrecord leaves a slot, so unknown ones and the file's own order stay as they are.
    const start: Subrecord[] = [];
    const slots = new Map(replaced?.map((part) => [part, [part]]));
    let slot = start;
    const written = this.#each((block, i) => {
      const old = routed?.[i];
      const parts = write(block, value[this.#keys[i]!], context, old);
      if (parts !== old) slot = place(parts, old ?? [], slots, slot);
      else if (old.length > 0) slot = slots.get(old.at(-1)!)!;
      return parts;
    });
    const all = start.concat([...slots.values()].flat());
    const misread = this.#route(all).findIndex((parts, i) => parts.length !== written[i]!.length);
    if (misread >= 0) {
      throw badValue(
        `${this.#keys[misread]} shares a signature with another field, and would be mistaken for it`,
      );
    }
    return all;
  }

  mapIds(value: Members, map: (formId: number) => number): Members {
    return this.#finish({}, (block, i) => {
      const member = value[this.#keys[i]!] ?? block.initial();
      return member === undefined ? undefined : block.mapIds(member, map);
    });
  }

  /** The field that is the only subrecord with this signature, if there is one. */
  keyOf(signature: string): string | undefined {
    const index = this.#takers.get(signature)?.[0];
    return index !== undefined && this.#blocks[index]!.signatures.size === 1 ? this.#keys[index] : undefined;
  }

  /** Cuts the subrecords of a repeating group into entries. One starts where the last cannot go on. */
  split(parts: readonly Subrecord[]): Subrecord[][] {
    const entries: Subrecord[][] = [];
    let routed: Subrecord[][] = [];
    let [first, current] = [0, 0];
    for (const part of parts) {
      let index = this.#taker(part.type, current, routed);
      const goesBack = index < current && index <= first;
      if (entries.length === 0 || goesBack || !this.#hasRoom(index, part.type, routed)) {
        entries.push([]);
        routed = this.#blocks.map(() => []);
        index = first = this.#takers.get(part.type)![0]!;
      }
      current = index;
      routed[index]!.push(part);
      entries.at(-1)!.push(part);
    }
    return entries;
  }

  /** The subrecords of each block. Unknown ones are left out. */
  #route(parts: readonly Subrecord[]): Subrecord[][] {
    const routed: Subrecord[][] = this.#blocks.map(() => []);
    let current = 0;
    for (const part of parts) {
      if (!this.#takers.has(part.type)) continue;
      current = this.#taker(part.type, current, routed);
      routed[current]!.push(part);
    }
    return routed;
  }

  /** Where blocks share a signature, it goes to the next one that has room for it. */
  #taker(signature: string, current: number, routed: readonly Subrecord[][]): number {
    const takers = this.#takers.get(signature)!;
    if (takers.length === 1) return takers[0]!;
    const ahead = takers.find((index) => index >= current && this.#hasRoom(index, signature, routed));
    return ahead ?? takers.findLast((index) => index <= current) ?? takers[0]!;
  }

  #hasRoom(index: number, signature: string, routed: readonly Subrecord[][]): boolean {
    return (
      this.#blocks[index]!.signatures.get(signature)! ||
      !routed[index]?.findLast(({ type }) => type === signature)
    );
  }

  #finish(fields: Members, valueAt: (block: Block<unknown>, i: number) => unknown): Members {
    this.#each((block, i) => {
      const value = valueAt(block, i);
      if (value !== undefined) fields[this.#keys[i]!] = value;
    });
    return this.#defaults ? Object.setPrototypeOf(fields, this.#defaults) : fields;
  }

  #each<Result>(visit: (block: Block<unknown>, i: number) => Result): Result[] {
    return this.#blocks.map((block, i) => {
      try {
        return visit(block, i);
      } catch (error) {
        throw locate(error, this.#keys[i]!);
      }
    });
  }
}

/** Subrecords that belong together, as one object. It is `undefined` when the record has none of them. */
export function group<B extends Blocks>(blocks: B): Block<Fields<B> | undefined> {
  const members = new Group(blocks);
  return {
    signatures: members.signatures,
    initial: () => undefined,
    decode: (parts, context) => members.decode(parts, context) as Fields<B>,
    encode: (value, context, replaced) =>
      value === undefined ? [] : members.encode(value, context, replaced?.length ? replaced : undefined),
    mapIds: (value, map) => members.mapIds(value as Members, map) as Fields<B>,
  };
}
