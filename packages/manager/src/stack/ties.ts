import { fold, stemOf } from "@loadout/bundle";
import { LoadoutError, quote } from "@loadout/common";
import type { Layer } from "./layer.ts";
import type { Stack } from "./stack.ts";

function tie(a: Layer, b: Layer, what: string): LoadoutError {
  const [first, second] = (a.order < b.order ? [a, b] : [b, a]).map(({ bundle }) => bundle.name);
  const message =
    `${first} and ${second} both have ${what} at priority ${a.priority}, and ` +
    `${first} wins because it was registered first. Register a mod with Priority.User.`;
  return new LoadoutError("conflict", message);
}

/** A warning if another bundle has the priority of `layer` and also one of its resources. */
export function findTie(stack: Stack, layer: Layer): LoadoutError | undefined {
  const { catalog, priority } = layer;
  const tiedWith = (folded: string, has: (other: Layer) => unknown): Layer | undefined =>
    stack
      .candidates(stemOf(folded))
      .find((other) => other !== layer && other.priority === priority && has(other));
  for (const { type, name } of catalog.entries()) {
    const folded = fold(name);
    const other = tiedWith(folded, (it) => it.catalog.find(type, name, folded));
    if (other) return tie(layer, other, `${type} ${quote(name)}`);
  }
  for (const path of catalog.files.foldedPaths()) {
    const other = tiedWith(path, (it) => it.catalog.loose !== catalog.loose && it.catalog.files.has(path));
    if (other) return tie(layer, other, quote(path));
  }
  return undefined;
}
