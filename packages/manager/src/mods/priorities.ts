import { Priority } from "../options.ts";

/** A call that adds a few mods above others leaves room for this many, so that steps shrink slowly. */
const ROOM_FOR = 32;

/**
 * Rising priorities for `count` mods, from `first` or else above the mods among `taken`. They are 1 apart
 * if that fits, and otherwise a fraction apart, so that all stay below `Priority.Server`.
 */
export function prioritiesFor(count: number, taken: readonly number[], first: number | undefined): number[] {
  const ofMods = first === undefined ? taken.filter((it) => it >= Priority.User && it < Priority.Server) : [];
  const isAboveMods = ofMods.length > 0;
  const floor = first ?? Math.max(Priority.User, ...ofMods);
  // Half the room is left for mods that come later.
  const room = floor < Priority.Server ? (Priority.Server - floor) / 2 : Number.POSITIVE_INFINITY;
  const step = Math.min(1, 2 ** Math.floor(Math.log2(room / Math.max(count, isAboveMods ? ROOM_FOR : 1))));
  return Array.from({ length: count }, (_, i) => floor + step * (isAboveMods ? i + 1 : i));
}
