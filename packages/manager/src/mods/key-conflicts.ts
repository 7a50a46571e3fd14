import { LoadoutError } from "@loadout/common";
import { isObject, readJson } from "@loadout/resource";
import type { Layer } from "../stack/layer.ts";
import type { Supplied } from "../stack/resolve.ts";

/** Several mods set one key of a patched JSON file. */
export interface KeyConflict {
  readonly type: string;
  readonly name: string;
  /** A JSON Pointer, such as `/sword/damage`. */
  readonly key: string;
  /** Winner first. */
  readonly bundles: readonly string[];
  /** The winner's manifest names all the others in `@requires` or `@after`. */
  readonly intended: boolean;
}

/** What a patch does at one key. Both kinds of patch come down to a tree of these. */
class Touch {
  /** It sets or removes the value as a whole. Adding an item to a list does not. */
  sets = false;
  /** By their keys, escaped as in a JSON Pointer. */
  readonly members = new Map<string, Touch>();

  member(key: string): Touch {
    return this.members.get(key) ?? this.members.set(key, new Touch()).get(key)!;
  }
}

function touchOfMerge(patch: unknown): Touch {
  const root = new Touch();
  const work: [Touch, unknown][] = [[root, patch]];
  for (const [touch, value] of work) {
    touch.sets = !isObject(value);
    for (const [key, inner] of isObject(value) ? Object.entries(value) : [])
      work.push([touch.member(key.replaceAll("~", "~0").replaceAll("/", "~1")), inner]);
  }
  return root;
}

function touchOfOperations(operations: readonly unknown[]): Touch {
  const root = new Touch();
  const mark = (pointer: unknown, mayInsert: boolean): void => {
    if (typeof pointer !== "string") return;
    const keys = pointer.split("/").slice(1);
    const inserts = mayInsert && /^(-|\d+)$/.test(keys.at(-1) ?? "") && keys.pop();
    const touch = keys.reduce((parent, key) => parent.member(key), root);
    touch.sets ||= !inserts;
  };
  for (const { op, path, from } of operations.filter(isObject)) {
    if (op !== "test") mark(path, op !== "replace" && op !== "remove");
    if (op === "move") mark(from, false);
  }
  return root;
}

type Touched = [layer: Layer, touch: Touch];

async function read({ supplier, file }: Supplied, isPatch: boolean): Promise<Touched[]> {
  const { bundle } = supplier;
  try {
    const data = await readJson(await bundle.readStored(file.stored, {}), bundle);
    return [[supplier, isPatch && Array.isArray(data) ? touchOfOperations(data) : touchOfMerge(data)]];
  } catch (error) {
    if (error instanceof LoadoutError && error.code === "network") throw error;
    // It sets nothing. Loading it is what reports the mistake.
    return [];
  }
}

/** Compares patches, given winner first, and the whole file under them if that is a mod's too. */
export async function findKeyConflicts(
  resource: Pick<KeyConflict, "type" | "name">,
  patches: readonly Supplied[],
  whole: Supplied | undefined,
  declares: (winner: Layer, loser: Layer) => boolean,
): Promise<KeyConflict[]> {
  const roots: Touched[] = [];
  for (const patch of patches) roots.push(...(await read(patch, true)));
  if (whole) roots.push(...(await read(whole, false)));

  const conflicts: KeyConflict[] = [];
  const work: [key: string, touched: Touched[]][] = [["", roots]];
  for (const [key, all] of work) {
    // What is inserted after a list has been set loses nothing, and takes nothing.
    const touched = all.slice(all.findIndex(([, touch]) => touch.sets || touch.members.size > 0));
    const [winner, ...losers] = new Set(touched.map(([layer]) => layer));
    if (losers.length === 0) continue;
    if (touched.some(([, touch]) => touch.sets)) {
      const bundles = [winner!, ...losers].map(({ bundle }) => bundle.name);
      conflicts.push({
        ...resource,
        key,
        bundles,
        intended: losers.every((loser) => declares(winner!, loser)),
      });
      continue;
    }
    const members = new Map<string, Touched[]>();
    for (const [layer, touch] of touched) {
      for (const [member, inner] of touch.members)
        if (!members.get(member)?.push([layer, inner])) members.set(member, [[layer, inner]]);
    }
    for (const [member, inner] of members) work.push([`${key}/${member}`, inner]);
  }
  return conflicts;
}
