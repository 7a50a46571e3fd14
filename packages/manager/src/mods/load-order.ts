import { fold, type Metadata } from "@loadout/bundle";
import { byText, didYouMean, quote } from "@loadout/common";
import coerce from "semver/functions/coerce.js";
import compare from "semver/functions/compare.js";
import satisfies from "semver/functions/satisfies.js";
import validRange from "semver/ranges/valid.js";

/** Why a mod was left out. */
export type SkipReason = "damaged" | "missing-dependency" | "wrong-version" | "cycle" | "conflict";

export interface Candidate {
  readonly name: string;
  readonly location: string;
  readonly metadata: Metadata;
}

type Skip<T> = (mod: T, reason: SkipReason, why: string) => void;

/** People write "1.2" and "v3". */
const versionOf = ({ metadata }: Candidate): string | undefined =>
  coerce(metadata.version, { includePrerelease: true, loose: true })?.version;

/** Mods without a name are numbered as they were given, and "bundle-9" comes before "bundle-10". */
const sortKey = (name: string): string => name.replace(/(?<=^bundle-)\d+$/, (it) => it.padStart(16, "0"));

/** Leaves out mods, and with each the mods that need it. */
class Selection<T extends Candidate> {
  /** By folded name, in the order of the names. */
  readonly mods = new Map<string, T>();
  readonly #registered: Map<string, Candidate>;
  readonly #dependants = new Map<string, T[]>();
  readonly #skip: Skip<T>;

  constructor(mods: readonly T[], registered: readonly Candidate[], taken: readonly string[], skip: Skip<T>) {
    this.#registered = new Map(registered.map((bundle) => [fold(bundle.name), bundle]));
    this.#skip = skip;
    const inUse = new Set(taken.map(fold));
    const newestFirst = (a: T, b: T): number => compare(versionOf(b) ?? "0.0.0", versionOf(a) ?? "0.0.0");
    const named = mods.map((mod) => [sortKey(fold(mod.name)), mod] as const);
    named.sort(
      ([a, first], [b, second]) =>
        byText(a, b) || newestFirst(first, second) || byText(first.location, second.location),
    );
    for (const [, mod] of named) {
      const name = fold(mod.name);
      const twin = this.mods.get(name);
      if (inUse.has(name)) skip(mod, "conflict", "a bundle of that name is registered already");
      else if (twin) skip(mod, "conflict", `${twin.location} has the same name, and is no older`);
      else this.mods.set(name, mod);
    }
    for (const mod of this.mods.values()) {
      for (const { name } of mod.metadata.requires) {
        if (!this.#dependants.get(fold(name))?.push(mod)) this.#dependants.set(fold(name), [mod]);
      }
    }
  }

  #find(name: string): Candidate | undefined {
    return this.mods.get(fold(name)) ?? this.#registered.get(fold(name));
  }

  leaveOut(mods: readonly T[], reason: SkipReason, why: string): void {
    const gone = mods.filter((mod) => this.mods.delete(fold(mod.name)));
    for (const mod of gone) this.#skip(mod, reason, why);
    for (const { name } of gone) {
      for (const dependant of this.#dependants.get(fold(name)) ?? []) {
        if (!this.mods.delete(fold(dependant.name))) continue;
        this.#skip(dependant, "missing-dependency", `it requires ${quote(name)}, which was left out`);
        gone.push(dependant);
      }
    }
  }

  checkRequirements(mod: T): void {
    for (const { name, range } of mod.metadata.requires) {
      if (!this.mods.has(fold(mod.name))) return;
      const needed = this.#find(name);
      const wants = `it requires ${quote(name)}${range === "*" ? "" : ` ${range}`}`;
      if (validRange(range) === null) {
        this.leaveOut([mod], "damaged", `${wants}, which is no version range, as ^1.2 or >=1.0 <3 is`);
      } else if (!needed) {
        const hint = didYouMean(
          name,
          [...this.mods.values(), ...this.#registered.values()].map((it) => it.name),
        );
        this.leaveOut([mod], "missing-dependency", `${wants}, which is not there.${hint}`);
      } else if (range !== "*" && !satisfies(versionOf(needed) ?? "", range, { includePrerelease: true })) {
        const has =
          needed.metadata.version === undefined ? "states no version" : `is ${needed.metadata.version}`;
        this.leaveOut([mod], "wrong-version", `${wants}, and that ${has}`);
      }
    }
  }

  /** The mod that declares a conflict gives way. Of two that both do, the first by name stays. */
  checkConflicts(): void {
    for (const bundle of this.#registered.values()) {
      const refused = bundle.metadata.conflicts.flatMap((name) => this.mods.get(fold(name)) ?? []);
      this.leaveOut(refused, "conflict", `${quote(bundle.name)} conflicts with it`);
    }
    // The mods that one names are settled first, so that it does not give way to one that goes too.
    const seen = new Set<T>();
    const settle = (mod: T | undefined): void => {
      if (!mod || seen.has(mod)) return;
      seen.add(mod);
      const { requires, conflicts } = mod.metadata;
      for (const { name } of requires) settle(this.mods.get(fold(name)));
      for (const name of conflicts) if (this.mods.has(fold(mod.name))) settle(this.mods.get(fold(name)));
      const other = conflicts.map((name) => this.#find(name)).find((found) => found && found !== mod);
      if (other) this.leaveOut([mod], "conflict", `it conflicts with ${quote(other.name)}`);
    };
    for (const mod of this.mods.values()) if (mod.metadata.conflicts.length > 0) settle(mod);
  }

  /** The mods that have to come before this one. */
  earlierThan({ metadata }: T): T[] {
    return [...metadata.requires.map(({ name }) => name), ...metadata.after].flatMap(
      (name) => this.mods.get(fold(name)) ?? [],
    );
  }

  /** Each next mod is the first by name that waits for no other. Mods in or behind a cycle are not reached. */
  order(): T[] {
    const mods = [...this.mods.values()];
    const rank = new Map(mods.map((mod, i) => [mod, i]));
    const waiting = mods.map((mod) => this.earlierThan(mod).length);
    const later = mods.map((): number[] => []);
    for (const [i, mod] of mods.entries())
      for (const earlier of this.earlierThan(mod)) later[rank.get(earlier)!]!.push(i);
    const ready = [...mods.keys()].filter((i) => waiting[i] === 0).reverse();
    const ordered: T[] = [];
    for (let next = ready.pop(); next !== undefined; next = ready.pop()) {
      ordered.push(mods[next]!);
      for (const i of later[next]!)
        if (--waiting[i]! === 0) ready.splice(ready.findLastIndex((other) => other > i) + 1, 0, i);
    }
    return ordered;
  }

  breakCycles(): void {
    for (
      let ordered = new Set(this.order());
      ordered.size < this.mods.size;
      ordered = new Set(this.order())
    ) {
      // Every mod that was not reached waits for another such, so following them leads into a cycle.
      const trail = new Set<T>();
      let mod = [...this.mods.values()].find((it) => !ordered.has(it))!;
      for (; !trail.has(mod); mod = this.earlierThan(mod).find((it) => !ordered.has(it))!) trail.add(mod);
      const cycle = [...trail].slice([...trail].indexOf(mod));
      const names = [...cycle, mod].map(({ name }) => quote(name)).join(" after ");
      this.leaveOut(cycle, "cycle", `no order puts ${names}`);
    }
  }
}

/** The mods that can be used, lowest priority first. `taken` has the names that are in use. */
export function orderMods<T extends Candidate>(
  mods: readonly T[],
  registered: readonly Candidate[],
  taken: readonly string[],
  skip: Skip<T>,
): T[] {
  const selection = new Selection(mods, registered, taken, skip);
  for (const mod of selection.mods.values()) selection.checkRequirements(mod);
  selection.breakCycles();
  selection.checkConflicts();
  return selection.order();
}
