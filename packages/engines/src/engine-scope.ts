import { fold } from "@loadout/bundle";
import type { Manager, PreloadOptions, ResourceKey, ResourceName, Scope, Selection } from "@loadout/manager";
import type { Loader } from "@loadout/resource";

/** Options of the methods that load one object. */
export interface LoadOptions {
  readonly signal?: AbortSignal;
}

/** Some names of one type, or a filter for them. */
export type Names<Type extends string, Name extends string> =
  readonly (Name & ResourceName<Type, Name>)[] | { readonly bundle?: string; readonly prefix?: string };

/** The type that an engine loads each type of entry as, and its loader unless it is built in. */
export type EngineTypes = Readonly<Record<string, { readonly type: string; readonly loader?: Loader }>>;

/** What the scopes of all engines share: each is a `Scope` that preloads entries as its engine's objects. */
export abstract class EngineScope<Defined> implements Scope<Defined> {
  /** Holds a resource of any type, as a plain scope does. */
  readonly hold: Scope<Defined>["hold"];
  protected readonly manager: Manager;
  protected readonly scope: Scope;
  readonly #types: Map<string, string>;

  constructor(manager: Manager<Defined>, types: EngineTypes, label: string | undefined) {
    this.manager = manager as never;
    for (const { type, loader } of Object.values(types)) if (loader) manager.define(type, loader);
    this.#types = new Map(Object.entries(types).map(([entries, { type }]) => [entries, type]));
    this.scope = this.manager.scope(label);
    this.hold = (type, name, options) => (this.scope as unknown as Scope<Defined>).hold(type, name, options);
  }

  /** Loads and holds many resources with few requests. A filter with no type selects the engine's types. */
  async preload(selection: Selection = {}, options?: PreloadOptions): Promise<void> {
    const { scope } = this;
    if (Symbol.iterator in selection || !selection.type) {
      const keys = await this.select(selection, options);
      return scope.preload(
        keys.map(({ type, name }) => ({ type: this.#engineType(type), name })),
        options,
      );
    }
    return scope.preload({ ...selection, type: this.#engineType(selection.type) }, options);
  }

  #engineType(type: string): string {
    return this.#types.get(fold(type)) ?? type;
  }

  /** The entries that a selection means. */
  protected async select(selection: Selection, { signal }: LoadOptions = {}): Promise<ResourceKey[]> {
    if (Symbol.iterator in selection) return [...selection];
    const { type, bundle, prefix = "" } = selection;
    // An empty preload waits for the registrations that were called before it.
    await this.scope.preload([], { signal });
    const named = bundle && this.manager.bundles().find(({ name }) => fold(name) === fold(bundle));
    // The manager words the error for an unknown bundle.
    if (bundle && !named) await this.scope.preload({ bundle });
    const start = fold(prefix);
    return (type ? [type] : [...this.#types.keys()])
      .flatMap((wanted) => this.manager.list(wanted))
      .filter((key) => fold(key.name).startsWith(start) && (!named || named.find(key.type, key.name)));
  }

  /** Preloads the entries of one type, and gives what `take` makes of each, by name. */
  protected async takeAll<T>(
    type: string,
    names: Names<string, string>,
    options: PreloadOptions | undefined,
    take: (name: string) => Promise<T>,
  ): Promise<Record<string, T>> {
    const selection = Symbol.iterator in names ? names.map((name) => ({ type, name })) : { ...names, type };
    const keys = await this.select(selection, options);
    await this.preload(keys, options);
    return Object.fromEntries(await Promise.all(keys.map(async ({ name }) => [name, await take(name)])));
  }

  /** Lets go of everything. It is freed when the budget needs the room. */
  release(): void {
    this.scope.release();
  }

  declare [Symbol.dispose]: () => void;

  static {
    // Browsers older than `using` lack the symbol.
    EngineScope.prototype[(Symbol.dispose ?? Symbol.for("Symbol.dispose")) as typeof Symbol.dispose] =
      function (this: Scope): void {
        this.release();
      };
  }
}
