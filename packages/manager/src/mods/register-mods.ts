import {
  type Bundle,
  type BundleOptions,
  type BundleSource,
  checkPriority,
  insideOf,
  listBundles,
  locationOf,
  type OpenBundle,
} from "@loadout/bundle";
import { asSentence, byText, type ErrorCode, inParallel, LoadoutError, printable } from "@loadout/common";
import type { AtlasLimits } from "../sheets/atlases.ts";
import type { Arrangement, Registry } from "../stack/registry.ts";
import { Stack } from "../stack/stack.ts";
import { type Diagnosis, diagnose } from "./diagnose.ts";
import { orderMods, type SkipReason, sortByName, withoutTwins } from "./load-order.ts";
import { prioritiesFor } from "./priorities.ts";
import type { ModProblem } from "./problems.ts";
import { splitMods } from "./split-mods.ts";

/** A mod's source or an open bundle, alone or with options such as the name for one that is given as bytes. */
export type Mod =
  | BundleSource
  | Bundle
  | ({
      readonly source: BundleSource | Bundle;
      /** `false` registers it switched off. */
      readonly enabled?: boolean;
    } & Omit<BundleOptions, "priority" | "signal">);

/** Options of `manager.registerMods`. */
export interface ModsOptions {
  /** The priority of the first mod. By default `Priority.User`, or above the mods that are there. */
  readonly priority?: number;
  readonly signal?: AbortSignal;
  /** Follow changes to the files of mods that are folders, in Node. */
  readonly watch?: boolean;
  /** Delay no `get` and no other change, and commit on arrival. */
  readonly background?: boolean;
  /** Go by the order of the array, and not by name. `@requires` and `@after` still come first. */
  readonly keepOrder?: boolean;
  /** Mods that these take the place of. Those that are not among them are unregistered and closed. */
  readonly replace?: Iterable<Bundle>;
}

/** A mod that was left out. */
export interface SkippedMod {
  readonly name: string;
  readonly location: string;
  readonly reason: SkipReason;
  /** A sentence for the player. */
  readonly message: string;
}

/** A mod as a menu shows it. One that is not active is counted as if it were. */
export interface ModStatus extends Omit<Diagnosis, "listOverridden"> {
  readonly bundle: Bundle;
  /** It is switched on, and was not left out. */
  readonly active: boolean;
  /** The active mods that lose something to it, winner first. */
  readonly overrides: readonly string[];
}

/** What `manager.registerMods` did. */
export interface ModsResult {
  /** The active mods in load order: a later one wins. */
  readonly loaded: readonly Bundle[];
  readonly skipped: readonly SkippedMod[];
  /** What the makers of the loaded mods probably did not mean. Each is also raised, once, as a warning. */
  readonly problems: readonly ModProblem[];
  /** Every mod that is still open, in load order. */
  readonly mods: readonly ModStatus[];
}

const AT_ONCE = 16;

/** Any other code is a failure of the machine or the network, which says nothing against the mod. */
const REASONS: Partial<Record<ErrorCode, SkipReason>> = {
  "bad-archive": "damaged",
  "bad-manifest": "damaged",
  integrity: "damaged",
  unsupported: "unsupported",
  limit: "limit",
};

const NOTHING: Diagnosis = { problems: [], replaces: 0, patches: 0, adds: 0, listOverridden: () => [] };

/** The problems that have been raised, so that arranging the same mods again raises none twice. */
const raised = new WeakMap<OpenBundle, Set<string>>();

async function listMods(mods: string | URL | Iterable<Mod>): Promise<Mod[]> {
  if (typeof mods === "string" || mods instanceof URL) return listBundles(mods);
  if (Symbol.iterator in Object(mods) && !ArrayBuffer.isView(mods)) return [...mods];
  throw new LoadoutError("bad-argument", "registerMods takes an array of mods or, in Node, a mods folder.");
}

/** One call of `registerMods`, in its three steps: `open`, `arrange` in the call's turn, and `finish`. */
export class ModRegistration {
  readonly #registry: Registry;
  readonly #options: ModsOptions;
  readonly #replaced: OpenBundle[];
  readonly #awaited = new Set<string>();
  readonly #switchedOff = new Set<OpenBundle>();
  /** The mods that were given as bundles. They stay open whatever happens. */
  readonly #lent = new Set<OpenBundle>();
  readonly #unopened: SkippedMod[] = [];
  readonly #leftOut = new Map<OpenBundle, SkippedMod>();
  /** The mods that stay open, in load order. */
  #kept: OpenBundle[] = [];

  constructor(registry: Registry, options: ModsOptions) {
    if (options.priority !== undefined) checkPriority(options.priority);
    this.#registry = registry;
    this.#options = options;
    const replaced = Array.from(options.replace ?? [], insideOf);
    if (replaced.includes(undefined))
      throw new LoadoutError("bad-argument", "replace takes the bundles that registerMods gave.");
    this.#replaced = replaced as OpenBundle[];
  }

  /** Names the mods that have yet to arrive. */
  waitsFor(): string {
    return [...this.#awaited].join(", ");
  }

  async open(mods: string | URL | Iterable<Mod>): Promise<OpenBundle[]> {
    // By position, so that nothing depends on which mod arrives first.
    const arrived: OpenBundle[][] = [];
    try {
      await inParallel(await listMods(mods), AT_ONCE, async (mod, position) => {
        arrived[position] = await this.#openItem(mod);
      });
    } catch (error) {
      await this.#registry.closeUnused(arrived.flat());
      throw error;
    }
    return [...new Set(arrived.flat())];
  }

  async #openItem(mod: Mod): Promise<OpenBundle[]> {
    const item = typeof mod === "object" && mod && "source" in mod ? mod : { source: mod, enabled: true };
    const { source, enabled = true, ...options } = item;
    const { signal, watch } = this.#options;
    const lent = insideOf(source);
    const location = locationOf(source as BundleSource);
    this.#awaited.add(location);
    const { mods, failures } = await splitMods(this.#registry, source, {
      watch: watch && !lent,
      ...options,
      signal,
    });
    this.#awaited.delete(location);
    for (const { error, ...mod } of failures)
      this.#unopened.push(skipped(mod, REASONS[error.code] ?? "unreadable", error.message));
    if (lent) this.#lent.add(lent);
    if (!enabled) for (const bundle of mods) this.#switchedOff.add(bundle);
    return mods;
  }

  /** Orders the mods against the stack of this moment. */
  arrange(opened: readonly OpenBundle[]): Arrangement {
    const { table } = this.#registry;
    const { keepOrder, priority } = this.#options;
    const isRegistered = (mod: OpenBundle): boolean => table.get(mod.name)?.bundle === mod;
    const isWanted = (mod: OpenBundle): boolean => !this.#switchedOff.has(mod);
    const skip = (mod: OpenBundle, reason: SkipReason, why: string): void => {
      this.#leftOut.set(mod, skipped(mod, reason, printable(why)));
    };
    const given = new Set(opened);
    const remove = new Set(this.#replaced.filter((mod) => isRegistered(mod) && !given.has(mod)));
    const stays = (mod: OpenBundle | undefined): boolean => !!mod && !given.has(mod) && !remove.has(mod);
    const others = table
      .all()
      .map(({ bundle }) => bundle)
      .filter(stays);

    const sorted = keepOrder ? opened : sortByName(opened);
    for (const mod of sorted) {
      if (stays(table.get(mod.name)?.bundle))
        skip(mod, "conflict", "a bundle of that name is registered already");
    }
    const named = withoutTwins(
      sorted.filter((mod) => !this.#leftOut.has(mod)),
      (mod) => 2 * Number(isRegistered(mod)) + Number(isWanted(mod)),
      skip,
    );
    const switchedOn = others.filter(({ enabled }) => enabled);
    const switchedOff = [
      ...others.filter(({ enabled }) => !enabled),
      ...named.filter((mod) => !isWanted(mod)),
    ];
    const ordered = orderMods(named.filter(isWanted), { switchedOn, switchedOff }, skip);

    // Mods that are not active keep their places, and the active ones fill the rest in their order.
    const active = new Set(ordered);
    let next = 0;
    this.#kept = sorted
      .filter((mod) => !this.#leftOut.has(mod) || this.#lent.has(mod))
      .map((mod) => (active.has(mod) ? ordered[next++]! : mod));
    const hasOwnName = new Set(named);
    const placed = this.#kept.filter((mod) => hasOwnName.has(mod));
    const priorities = prioritiesFor(
      placed.length,
      others.map((it) => it.priority),
      priority,
    );
    const place = placed.map((bundle, i) => ({
      bundle,
      priority: priorities[i]!,
      enabled: active.has(bundle),
    }));
    return { place, remove: [...remove] };
  }

  /** Tells what the mods do, once they are in the stack. */
  async finish(limits: AtlasLimits, warn: (warning: LoadoutError) => void): Promise<ModsResult> {
    const { table } = this.#registry;
    const kept = new Set(this.#kept);
    const all = new Stack(table.all(), table.stack.types, table.index);
    const diagnoses = await diagnose(
      all,
      all.layers.filter(({ bundle }) => kept.has(bundle)),
      limits,
    );
    const unregistered = this.#replaced.filter((mod) => !kept.has(mod) && !this.#registry.hasTaken(mod));
    await Promise.all(unregistered.map((mod) => mod.close()));

    const mods = this.#kept.map((bundle) => this.#statusOf(bundle, diagnoses.get(bundle) ?? NOTHING));
    const active = mods.filter((mod) => mod.active);
    for (const { bundle, problems } of active) raiseNew(insideOf(bundle)!, problems, warn);
    return {
      loaded: active.map(({ bundle }) => bundle),
      skipped: [...this.#unopened, ...this.#leftOut.values()].sort((a, b) => byText(a.location, b.location)),
      problems: active.flatMap(({ problems }) => problems),
      mods,
    };
  }

  #statusOf(bundle: OpenBundle, diagnosis: Diagnosis): ModStatus {
    const leftOut = this.#leftOut.get(bundle);
    const { problems, replaces, patches, adds } = diagnosis;
    return {
      bundle: bundle.public,
      active: !leftOut && !this.#switchedOff.has(bundle),
      problems: leftOut
        ? [{ name: bundle.name, kind: "left-out", message: leftOut.message }, ...problems]
        : problems,
      replaces,
      patches,
      adds,
      get overrides() {
        return diagnosis.listOverridden();
      },
    };
  }
}

function skipped(
  { name, location }: Pick<Bundle, "name" | "location">,
  reason: SkipReason,
  why: string,
): SkippedMod {
  return { name, location, reason, message: `${printable(name)} was left out: ${asSentence(why)}` };
}

function raiseNew(
  mod: OpenBundle,
  problems: readonly ModProblem[],
  warn: (warning: LoadoutError) => void,
): void {
  const known = raised.get(mod);
  if (!known && problems.length === 0) return;
  raised.set(mod, new Set(problems.map(({ message }) => message)));
  for (const { message, path } of problems) {
    if (!known?.has(message)) warn(new LoadoutError("bad-mod", message, { bundle: mod.name, path }));
  }
}
