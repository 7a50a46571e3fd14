import { concat, viewOf } from "@loadout/common";
import { u32At } from "./bytes.ts";
import { FILE, GRUP, Header, type Nodes, scan } from "./scan.ts";

/** A node that is not in the file. `position` counts among those added to the same parent. */
interface Addition {
  readonly bytes: Uint8Array;
  readonly parent: number;
  readonly position: number;
}

function append<Key, Item>(lists: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/**
 * The records and groups of a plugin, as numbered nodes over the file's bytes, which it never changes.
 * Additions and removals are kept beside them, so that writing copies everything else in long runs.
 */
export class Tree {
  readonly bytes: Uint8Array;
  readonly headerSize: number;
  readonly stored: Nodes;
  /** Their numbers follow those of the stored nodes. */
  readonly #added: Addition[] = [];
  readonly #addedTo = new Map<number, number[]>();
  readonly #removed = new Set<number>();

  constructor(bytes: Uint8Array, headerSize: number) {
    this.bytes = bytes;
    this.headerSize = headerSize;
    this.stored = scan(bytes, headerSize);
  }

  /** How many records and groups there are, without TES4: the count that the header holds. */
  get count(): number {
    return this.stored.offsets.length - 1 + this.#added.length - this.#removed.size;
  }

  /** Where a node starts in the file, unless it was added. */
  offset(node: number): number | undefined {
    return this.stored.offsets[node];
  }

  parent(node: number): number {
    return this.stored.parents[node] ?? this.#addition(node).parent;
  }

  /** A u32 of a node's header. */
  word(node: number, member: number): number {
    const offset = this.offset(node);
    return offset === undefined
      ? u32At(this.#addition(node).bytes, member)
      : u32At(this.bytes, offset + member);
  }

  isGroup(node: number): boolean {
    return this.word(node, Header.signature) === GRUP;
  }

  isRemoved(node: number): boolean {
    return this.#removed.has(node);
  }

  /** A copy of a node's header. */
  header(node: number): Uint8Array {
    return this.#whole(node).slice(0, this.headerSize);
  }

  /** A record's data as it was read or added. */
  data(node: number): Uint8Array {
    return this.#whole(node).subarray(this.headerSize);
  }

  /** What a group, or the file, holds directly. The TES4 record is left out. */
  children(parent: number): number[] {
    const { parents } = this.stored;
    const children: number[] = [];
    for (let node = Math.max(1, parent + 1); parents[node] === parent; node = this.#after(node)) {
      children.push(node);
    }
    const all = children.concat(this.#addedTo.get(parent) ?? []);
    return this.#removed.size === 0 ? all : all.filter((node) => !this.#removed.has(node));
  }

  /** Visits everything inside a group, or the file, in file order. */
  walk(parent: number, visit: (node: number) => void): void {
    for (const node of this.children(parent)) {
      visit(node);
      if (this.isGroup(node)) this.walk(node, visit);
    }
  }

  /** Adds a record, or an empty group, at the end of a group, or of the file. */
  add(parent: number, bytes: Uint8Array): number {
    const node = this.stored.offsets.length + this.#added.length;
    this.#added.push({ bytes, parent, position: this.#addedTo.get(parent)?.length ?? 0 });
    append(this.#addedTo, parent, node);
    return node;
  }

  /** Removes a node and all that it holds. */
  remove(node: number): void {
    if (this.isGroup(node)) for (const child of this.children(node)) this.remove(child);
    this.#removed.add(node);
  }

  /** The node that follows another in the same group. */
  next(node: number): number | undefined {
    const parent = this.parent(node);
    const added = this.#addedTo.get(parent);
    if (this.offset(node) === undefined) return added![this.#addition(node).position + 1];
    const after = this.#after(node);
    return this.stored.parents[after] === parent ? after : added?.[0];
  }

  /** The file, with the given bytes in place of those records. */
  write(replaced: ReadonlyMap<number, Uint8Array>): Uint8Array<ArrayBuffer> {
    const changed = new Set<number>();
    const changedIn = new Map<number, number[]>();
    for (let node of [...replaced.keys(), ...this.#removed, ...[...this.#addedTo.values()].flat()]) {
      for (; node !== FILE && !changed.has(node); node = this.parent(node)) {
        changed.add(node);
        append(changedIn, this.parent(node), node);
      }
    }
    const chunks: Uint8Array[] = [];
    let length = 0;
    const emit = (chunk: Uint8Array): void => {
      if (chunk.length > 0) chunks.push(chunk);
      length += chunk.length;
    };
    const emitInside = (parent: number, from: number, to: number): void => {
      for (const node of (changedIn.get(parent) ?? []).sort((a, b) => a - b)) {
        const offset = this.offset(node);
        const end = offset === undefined ? to : this.#end(node);
        emit(this.bytes.subarray(from, offset ?? to));
        from = end;
        if (this.#removed.has(node)) continue;
        if (!this.isGroup(node)) {
          emit(replaced.get(node) ?? this.#whole(node));
          continue;
        }
        const start = length;
        const header = this.header(node);
        emit(header);
        emitInside(node, offset === undefined ? end : offset + this.headerSize, end);
        viewOf(header).setUint32(Header.size, length - start, true);
      }
      emit(this.bytes.subarray(from, to));
    };
    emitInside(FILE, 0, this.bytes.length);
    return concat(chunks);
  }

  #addition(node: number): Addition {
    return this.#added[node - this.stored.offsets.length]!;
  }

  #whole(node: number): Uint8Array {
    const offset = this.offset(node);
    return offset === undefined ? this.#addition(node).bytes : this.bytes.subarray(offset, this.#end(node));
  }

  /** Where a stored node ends. */
  #end(node: number): number {
    return this.offset(node)! + this.word(node, Header.size) + (this.isGroup(node) ? 0 : this.headerSize);
  }

  /** The first stored node that is past this one and all that it holds. */
  #after(node: number): number {
    if (!this.isGroup(node)) return node + 1;
    const { offsets } = this.stored;
    const end = this.#end(node);
    let [low, high] = [node + 1, offsets.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (offsets[middle]! < end) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
