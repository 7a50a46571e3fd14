/** The index of the last item that starts at or before `offset`, or 0. The items are in order. */
export function lastAtOrBefore(items: readonly { readonly offset: number }[], offset: number): number {
  let low = 0;
  for (let high = items.length - 1; low < high; ) {
    const middle = (low + high + 1) >>> 1;
    if (items[middle]!.offset <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}
