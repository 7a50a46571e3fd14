import { LoadoutError } from "@loadout/common";
import { isObject, parseJson } from "@loadout/resource";
import type { Layer } from "../stack/layer.ts";
import type { Located } from "../stack/resolve.ts";

/** Several mods set one key of a merged JSON file. */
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

interface Setting {
  readonly layer: Layer;
  readonly value: unknown;
}

async function readPatch({ supplier, file }: Located): Promise<Setting[]> {
  try {
    return [{ layer: supplier, value: parseJson(await supplier.bundle.readStored(file.stored, {})) }];
  } catch (error) {
    if (error instanceof LoadoutError && error.code === "network") throw error;
    // It sets nothing. Loading it is what reports the mistake.
    return [];
  }
}

/** Patches that are all objects at a key merge there. Where one is anything else, it replaces the others. */
export async function findKeyConflicts(
  patches: readonly Located[],
  declares: (winner: Layer, loser: Layer) => boolean,
): Promise<KeyConflict[]> {
  const { type, name } = patches[0]!.entry;
  const conflicts: KeyConflict[] = [];
  const shared: [key: string, settings: Setting[]][] = [
    ["", (await Promise.all(patches.map(readPatch))).flat()],
  ];
  for (const [key, settings] of shared) {
    if (settings.length < 2) continue;
    if (!settings.every(({ value }) => isObject(value))) {
      const [winner, ...losers] = settings.map(({ layer }) => layer);
      const intended = losers.every((loser) => declares(winner!, loser));
      conflicts.push({ type, name, key, bundles: settings.map(({ layer }) => layer.bundle.name), intended });
      continue;
    }
    const members = new Map<string, Setting[]>();
    for (const { layer, value: object } of settings) {
      for (const [member, value] of Object.entries(object as object)) {
        if (!members.get(member)?.push({ layer, value })) members.set(member, [{ layer, value }]);
      }
    }
    for (const [member, inner] of members)
      shared.push([`${key}/${member.replaceAll("~", "~0").replaceAll("/", "~1")}`, inner]);
  }
  return conflicts;
}
