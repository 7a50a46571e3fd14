import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { LoadoutError, quote } from "@loadout/common";

/** Options of the Vite plugin. Paths are relative to Vite's `root`. */
export interface LoadoutOptions {
  /** The folder of each bundle, by name. `together` is that of `pack`. */
  readonly bundles: Readonly<
    Record<
      string,
      string | { readonly folder: string; readonly together?: readonly (string | readonly string[])[] }
    >
  >;
  /** The game's own types, where one is spelt so like a built-in type that it would be taken for a typo. */
  readonly ownTypes?: readonly string[];
  /** Where to write the types, or `false` for none. By default `loadout-env.d.ts`, in `src` if there is one. */
  readonly types?: string | false;
}

/** One entry of `bundles`, checked. */
export interface BundleFolder {
  readonly name: string;
  /** Absolute. */
  readonly path: string;
  readonly together?: readonly (string | readonly string[])[] | undefined;
  readonly ownTypes: readonly string[];
}

const refuse = (message: string): LoadoutError => new LoadoutError("bad-argument", message);

export function foldersOf(options: LoadoutOptions, root: string): BundleFolder[] {
  if (typeof options?.bundles !== "object" || options.bundles === null || Array.isArray(options.bundles))
    throw refuse('name the folders, as in loadout({ bundles: { base: "assets/base" } }).');
  return Object.entries(options.bundles).map(([name, given]) => {
    const { folder, together } = typeof given === "string" ? { folder: given, together: [] } : given;
    // The name becomes that of a file, and a dot in it would be taken for an extension.
    if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]*$/u.test(name))
      throw refuse(`${quote(name)} cannot name a bundle. Use letters, digits, "-" and "_".`);
    const path = resolve(root, folder);
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory())
      throw new LoadoutError("not-found", `there is no folder at ${path}, for the bundle ${quote(name)}.`);
    const down = relative(path, root);
    if (down.split(sep, 1)[0] !== ".." && !isAbsolute(down))
      throw refuse(`the bundle ${quote(name)} would publish the whole project. Give its assets a folder.`);
    return { name, path, together, ownTypes: options.ownTypes ?? [] };
  });
}

export function typesPathOf({ types }: LoadoutOptions, root: string): string | undefined {
  if (types === false) return undefined;
  return resolve(root, types ?? join(existsSync(join(root, "src")) ? "src" : "", "loadout-env.d.ts"));
}
