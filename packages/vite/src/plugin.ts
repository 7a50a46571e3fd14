import { posix } from "node:path";
import { requireVersion } from "@loadout/common";
import type { Plugin, ResolvedConfig } from "vite";
import { type PackedBundle, packFolder } from "./build.ts";
import { writeTypes } from "./declarations.ts";
import { DevServer } from "./dev-server.ts";
import { openMptAsset } from "./openmpt-asset.ts";
import { type BundleFolder, foldersOf, type LoadoutOptions, typesPathOf } from "./options.ts";

const ID = "virtual:loadout";
const RESOLVED_ID = `\0${ID}`;

const moduleOf = (sources: readonly (readonly [string, string])[]): string =>
  `export const bundles = ${JSON.stringify(Object.fromEntries(sources))};`;

/**
 * Gives the game its bundles through `virtual:loadout`: packed in a build, and hot-reloaded in development.
 *
 * @example
 * export default defineConfig({ plugins: [loadout({ bundles: { base: "assets/base" } })] });
 */
export function loadout(options: LoadoutOptions): Plugin[] {
  let config: ResolvedConfig;
  let packed: PackedBundle[] = [];
  const folders = (): BundleFolder[] => foldersOf(options, config.root);
  // On a restart, the new server starts before the old one closes.
  const servers = new WeakMap<ResolvedConfig, DevServer>();

  async function packAll(): Promise<void> {
    packed = [];
    for (const folder of folders())
      packed.push(await packFolder(folder, (warning) => config.logger.warn(String(warning))));
    const typesPath = typesPathOf(options, config.root);
    const names = packed.map(({ name }) => name);
    if (typesPath)
      await writeTypes(
        typesPath,
        packed.flatMap(({ entries }) => entries),
        names,
      );
  }

  const virtualModule: Plugin = {
    name: "loadout",
    resolveId: (id) => (id === ID ? RESOLVED_ID : undefined),
    load(id) {
      if (id !== RESOLVED_ID) return undefined;
      if (config.command === "serve") {
        // Code that Vite runs in Node, such as a test, reads the folders itself.
        if (this.environment.config.consumer === "server")
          return moduleOf(folders().map(({ name, path }) => [name, path]));
        return servers.get(config)!.moduleCode();
      }
      return moduleOf(
        packed.map(({ name, fileName, bytes }) => {
          const path = posix.join(config.build.assetsDir, fileName);
          // Vite turns this into a URL, as it does for any asset under any `base`.
          return [name, `__VITE_ASSET__${this.emitFile({ type: "asset", fileName: path, source: bytes })}__`];
        }),
      );
    },
  };

  const main: Plugin = {
    ...virtualModule,
    async config({ worker }) {
      // Imported only here, because `writeTypes` works without Vite.
      requireVersion("loadout/vite", "vite", (await import("vite")).version, "6");
      return {
        worker: {
          // Vite's default, "iife", has no top-level await and cannot load Loadout's decoders on demand.
          format: worker?.format ?? "es",
          // A build bundles each worker apart, with plugins of its own.
          plugins: () => [virtualModule, openMptAsset],
        },
      };
    },
    configResolved(resolved) {
      config = resolved;
    },
    async configureServer(vite) {
      servers.set(vite.config, new DevServer(vite, folders(), typesPathOf(options, config.root)));
      await servers.get(vite.config)!.ready();
    },
    async buildStart() {
      if (config.command !== "build") return;
      if (this.meta.watchMode) for (const { path } of folders()) this.addWatchFile(path);
      await packAll();
      if (this.meta.watchMode)
        for (const input of packed.flatMap(({ inputs }) => inputs)) this.addWatchFile(input);
    },
    async closeBundle() {
      await servers.get(this.environment.getTopLevelConfig())?.close();
    },
  };
  return [main, openMptAsset];
}
