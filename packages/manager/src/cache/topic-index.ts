import type { Topic } from "../stack/lookup.ts";
import type { Cached } from "./cached.ts";

const listOf = (topics: Cached["topics"]): readonly Topic[] =>
  Array.isArray(topics) ? topics : [topics as Topic];

/** The current resources by topic, so that a change examines only those that it may concern. */
export class TopicIndex {
  /** Most topics concern one resource, and a set for each would double the bookkeeping. */
  readonly #concerned = new Map<Topic, Cached | Set<Cached>>();

  get size(): number {
    return this.#concerned.size;
  }

  add(cached: Cached, topics: readonly Topic[]): void {
    cached.topics = topics.length === 1 ? topics[0] : topics.slice();
    for (const topic of topics) {
      const others = this.#concerned.get(topic);
      if (others instanceof Set) others.add(cached);
      else this.#concerned.set(topic, others && others !== cached ? new Set([others, cached]) : cached);
    }
  }

  remove(cached: Cached): void {
    if (!cached.isCurrent) return;
    for (const topic of listOf(cached.topics)) {
      const all = this.#concerned.get(topic);
      if (all === cached || (all instanceof Set && all.delete(cached) && all.size === 0))
        this.#concerned.delete(topic);
    }
    cached.topics = undefined;
  }

  /** The resources that any of the topics concerns. Without topics, it gives all. */
  concernedBy(topics: Iterable<Topic> = this.#concerned.keys()): Set<Cached> {
    const found = new Set<Cached>();
    for (const topic of topics) {
      const all = this.#concerned.get(topic);
      if (all instanceof Set) for (const cached of all) found.add(cached);
      else if (all) found.add(all);
    }
    return found;
  }
}
