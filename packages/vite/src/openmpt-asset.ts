import { readFile } from "node:fs/promises";
import type { Plugin } from "vite";

/** Loadout's build of libopenmpt: 0.6 MB of WebAssembly in a module that imports nothing. */
const OPENMPT = /\/dist\/browser\/libopenmpt-[\w-]+\.js$/;

/**
 * Ships libopenmpt as an asset, as Vite does other WebAssembly. As a chunk it would be built again for
 * each worker, copied into those that cannot be split, and reported as too large in every build.
 */
export const openMptAsset: Plugin = {
  name: "loadout:openmpt",
  apply: (config, { command }) => command === "build" && !config.build?.lib,
  async load(id) {
    if (!OPENMPT.test(id)) return undefined;
    const asset = this.emitFile({ type: "asset", name: "libopenmpt.js", source: await readFile(id) });
    return `const url = "__VITE_ASSET__${asset}__";
      export default async () => (await import(/* @vite-ignore */ url)).default();`;
  },
};
