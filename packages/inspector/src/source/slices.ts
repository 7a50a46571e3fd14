// Work on a whole game's resources, in steps that let the game draw its frames.
import { pace } from "@loadout/common";

/** Reading the clock costs more than visiting one item. */
const ITEMS_BETWEEN_CHECKS = 128;
const ITEMS_SORTED_AT_ONCE = 2048;

export async function inSlices<Item>(items: Iterable<Item>, visit: (item: Item) => unknown): Promise<void> {
  let count = 0;
  for (const item of items) {
    if (count++ % ITEMS_BETWEEN_CHECKS === 0) await pace();
    visit(item);
  }
}

export async function filterInSlices<Item>(
  items: Iterable<Item>,
  passes: (item: Item) => boolean,
): Promise<Item[]> {
  const passed: Item[] = [];
  await inSlices(items, (item) => passes(item) && passed.push(item));
  return passed;
}

/** A merge sort. */
export async function sortInSlices<Item>(
  items: readonly Item[],
  compare: (a: Item, b: Item) => number,
): Promise<Item[]> {
  await pace();
  if (items.length <= ITEMS_SORTED_AT_ONCE) return items.toSorted(compare);
  const middle = items.length >> 1;
  const left = await sortInSlices(items.slice(0, middle), compare);
  const right = await sortInSlices(items.slice(middle), compare);
  const merged: Item[] = [];
  let next = 0;
  await inSlices(left, (item) => {
    while (next < right.length && compare(right[next]!, item) < 0) merged.push(right[next++]!);
    merged.push(item);
  });
  return merged.concat(right.slice(next));
}
