import type { OpenBundle } from "@loadout/bundle";
import { isSame, locate, NOBODY } from "../stack/resolve.ts";
import type { Stack } from "../stack/stack.ts";
import { NONE, reach, type Slot, withItem } from "./slot.ts";

type Watched = string | OpenBundle;

/** Whether the slot itself would load the same from this stack. */
export function isCurrent(slot: Slot, stack: Stack): boolean {
  const { located, keys } = slot;
  // Spellings that shared a file may not in a bundle that has a file for each.
  const splits =
    located &&
    keys.length > 1 &&
    keys.some((key) => !isSame(locate(stack, located.entry.type, key), located));
  return (
    !splits &&
    isSame(slot.query(stack, NOBODY), located) &&
    (slot.checks ?? []).every((check) => check(stack))
  );
}

/** The same, with all that it depends on. */
export function answersFor(slot: Slot, stack: Stack): boolean {
  return reach(slot, "dependencies").every((part) => isCurrent(part, stack));
}

/** Knows which slots looked at what, so that a change examines only those that it may concern. */
export class WatchIndex {
  readonly #watchers = new Map<Watched, Slot | Set<Slot>>();

  /** `check` tells whether what the slot saw there is still so. */
  watch(slot: Slot, watched: Watched, check?: (stack: Stack) => boolean): void {
    if (check) (slot.checks ??= []).push(check);
    if (slot.frozen || slot.state === "dropped") return;
    const others = this.#watchers.get(watched);
    if (others === slot || (others instanceof Set && others.has(slot))) return;
    if (others instanceof Set) others.add(slot);
    else this.#watchers.set(watched, others ? new Set([others, slot]) : slot);
    slot.watched = withItem(slot.watched, watched);
  }

  forget(slot: Slot): void {
    for (const watched of slot.watched) {
      const all = this.#watchers.get(watched);
      if (all instanceof Set) all.delete(slot);
      if (!(all instanceof Set) || all.size === 0) this.#watchers.delete(watched);
    }
    slot.watched = NONE;
  }

  /** The slots that would load differently from `stack`. */
  outdated(touched: Iterable<Watched> | "everything", stack: Stack): Slot[] {
    const suspects = new Set<Slot>();
    for (const watched of touched === "everything" ? this.#watchers.keys() : touched) {
      const found = this.#watchers.get(watched);
      if (found) for (const slot of found instanceof Set ? found : [found]) suspects.add(slot);
    }
    return [...suspects].filter((slot) => {
      if (!isCurrent(slot, stack)) return true;
      if (!slot.loading) slot.located = slot.query(stack, NOBODY);
      return false;
    });
  }
}
