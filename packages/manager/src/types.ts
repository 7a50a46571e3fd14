import { Extensions, fold } from "@loadout/bundle";
import { didYouMean, LoadoutError, quote } from "@loadout/common";
import { builtInLoaders, type Loader, type ResourceTypes } from "@loadout/resource";

/** The names of each type, as `loadout types` and the Vite plugin declare them. Until then any name compiles. */
// biome-ignore lint/suspicious/noEmptyInterface: games fill it by declaration merging
export interface ResourceNames {}

/** A type's name. Known ones autocomplete, and any other is allowed. */
export type TypeName<Defined> = (keyof (ResourceTypes & Defined) & string) | (string & {});

/** A literal has to be a declared name. A `string` or a template passes, for the names that only mods add. */
export type ResourceName<Type, Name extends string> =
  Record<never, never> extends Record<Name, true>
    ? Name
    : Type extends keyof ResourceNames
      ? ResourceNames[Type]
      : Name;

/** Stands for the type when a file is only read, by its path. */
export const RAW = "";

/** The loader of each folded type. It never changes: `with` makes the next. */
export class Types {
  static readonly builtIn: Types = new Types(new Map(Object.entries(builtInLoaders)));
  readonly extensions: Extensions;
  readonly #loaders: ReadonlyMap<string, Loader>;

  private constructor(loaders: ReadonlyMap<string, Loader>) {
    this.#loaders = loaders;
    this.extensions = new Extensions([...loaders].filter(([, { entriesOf }]) => entriesOf === undefined));
  }

  with(type: string, loader: Loader): Types {
    if (typeof loader?.load === "function" && Array.isArray(loader.extensions))
      return new Types(new Map([...this.#loaders, [type, loader]]));
    throw new LoadoutError(
      "bad-argument",
      `the loader of ${quote(type)} needs extensions and a load function.`,
    );
  }

  names(): string[] {
    return [...this.#loaders.keys()];
  }

  find(type: string): Loader | undefined {
    return this.#loaders.get(type);
  }

  loaderOf(type: string): Loader {
    const loader = this.find(type);
    if (loader) return loader;
    throw this.unknown(type);
  }

  unknown(type: string): LoadoutError {
    const hint = didYouMean(type, this.names()) || " Add it with manager.define.";
    return new LoadoutError("unknown-type", `there is no type ${quote(type)}.${hint}`);
  }

  /** The type of the manifest entries that a type loads. */
  entryTypeOf(type: string): string {
    const other = this.find(type)?.entriesOf;
    return other === undefined ? type : fold(other);
  }

  isByPath(type: string): boolean {
    return type === RAW || this.find(type)?.byPath === true;
  }

  /** Whether the manager applies this type's `merge` entries. A game's own loader does it with `getBelow`. */
  isMerged(entryType: string): boolean {
    return entryType === "json" && this.find(entryType) === builtInLoaders.json;
  }
}
