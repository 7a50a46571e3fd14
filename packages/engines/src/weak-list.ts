const forget = new FinalizationRegistry<() => void>((remove) => remove());

/** Objects of the game's that a swap has to reach, and that the game may drop without a word. */
export class WeakList<T extends object> {
  readonly #known = new WeakSet<T>();
  readonly #references = new Set<WeakRef<T>>();

  add(member: T): void {
    if (this.#known.has(member)) return;
    const reference = new WeakRef(member);
    this.#known.add(member);
    this.#references.add(reference);
    forget.register(member, this.#remover(reference));
  }

  /** Made apart from `add`, so that the function cannot keep the member alive. */
  #remover(reference: WeakRef<T>): () => void {
    return () => this.#references.delete(reference);
  }

  members(): T[] {
    return [...this.#references].flatMap((reference) => reference.deref() ?? []);
  }
}
