import { FormIndex, normalFormId } from "../container/form-index.ts";
import { FILE, Header } from "../container/scan.ts";
import { Draft } from "./draft.ts";
import type { Source } from "./source.ts";

/** Finds a plugin's records by FormID and by editor ID, as they are after any edits. */
export class Finder {
  readonly #source: Source;
  readonly #masterCount: number;
  readonly #stored: FormIndex;
  readonly #added = new Map<number, number>();
  /** Made on first use, because it takes a look inside every record. */
  #editorIds: Map<string, number> | undefined;
  /** Why a record is missing from that index. It must not keep the others from being found. */
  #damage: unknown;

  constructor(source: Source, masterCount: number) {
    this.#source = source;
    this.#masterCount = masterCount;
    this.#stored = new FormIndex(source.tree.bytes, source.tree.stored.offsets, masterCount);
  }

  /** The bytes of the index that is made on opening. */
  get size(): number {
    return this.#stored.size;
  }

  byFormId(formId: number): number | undefined {
    if (formId >>> 0 !== formId) return undefined;
    const normal = normalFormId(formId, this.#masterCount);
    const node = this.#added.get(normal) ?? this.#stored.get(normal);
    return node === undefined || this.#source.tree.isRemoved(node) ? undefined : node;
  }

  /** It misses a record that was given this editor ID after the first search. */
  byEditorId(editorId: string): number | undefined {
    const { tree } = this.#source;
    if (!this.#editorIds) {
      const all = new Map<string, number>();
      tree.walk(FILE, (node) => tree.isGroup(node) || this.#note(all, node));
      this.#editorIds = all;
    }
    const wanted = editorId.toLowerCase();
    const node = this.#editorIds.get(wanted);
    return node !== undefined && this.#isNamed(node, wanted) ? node : undefined;
  }

  /** Looks through the open records, which may have been renamed. It throws if a damaged one could be it. */
  byNewEditorId(editorId: string): number | undefined {
    const wanted = editorId.toLowerCase();
    for (const node of this.#source.drafts.keys()) if (this.#isNamed(node, wanted)) return node;
    if (this.#damage) throw this.#damage;
    return undefined;
  }

  add(node: number): void {
    this.#added.set(normalFormId(this.#source.tree.word(node, Header.formId), this.#masterCount), node);
    if (this.#editorIds) this.#note(this.#editorIds, node);
  }

  #isNamed(node: number, editorId: string): boolean {
    return !this.#source.tree.isRemoved(node) && this.#editorIdOf(node) === editorId;
  }

  #note(editorIds: Map<string, number>, node: number): void {
    try {
      const editorId = this.#editorIdOf(node);
      if (editorId) editorIds.set(editorId, node);
    } catch (error) {
      this.#damage ??= error;
    }
  }

  #editorIdOf(node: number): string | undefined {
    return this.#source.at(node, () => Draft.peek(this.#source, node).editorId?.toLowerCase());
  }
}
