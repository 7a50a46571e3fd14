import {
  type Bundle,
  BundleMemory,
  type BundleOptions,
  type BundleSource,
  OpenBundle,
} from "@loadout/bundle";
import { type Limits, type LoadoutError, printWarning, resolveLimits } from "@loadout/common";
import { Types } from "./types.ts";

/** Options of `openBundle`. */
export interface OpenBundleOptions extends BundleOptions {
  readonly limits?: Partial<Limits>;
  /** Told of what is left out, such as a link that leads out of the bundle. By default it is printed. */
  readonly onWarning?: (warning: LoadoutError) => void;
}

/**
 * Opens a bundle without a manager, as a mod menu or a tool does. Close it afterwards, or register it.
 *
 * @example
 * const mod = await openBundle("mods/quiet-steps.zip");
 * console.log(mod.metadata.title);
 * await mod.close();
 */
export async function openBundle(source: BundleSource, options: OpenBundleOptions = {}): Promise<Bundle> {
  const bundle = await OpenBundle.open(source, options, {
    limits: resolveLimits(options.limits),
    memory: new BundleMemory(),
    extensions: Types.builtIn.extensions,
    warn: options.onWarning ?? printWarning,
  });
  return bundle.public;
}
