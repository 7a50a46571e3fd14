import {
  type Bundle,
  type BundleOptions,
  type BundleSource,
  checkPriority,
  listBundles,
  locationOf,
  nameFrom,
  type OpenBundle,
} from "@loadout/bundle";
import { asSentence, describe, inParallel, LoadoutError, printable } from "@loadout/common";
import { Priority } from "../options.ts";
import type { Arrangement, Placement, Registry } from "../stack/registry.ts";
import { orderMods, type SkipReason } from "./load-order.ts";

/** A mod's source, alone or with options such as the name for one that is given as bytes. */
export type Mod =
  | BundleSource
  | Bundle
  | ({ readonly source: BundleSource | Bundle } & Omit<BundleOptions, "priority" | "signal">);

/** Options of `manager.registerMods`. */
export interface ModsOptions {
  /** The priority of the first mod. By default `Priority.User`, or above the mods that are there. */
  readonly priority?: number;
  readonly signal?: AbortSignal;
  /** Delay no `get` and no other change, and commit on arrival. */
  readonly background?: boolean;
  /** Follow changes to the files of mods that are folders, in Node. */
  readonly watch?: boolean;
}

/** A mod that was left out. */
export interface SkippedMod {
  readonly name: string;
  readonly location: string;
  readonly reason: SkipReason;
  /** A sentence for the player. */
  readonly message: string;
}

/** What `manager.registerMods` did. */
export interface ModsResult {
  /** In load order: a later one wins. */
  readonly loaded: readonly Bundle[];
  readonly skipped: readonly SkippedMod[];
}

export interface OpenedMods {
  readonly opened: Promise<OpenBundle[]>;
  /** Where the mods are that have yet to arrive. */
  readonly opening: Set<string>;
  readonly skipped: SkippedMod[];
  /** Orders the mods against the stack of that moment, and gives them their priorities. */
  arrange(opened: readonly OpenBundle[]): Arrangement;
}

const AT_ONCE = 16;

/** Whole steps while they fit. However many mods there are, all stay below `Priority.Server`. */
function assignPriorities(
  mods: readonly OpenBundle[],
  others: readonly OpenBundle[],
  given: number | undefined,
): Placement[] {
  const below = others
    .map(({ priority }) => priority)
    .filter((it) => it >= Priority.User && it < Priority.Server);
  const highest = below.length > 0 && given === undefined ? Math.max(...below) : undefined;
  const floor = given ?? highest ?? Priority.User;
  const room = floor < Priority.Server ? Priority.Server - floor : Number.POSITIVE_INFINITY;
  // Half the room is left for mods that come later.
  const step = Math.min(
    1,
    2 ** Math.floor(Math.log2(room / 2 / Math.max(mods.length, highest === undefined ? 1 : 32))),
  );
  return mods.map((bundle, i) => ({ bundle, priority: floor + step * (highest === undefined ? i : i + 1) }));
}

async function listMods(mods: string | URL | Iterable<Mod>): Promise<Mod[]> {
  if (typeof mods === "string" || mods instanceof URL) return listBundles(mods);
  if (Symbol.iterator in Object(mods) && !ArrayBuffer.isView(mods)) return [...mods];
  throw new LoadoutError("bad-argument", "registerMods takes an array of mods or, in Node, a mods folder.");
}

export function openMods(
  registry: Registry,
  mods: string | URL | Iterable<Mod>,
  { priority, signal, watch }: ModsOptions,
): OpenedMods {
  if (priority !== undefined) checkPriority(priority);
  const opening = new Set<string>();
  // By position, so that nothing depends on which mod arrives first.
  const arrived: OpenBundle[] = [];
  const skipped: SkippedMod[] = [];
  const skip = (
    { name, location }: Pick<Bundle, "name" | "location">,
    reason: SkipReason,
    why: string,
  ): void => {
    skipped.push({
      name,
      location,
      reason,
      message: `${printable(name)} was left out: ${asSentence(why)}`,
    });
  };
  const openAll = async (): Promise<OpenBundle[]> => {
    try {
      await inParallel(await listMods(mods), AT_ONCE, async (mod, position) => {
        const { source, ...options } =
          typeof mod === "object" && mod && "source" in mod ? mod : { source: mod, name: undefined };
        const location = locationOf(source as BundleSource);
        opening.add(location);
        try {
          arrived[position] = await registry.open(source, { watch, ...options, signal, fallback: true });
        } catch (error) {
          if (signal?.aborted || !(error instanceof LoadoutError) || error.code === "closed") throw error;
          skip({ name: options.name ?? nameFrom(location), location }, "damaged", describe(error));
        } finally {
          opening.delete(location);
        }
      });
    } catch (error) {
      await registry.closeUnused(Object.values(arrived));
      throw error;
    }
    return Object.values(arrived);
  };

  const arrange = (opened: readonly OpenBundle[]): Arrangement => {
    const others = registry.table.all().map(({ bundle }) => bundle);
    const active = others.filter(({ enabled }) => enabled);
    const ordered = orderMods(
      opened,
      active,
      others.map(({ name }) => name),
      (mod, reason, why) => skip(mod, reason, printable(why)),
    );
    skipped.sort((a, b) => (a.location < b.location ? -1 : 1));
    return { place: assignPriorities(ordered, others, priority) };
  };
  return { opened: openAll(), opening, skipped, arrange };
}
