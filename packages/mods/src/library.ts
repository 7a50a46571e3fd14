import { fold } from "@loadout/bundle";
import { closed, didYouMean, LoadoutError, onDemand, printWarning, quote, wrapError } from "@loadout/common";
import type { BundleSource, Manager } from "@loadout/manager";
import { EventEmitter } from "eventemitter3";
import { storeFor } from "#store";
import { Arrangement, type Described, type ListedMod, leftOutMessage } from "./arrangement.ts";
import { type Edit, including, isSameName, ordered, switched, without } from "./choices.ts";
import { type BuiltInMod, Collection, type Copy, type Scan } from "./collection.ts";
import type { NewFile, Store } from "./store/store.ts";

const loadIncoming = onDemand(() => import("./incoming.ts"));

/** Options of `openMods`. */
export interface ModLibraryOptions {
  /** In a browser: the game's name, under which its mods are stored. */
  readonly game?: string;
  /** In Node and Electron: the folder that holds the mods. */
  readonly folder?: string | URL;
  /** Mods that ship with the game. The player can switch and move them, but not remove them. */
  readonly builtIn?: Iterable<BuiltInMod>;
}

/** What `remove` gives. */
export interface Removal {
  /** Puts the mod back, with its place and its switch. It works until the library is closed. */
  undo(): Promise<void>;
}

/** Runs jobs one after another. */
function queue(): <T>(job: () => Promise<T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  return (job) => {
    const result = last.then(job);
    last = result.catch(() => {});
    return result;
  };
}

/**
 * The mods that a player has installed, with their order and their switches. `openMods` gives one.
 *
 * Every change goes one way: it is stored, and then the stack is made to match what is stored.
 */
export class ModLibrary extends EventEmitter<{ change: [] }> {
  readonly #manager: Manager;
  readonly #store: Store;
  readonly #arrangement: Arrangement;
  readonly #collection: Collection;
  readonly #turns = queue();
  /** Apart from `#turns`, so that a slow download holds up no switch. */
  readonly #installs = queue();
  readonly #warnedOf = new WeakSet<Copy>();
  #nextFollow: Promise<void> | undefined;
  #listed: Described[] = [];
  #inUseAtStart = "";
  #closing: Promise<void> | undefined;

  private constructor(manager: Manager, options: ModLibraryOptions) {
    super();
    const onOutsideChange = (): void => this.#inBackground(this.#followSoon());
    this.#manager = manager;
    this.#store = storeFor(options, { onOutsideChange, warn: this.#warn });
    this.#arrangement = new Arrangement(manager);
    this.#collection = new Collection(manager, this.#store, options.builtIn ?? []);
  }

  /** Use `openMods`. */
  static async open(manager: Manager, options: ModLibraryOptions): Promise<ModLibrary> {
    const library = new ModLibrary(manager, options);
    try {
      await library.#turns(() => library.#start());
    } catch (error) {
      await library.close();
      throw error;
    }
    return library;
  }

  async #start(): Promise<void> {
    this.#manager.on("stack", this.#onStack).on("warning", this.#onWarning);
    await this.#store.start();
    // Where storage is blocked, the game still starts, with its built-in mods.
    const stored = await this.#store.read().catch((error: LoadoutError) => {
      if (error.code !== "io") throw error;
      this.#warn(error);
      return { choices: [], files: [] };
    });
    await this.#follow(await this.#collection.scan(stored));
    this.#inUseAtStart = this.#inUse();
  }

  /** Every mod in load order, so the last wins. */
  list(): ListedMod[] {
    return this.#listed.map(({ mod }) => mod);
  }

  /** Whether other mods are active, or in another order, than when the library was opened. */
  get changed(): boolean {
    return this.#inUse() !== this.#inUseAtStart;
  }

  #inUse(): string {
    return JSON.stringify(this.#listed.flatMap(({ mod, id }) => (mod.active ? [mod.name, id] : [])));
  }

  /**
   * Stores the mods in a source, and gives them. A new mod goes last, switched on. One with an installed
   * mod's name replaces it, and keeps its place and switch. When it fails, nothing has changed.
   */
  async install(source: BundleSource, { name }: { readonly name?: string } = {}): Promise<ListedMod[]> {
    const names = await this.#installs(async () => {
      this.#checkOpen();
      const { takeIn } = await loadIncoming();
      const incoming = await takeIn(this.#manager, source, name);
      return this.#inTurn(async () => {
        const add: NewFile[] = [];
        for (const { name, zip } of incoming)
          add.push({ name: name ?? (await this.#collection.unusedName()), zip });
        const names = add.map(({ name }) => name);
        const [discard, { choices }] = await this.#collection.filesOf(names);
        const fresh = names.map((name) => ({ name, enabled: true }));
        await this.#store.change({
          add,
          discard,
          edit: (stored) => including(stored, [...choices, ...fresh]),
        });
        return names;
      });
    });
    // Behind the installs that began meanwhile, so that a mod and the one that it requires come in together.
    await this.#installs(async () => {});
    await this.#followSoon();
    return this.list().filter((mod) => names.some((name) => isSameName(name, mod.name)));
  }

  /** Switches a mod on or off. */
  async setEnabled(name: string, enabled: boolean): Promise<void> {
    if (typeof enabled !== "boolean")
      throw new LoadoutError("bad-argument", "setEnabled takes true or false.");
    await this.#edit(name, () => {
      // Switching a mod on is the player's way to try again, as after a lost connection.
      if (enabled) this.#collection.forget((copy) => !copy.bundle && isSameName(copy.name, name));
      return (choices) => switched(choices, name, enabled);
    });
  }

  /** Moves a mod to this index of `list()`, as far as `@requires` and `@after` allow. */
  async move(name: string, index: number): Promise<void> {
    if (!Number.isInteger(index) || index < 0)
      throw new LoadoutError("bad-argument", `a mod's index is a whole number from 0, not ${String(index)}.`);
    await this.#edit(name, () => {
      const others = this.list().flatMap((mod) => (isSameName(mod.name, name) ? [] : mod.name));
      return (choices) => ordered(choices, others.toSpliced(index, 0, name));
    });
  }

  /** Deletes a mod. If it had replaced one that is built in, that one takes its place again. */
  remove(name: string): Promise<Removal> {
    return this.#inTurn(async () => {
      const [discard, scan] = await this.#collection.filesOf([name]);
      const staysListed = this.#copiesOf(name, scan).some(({ origin }) => !origin.file);
      if (discard.length === 0)
        throw new LoadoutError(
          "bad-argument",
          `${quote(name)} is built in. It can be switched off, but not removed.`,
        );
      const edit: Edit = (stored) => (staysListed ? stored : without(including(stored, scan.choices), name));
      const putBack = await this.#store.changeWithUndo({ discard, edit });
      await this.#follow();

      const index = scan.choices.findIndex((choice) => isSameName(choice.name, name));
      const undo = async (): Promise<void> => {
        if ((await this.#collection.filesOf([name]))[0].length > 0)
          throw new LoadoutError("conflict", `${quote(name)} has been installed again since it was removed.`);
        await putBack((stored) => without(stored, name).toSpliced(index, 0, scan.choices[index]!));
        await this.#follow();
      };
      return { undo: () => this.#inTurn(undo) };
    });
  }

  /** Stops following other tabs and the folder, and ends `undo`. The mods stay in the manager's stack. */
  close(): Promise<void> {
    this.#manager.off("stack", this.#onStack).off("warning", this.#onWarning);
    this.#closing ??= this.#turns(async () => {
      this.#collection.forget(() => true);
      await Promise.all([this.#collection.closeForgotten(), this.#store.close()]);
    });
    return this.#closing;
  }

  #checkOpen(): void {
    if (this.#closing) throw closed("the mod library");
  }

  async #inTurn<T>(job: () => Promise<T>): Promise<T> {
    this.#checkOpen();
    return this.#turns(job);
  }

  #inBackground(work: Promise<void>): void {
    work.catch((cause: unknown) => {
      const error = wrapError(cause, "io", "cannot follow a change to the mods");
      if (error.code === "closed") void this.close();
      else this.#warn(error);
    });
  }

  #edit(name: string, editOf: () => Edit): Promise<void> {
    return this.#inTurn(async () => {
      const scan = await this.#collection.scan();
      this.#copiesOf(name, scan);
      const edit = editOf();
      await this.#store.change({ edit: (stored) => edit(including(stored, scan.choices)) });
      await this.#follow();
    });
  }

  #copiesOf(name: string, { copies }: Scan): readonly Copy[] {
    const found = copies.get(fold(name));
    if (found) return found;
    const hint = didYouMean(
      name,
      this.list().map((mod) => mod.name),
    );
    throw new LoadoutError("not-found", `no mod named ${quote(name)} is installed.${hint}`);
  }

  /** Calls that come while one waits for its turn share it. */
  #followSoon(): Promise<void> {
    this.#nextFollow ??= this.#inTurn(() => {
      this.#nextFollow = undefined;
      return this.#follow();
    });
    return this.#nextFollow;
  }

  /** Makes the stack and the list match what is stored. */
  async #follow(scan?: Scan): Promise<void> {
    const unregistered = this.#arrangement.unregistered();
    this.#collection.forget(({ bundle }) => unregistered.has(bundle));
    const { choices, hasNewFiles, copies } = scan ?? (await this.#collection.scan());
    // Listed now, so that whatever is copied in later goes after them.
    if (hasNewFiles)
      await this.#store.change({ edit: (stored) => including(stored, choices) }).catch(this.#warn);
    const wanted = choices.flatMap(({ name, enabled }) => {
      const [copy, ...others] = copies.get(fold(name)) ?? [];
      return copy ? [{ copy, enabled, spares: others.filter(({ origin }) => origin.file) }] : [];
    });
    const retired = await this.#arrangement.apply(wanted);
    this.#collection.forget(({ bundle }) => retired.has(bundle));
    await this.#collection.closeForgotten();
    for (const { copy, enabled } of wanted) {
      if (!copy.error || !enabled || this.#warnedOf.has(copy)) continue;
      this.#warnedOf.add(copy);
      this.#warn(
        new LoadoutError(copy.error.code, leftOutMessage(copy.name, copy.error), { cause: copy.error }),
      );
    }
    this.#publish();
  }

  #publish(): void {
    const listed = this.#arrangement.describe();
    const stateOf = (mods: Described[]): string => mods.map(({ id, state }) => id + state).join();
    if (stateOf(listed) === stateOf(this.#listed)) return;
    this.#listed = listed;
    try {
      this.emit("change");
    } catch (error) {
      // The change is stored, so it must not be reported as failed.
      console.error(`A listener for the mod library's "change" event threw:`, error);
    }
  }

  readonly #onStack = (): void =>
    this.#inBackground(
      this.#inTurn(async () => (this.#arrangement.isStale ? this.#follow() : this.#publish())),
    );

  readonly #onWarning = (warning: LoadoutError): void => {
    // The manager prints a warning only when nobody listens, and the library must not count.
    if (this.#manager.listeners("warning").every((listener) => listener === this.#onWarning))
      printWarning(warning);
    this.#arrangement.note(warning);
    if (warning.bundle !== undefined) this.#inBackground(this.#inTurn(async () => this.#publish()));
  };

  readonly #warn = (warning: LoadoutError): void => {
    if (!this.#manager.emit("warning", warning)) printWarning(warning);
  };
}

/**
 * Opens the player's mods and registers them, in their order, in one change.
 *
 * @example
 * const mods = await openMods(manager, { game: "lamplighter" }); // in Node: { folder: "mods" }
 * await mods.install(file);
 */
export function openMods(manager: Manager, options: ModLibraryOptions): Promise<ModLibrary> {
  return ModLibrary.open(manager, options ?? {});
}
