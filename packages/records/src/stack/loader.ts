import { LoadoutError, quote } from "@loadout/common";
import { type Loader, Resource } from "@loadout/resource";
import { findStrings } from "../container/strings.ts";
import { readPlugin } from "../plugin/files.ts";
import { fileNameOf } from "../plugin/names.ts";
import type { Plugin } from "../plugin/plugin.ts";
import type { ReadOptions } from "../plugin/source.ts";

/** How the plugins of a manager are read. */
export type PluginOptions = Pick<ReadOptions, "schemas" | "language" | "encoding" | "checkCount">;

/** A plugin from a bundle. */
export class PluginResource extends Resource<Plugin> {}

/**
 * The loader of `.esp`, `.esm` and `.esl` files. A word after the type on a manifest line is that file's encoding.
 *
 * @example
 * const plugin = (await manager.define("plugin", pluginLoader()).get("plugin", "Base")).data;
 */
export function pluginLoader(options: PluginOptions = {}): Loader<PluginResource> {
  const { language = "english" } = options;
  return {
    extensions: ["esp", "esm", "esl"],
    async load(file) {
      const name = fileNameOf(file.path);
      const tables = await findStrings(file.path, language, async (path) =>
        file.exists(path) ? file.read(path) : undefined,
      );
      const plugin = readPlugin(file.bytes, {
        ...options,
        ...tables,
        name,
        encoding: file.params[0] ?? options.encoding,
      });
      if (plugin.isLocalized && !tables) {
        const table = quote(`Strings/${name.replace(/\.[^.]*$/, "")}_${language}.STRINGS`);
        throw new LoadoutError("not-found", `${name} is localized, and there is no ${table} beside it.`);
      }
      return new PluginResource(file, plugin, plugin.size);
    },
  };
}
