import { fold, type Metadata } from "@loadout/bundle";
import { byText, byVersion, didYouMean, isInRange, isVersionRange, quote } from "@loadout/common";

/** Why a mod was left out. */
export type SkipReason =
  | "damaged"
  | "unsupported"
  | "limit"
  | "unreadable"
  | "missing-dependency"
  | "wrong-version"
  | "cycle"
  | "conflict";

export interface Candidate {
  readonly name: string;
  readonly location: string;
  readonly metadata: Metadata;
}

/** The bundles that the mods are ordered beside. */
export interface Surroundings {
  readonly switchedOn: readonly Candidate[];
  readonly switchedOff: readonly Candidate[];
}

type Skip<T> = (mod: T, reason: SkipReason, why: string) => void;

/** Puts each number's length before it, so that "mod9" sorts before "mod10". */
const sortKey = (name: string): string =>
  fold(name).replace(/0*(\d+)/g, (_, digits: string) => String(digits.length).padStart(4, "0") + digits);

/** Sorts mods by name, with numbers as numbers. */
export function sortByName<T extends Candidate>(mods: readonly T[]): T[] {
  return mods
    .map((mod) => ({ mod, key: sortKey(mod.name) }))
    .sort((a, b) => byText(a.key, b.key) || byText(fold(a.mod.name), fold(b.mod.name)))
    .map(({ mod }) => mod);
}

/** Keeps one mod of each name: the one with the highest `claim`, and of equals the newest. */
export function withoutTwins<T extends Candidate>(
  mods: readonly T[],
  claim: (mod: T) => number,
  skip: Skip<T>,
): T[] {
  const byName = new Map<string, T[]>();
  for (const mod of mods) if (!byName.get(fold(mod.name))?.push(mod)) byName.set(fold(mod.name), [mod]);
  const newestFirst = (a: T, b: T): number => byVersion(b.metadata.version, a.metadata.version);
  for (const twins of byName.values()) {
    twins.sort((a, b) => claim(b) - claim(a) || newestFirst(a, b) || byText(a.location, b.location));
    for (const twin of twins.slice(1))
      skip(twin, "conflict", `${twins[0]!.location} has the same name, and is used`);
  }
  return mods.filter((mod) => byName.get(fold(mod.name))![0] === mod);
}

/** Leaves out mods, and with each the mods that need it. */
class Selection<T extends Candidate> {
  /** By folded name, in the order that they take where no directive says otherwise. */
  readonly mods = new Map<string, T>();
  readonly #registered: Map<string, Candidate>;
  readonly #switchedOff: Set<string>;
  readonly #dependants = new Map<string, T[]>();
  readonly #skip: Skip<T>;

  constructor(mods: readonly T[], { switchedOn, switchedOff }: Surroundings, skip: Skip<T>) {
    this.#registered = new Map(switchedOn.map((bundle) => [fold(bundle.name), bundle]));
    this.#switchedOff = new Set(switchedOff.map(({ name }) => fold(name)));
    this.#skip = skip;
    for (const mod of mods) this.mods.set(fold(mod.name), mod);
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
      if (!isVersionRange(range)) {
        this.leaveOut([mod], "damaged", `${wants}, which is no version range, as ^1.2 or >=1.0 <3 is`);
      } else if (!needed && this.#switchedOff.has(fold(name))) {
        this.leaveOut([mod], "missing-dependency", `${wants}, which is switched off`);
      } else if (!needed) {
        const hint = didYouMean(
          name,
          [...this.mods.values(), ...this.#registered.values()].map((it) => it.name),
        );
        this.leaveOut([mod], "missing-dependency", `${wants}, which is not there.${hint}`);
      } else if (range !== "*" && !isInRange(needed.metadata.version, range)) {
        const has =
          needed.metadata.version === undefined ? "states no version" : `is ${needed.metadata.version}`;
        this.leaveOut([mod], "wrong-version", `${wants}, and that ${has}`);
      }
    }
  }

  /** The mod that declares a conflict gives way. Of two that both do, the earlier stays. */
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

  /** Each next mod is the first that waits for no other. Mods in or behind a cycle are not reached. */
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

/** The mods that can be used, lowest priority first. They keep their order where their directives allow it. */
export function orderMods<T extends Candidate>(mods: readonly T[], others: Surroundings, skip: Skip<T>): T[] {
  const selection = new Selection(mods, others, skip);
  for (const mod of selection.mods.values()) selection.checkRequirements(mod);
  selection.breakCycles();
  selection.checkConflicts();
  return selection.order();
}
