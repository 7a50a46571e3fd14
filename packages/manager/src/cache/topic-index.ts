import { fold, stemOf } from "@loadout/bundle";
import type { Topic } from "../stack/lookup.ts";
import type { Cached } from "./cached.ts";

const NONE: readonly Topic[] = [];

/** Every resource has this topic, so no record keeps it. */
const topicOfName = ({ name }: Cached): Topic => stemOf(fold(name));

/** The current resources by topic, so that a change examines only those that it may concern. */
export class TopicIndex {
  /** Most topics concern one resource, and a set for each would double the bookkeeping. */
  readonly #concerned = new Map<Topic, Cached | Set<Cached>>();

  get size(): number {
    return this.#concerned.size;
  }

  add(cached: Cached, topics: readonly Topic[]): void {
    const own = topicOfName(cached);
    const further = topics.filter((topic) => topic !== own);
    cached.topics = further.length > 1 ? further : (further[0] ?? NONE);
    for (const topic of topics) {
      const others = this.#concerned.get(topic);
      if (others instanceof Set) others.add(cached);
      else this.#concerned.set(topic, others && others !== cached ? new Set([others, cached]) : cached);
    }
  }

  remove(cached: Cached): void {
    if (!cached.isCurrent) return;
    for (const topic of this.size === 0 ? NONE : [topicOfName(cached)].concat(cached.topics!)) {
      const all = this.#concerned.get(topic);
      if (all === cached || (all instanceof Set && all.delete(cached) && all.size === 0))
        this.#concerned.delete(topic);
    }
    cached.topics = undefined;
  }

  clear(): void {
    this.#concerned.clear();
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
