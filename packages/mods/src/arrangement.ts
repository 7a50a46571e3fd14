import { asSentence, type LoadoutError, printable } from "@loadout/common";
import type { Bundle, Manager, ModsResult } from "@loadout/manager";
import type { Copy } from "./collection.ts";

/** A mod, as a menu shows it. Its text comes from strangers, so put it on a page with `textContent`. */
export interface ListedMod {
  readonly name: string;
  /** The manifest's `@title`, or the name. */
  readonly title: string;
  readonly version: string | undefined;
  readonly description: string | undefined;
  /** It ships with the game, and cannot be removed. */
  readonly builtIn: boolean;
  /** The player's wish. */
  readonly enabled: boolean;
  /** It is enabled, it opens, and its `@requires` and `@conflicts` allow it. If not, `problems` says why. */
  readonly active: boolean;
  /** Each has a `message` for the player. */
  readonly problems: readonly { readonly name: string; readonly message: string }[];
  /** How many things below it it replaces and patches, and how many it adds, when it is on. */
  readonly replaces: number;
  readonly patches: number;
  readonly adds: number;
  /** The names of the active mods whose files it hides. */
  readonly overrides: readonly string[];
}

/** A mod that should be in the stack, or in the list at least. */
export interface Wanted {
  readonly copy: Copy;
  /** Other files that hold a mod of this name. */
  readonly spares: readonly Copy[];
  readonly enabled: boolean;
}

/** A mod of the list, with what tells it from an earlier state of itself. */
export interface Described {
  readonly mod: ListedMod;
  /** Differs when the mod has been updated. */
  readonly id: string;
  /** Differs when anything about it may. */
  readonly state: string;
}

export const leftOutMessage = (name: string, { message }: LoadoutError): string =>
  `${printable(name)} was left out: ${asSentence(message)}`;

const PATCH = /\.patch$/i;

const isSame = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, i) => item === b[i]);

/** Keeps the manager's stack as the player wants it, and tells what came of that. */
export class Arrangement {
  readonly #manager: Manager;
  #wanted: readonly Wanted[] = [];
  #reports: ModsResult["mods"] = [];
  /** All that the last registration depended on. */
  #inputs: unknown[] | undefined;
  #registrations = 0;
  #registered: readonly Bundle[] = [];
  /** What was said of a mod's files as they were loaded: each message, with its path. An update ends them. */
  readonly #loadProblems = new WeakMap<Bundle, Map<string, string | undefined>>();

  constructor(manager: Manager) {
    this.#manager = manager;
  }

  #inputsOf(wanted: readonly Wanted[]): unknown[] {
    const own = new Set(this.#registered);
    const others = this.#manager.bundles().filter((bundle) => !own.has(bundle));
    return [...others, ...wanted.flatMap(({ copy, enabled }) => (copy.bundle ? [copy.bundle, enabled] : []))];
  }

  /** Whether the game has changed its own bundles, which a mod may require or replace. */
  get isStale(): boolean {
    return !isSame(this.#inputs ?? [], this.#inputsOf(this.#wanted));
  }

  /** Mods that were in the stack, and that somebody has unregistered, and so closed. */
  unregistered(): Set<Bundle | undefined> {
    const present = new Set(this.#manager.bundles({ all: true }));
    return new Set(this.#registered.filter((bundle) => !present.has(bundle)));
  }

  /** Makes one change to the stack, or none if it is as wanted. Gives the bundles that this closed. */
  async apply(wanted: readonly Wanted[]): Promise<Set<Bundle | undefined>> {
    const inputs = this.#inputsOf(wanted);
    const mods = wanted.flatMap(({ copy: { bundle }, enabled }) =>
      bundle ? [{ source: bundle, enabled }] : [],
    );
    const replace = this.#reports.map(({ bundle }) => bundle);
    const kept = new Set(mods.map(({ source }) => source));
    if (!this.#inputs || !isSame(this.#inputs, inputs)) {
      this.#reports = (await this.#manager.registerMods(mods, { keepOrder: true, replace })).mods;
      this.#registered = this.#manager.bundles({ all: true }).filter((bundle) => kept.has(bundle));
      this.#inputs = inputs;
      this.#registrations++;
      await this.#recheckPatches();
    }
    this.#wanted = wanted;
    return new Set(replace.filter((bundle) => !kept.has(bundle)));
  }

  /** Keeps a warning with the mod that it blames. */
  note({ bundle: name, code, message, path }: LoadoutError): void {
    // `registerMods` reports these itself, and knows when they have been fixed.
    if (code === "bad-mod") return;
    const bundle = this.#manager.bundles().find((it) => it.name === name);
    if (bundle) this.#loadProblems.set(bundle, new Map(this.#loadProblems.get(bundle)).set(message, path));
  }

  /** A patch that failed may apply now, over other mods than before. */
  async #recheckPatches(): Promise<void> {
    for (const bundle of this.#registered) {
      const problems = this.#loadProblems.get(bundle);
      for (const [message, path = ""] of problems ?? []) {
        if (!PATCH.test(path)) continue;
        const { patches } = await this.#manager.explain("file", path.replace(PATCH, ""));
        if (patches.some((patch) => patch.bundle === bundle.name))
          this.#loadProblems.get(bundle)!.delete(message);
      }
    }
  }

  /** Every mod in load order. */
  describe(): Described[] {
    const inStack = new Set<Bundle | undefined>(this.#manager.bundles());
    const byBundle = new Map(this.#wanted.map((wanted) => [wanted.copy.bundle, wanted]));
    const inLoadOrder = this.#reports.values();
    // A mod that does not open has no place in the load order, and stays where the player put it.
    return this.#wanted.map((placed) => {
      const report = placed.copy.bundle && inLoadOrder.next().value;
      const { copy, spares, enabled } = report ? byBundle.get(report.bundle)! : placed;
      const { name, bundle, error, origin } = copy;
      const messages = new Set([
        ...(error ? [leftOutMessage(name, error)] : []),
        ...(report?.problems.map(({ message }) => message) ?? []),
        ...((bundle && this.#loadProblems.get(bundle)?.keys()) ?? []),
        ...spares.map(
          (spare) =>
            `${printable(spare.origin.file!.key)} holds another copy of this mod, which is not used.`,
        ),
      ]);
      const facts = {
        name,
        title: bundle?.metadata.title || name,
        version: bundle?.metadata.version,
        description: bundle?.metadata.description,
        builtIn: !origin.file,
        enabled,
        active: inStack.has(bundle),
        problems: Array.from(messages, (message) => ({ name, message })),
        replaces: report?.replaces ?? 0,
        patches: report?.patches ?? 0,
        adds: report?.adds ?? 0,
      };
      let overrides: readonly string[] | undefined;
      const mod = {
        ...facts,
        // For 200 mods this takes as long as registering them, so only a menu that shows it pays.
        get overrides() {
          return (overrides ??= report?.overrides ?? []);
        },
      };
      return { mod, id: origin.id, state: JSON.stringify([facts, this.#registrations]) };
    });
  }
}
