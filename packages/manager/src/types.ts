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

/** The types that one manager knows. */
export class Types {
  readonly extensions = new Extensions(builtInLoaders);
  readonly #loaders = new Map<string, Loader>(Object.entries(builtInLoaders));

  define(type: string, loader: Loader): void {
    if (typeof loader?.load !== "function" || !Array.isArray(loader.extensions)) {
      throw new LoadoutError(
        "bad-argument",
        `the loader of ${quote(type)} needs extensions and a load function.`,
      );
    }
    this.#loaders.set(type, loader);
    this.extensions.set(type, loader.entriesOf === undefined ? loader.extensions : []);
  }

  names(): string[] {
    return [...this.#loaders.keys()];
  }

  isScopeOnly(type: string): boolean {
    return this.#loaders.get(type)?.scopeOnly === true;
  }

  /** The type of the manifest entries that a type loads. */
  entryTypeOf(type: string): string {
    const other = this.#loaders.get(type)?.entriesOf;
    return other === undefined ? type : fold(other);
  }

  loaderOf(type: string): Loader {
    const loader = this.#loaders.get(type);
    if (loader) return loader;
    const hint = didYouMean(type, this.names()) || " Add it with manager.define.";
    throw new LoadoutError("unknown-type", `there is no type ${quote(type)}.${hint}`);
  }
}
