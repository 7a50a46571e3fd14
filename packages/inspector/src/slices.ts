const SLICE_MS = 8;

/** Lets the game draw a frame between two long steps. */
export const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Visits every item, and lets the game draw frames on the way. */
export async function inSlices<Item>(items: readonly Item[], visit: (item: Item) => void): Promise<void> {
  let end = performance.now() + SLICE_MS;
  for (let i = 0; i < items.length; i++) {
    visit(items[i]!);
    if (i % 256 < 255 || performance.now() < end) continue;
    await nextTask();
    end = performance.now() + SLICE_MS;
  }
}
