import { fold, locationOf, nameFrom } from "@loadout/bundle";
import { inParallel, LoadoutError, onDemand } from "@loadout/common";
import type { Bundle, BundleSource, Manager } from "@loadout/manager";
import { type Choice, including } from "./choices.ts";
import type { Store, Stored, StoredFile } from "./store/store.ts";

const loadZip = onDemand(() => import("./zip.ts"));

/** A mod that ships with the game. It is off until the player switches it on, unless `enabled` says otherwise. */
export type BuiltInMod =
  BundleSource | { readonly source: BundleSource; readonly name?: string; readonly enabled?: boolean };

/** Somewhere that mods are opened from. */
interface Origin {
  /** Another id means other bytes. */
  readonly id: string;
  readonly source: BundleSource;
  readonly name?: string | undefined;
  /** The switch of a mod that the player has not met yet. */
  readonly enabled: boolean;
  /** Missing for what is built in. */
  readonly file?: StoredFile;
}

/** One copy of a mod: open, or with the reason why it is not. */
export interface Copy {
  readonly name: string;
  readonly origin: Origin;
  readonly bundle?: Bundle;
  readonly error?: LoadoutError;
}

/** What is stored and built in, at one moment. */
export interface Scan {
  /** Those that are stored, then one for each mod that has turned up since. */
  readonly choices: readonly Choice[];
  /** Whether any of the latter was copied in. */
  readonly hasNewFiles: boolean;
  /** By folded name, with the copy to use first. */
  readonly copies: ReadonlyMap<string, readonly Copy[]>;
}

const OPENS_AT_ONCE = 16;

const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** What the player installed comes before what is built in, and then the soundest and newest. */
function byPreference(a: Copy, b: Copy): number {
  const versionOf = ({ bundle }: Copy): string => bundle?.metadata.version?.replace(/^v/i, "") ?? "";
  return (
    Number(!a.origin.file) - Number(!b.origin.file) ||
    Number(!a.bundle) - Number(!b.bundle) ||
    naturally(versionOf(b), versionOf(a)) ||
    (b.origin.file?.modified ?? 0) - (a.origin.file?.modified ?? 0)
  );
}

/** Keeps the built-in and the stored mods open, and opens each file only once. */
export class Collection {
  readonly #manager: Manager;
  readonly #store: Store;
  readonly #builtIn: Origin[];
  /** By the id of their origin. */
  readonly #copies = new Map<string, Copy[]>();
  readonly #open = new Set<Bundle>();

  constructor(manager: Manager, store: Store, builtIn: Iterable<BuiltInMod>) {
    this.#manager = manager;
    this.#store = store;
    this.#builtIn = Array.from(builtIn, (mod, i) => {
      const given = typeof mod === "object" && mod && "source" in mod ? mod : { source: mod };
      return { ...given, id: `built in/${i}`, enabled: given.enabled ?? false };
    });
  }

  async scan(stored?: Stored): Promise<Scan> {
    const { choices, files } = stored ?? (await this.#store.read());
    const copies = await this.#copiesIn(files);
    const listed = new Set(choices.map(({ name }) => fold(name)));
    const unlisted = [...copies].flatMap(([name, [best]]) => (listed.has(name) ? [] : best!));
    const builtIn = unlisted.filter(({ origin }) => !origin.file);
    const copiedIn = unlisted.filter(({ origin }) => origin.file).sort((a, b) => naturally(a.name, b.name));
    const fresh = [...builtIn, ...copiedIn].map(({ name, origin }) => ({ name, enabled: origin.enabled }));
    return { choices: including(choices, fresh), hasNewFiles: copiedIn.length > 0, copies };
  }

  async #copiesIn(files: readonly StoredFile[]): Promise<Map<string, Copy[]>> {
    const stored = files.map((file): Origin => {
      return { id: `${file.stamp} ${file.key}`, source: file.source, name: file.name, enabled: true, file };
    });
    const origins = [...this.#builtIn, ...stored];
    const ids = new Set(origins.map(({ id }) => id));
    this.forget(({ origin }) => !ids.has(origin.id));
    const unopened = origins.filter(({ id }) => !this.#copies.has(id));
    await inParallel(unopened, OPENS_AT_ONCE, async (origin) => {
      this.#copies.set(origin.id, await this.#openOrigin(origin));
    });

    const byName = new Map<string, Copy[]>();
    for (const copy of origins.flatMap(({ id }) => this.#copies.get(id)!)) {
      const name = fold(copy.name);
      byName.set(name, [...(byName.get(name) ?? []), copy].sort(byPreference));
    }
    return byName;
  }

  async #openOrigin(origin: Origin): Promise<Copy[]> {
    try {
      const bundles = await this.#manager.splitMods(origin.source, { name: origin.name });
      for (const bundle of bundles) this.#open.add(bundle);
      return bundles.map((bundle) => ({ name: bundle.name, origin, bundle }));
    } catch (error) {
      if (!(error instanceof LoadoutError) || error.code === "closed") throw error;
      return [{ name: origin.name ?? (nameFrom(locationOf(origin.source)) || origin.id), origin, error }];
    }
  }

  /** The files that hold these mods. A copied-in file with several mods is first made into one file for each. */
  async filesOf(names: readonly string[]): Promise<[StoredFile[], Scan]> {
    const scan = await this.scan();
    const copies = names.flatMap((name) => scan.copies.get(fold(name)) ?? []);
    const origins = copies.map(({ origin }) => origin).filter(({ file }) => file);
    const shared = origins.find(({ id }) => this.#copies.get(id)!.length > 1);
    if (!shared) return [origins.map(({ file }) => file!), scan];
    const { zipOf } = await loadZip();
    const parts = this.#copies.get(shared.id)!;
    const add = await Promise.all(
      parts.map(async ({ name, bundle }) => ({ name, zip: await zipOf(bundle!) })),
    );
    await this.#store.change({ add, discard: [shared.file!], edit: (choices) => choices });
    return this.filesOf(names);
  }

  /** A name for a mod that has none. */
  async unusedName(): Promise<string> {
    const { copies } = await this.scan();
    for (let number = 1; ; number++) if (!copies.has(`mod-${number}`)) return `mod-${number}`;
  }

  /** Makes the next scan open again whatever holds such a copy. */
  forget(test: (copy: Copy) => boolean): void {
    for (const [id, copies] of this.#copies) if (copies.some(test)) this.#copies.delete(id);
  }

  /** Closes the bundles that have been forgotten, except those that the manager still has. */
  async closeForgotten(): Promise<void> {
    const needed = new Set<Bundle | undefined>(this.#manager.bundles({ all: true }));
    for (const copies of this.#copies.values()) for (const { bundle } of copies) needed.add(bundle);
    const unneeded = [...this.#open].filter((bundle) => !needed.has(bundle));
    for (const bundle of unneeded) this.#open.delete(bundle);
    await Promise.all(unneeded.map((bundle) => bundle.close()));
  }
}
