import { openDB } from "idb";
import { Manager } from "loadout";
import { openMods } from "loadout/mods";

const options = { game: "bench" };

/** Installs those that an earlier run has not. */
export async function install(urls) {
  const manager = new Manager();
  await manager.register("base.zip");
  const mods = await openMods(manager, options);
  const installed = new Set(mods.list().map(({ name }) => `${name}.zip`));
  for (const url of urls)
    if (!installed.has(url)) await mods.install(await (await fetch(url, { cache: "no-store" })).blob());
}

/** The peer is handed the stored files before its clock starts. */
export async function start(contender) {
  const manager = new Manager();
  await manager.register("base.zip");
  const stored = contender === "openMods" ? [] : await (await openDB("loadout-mods:bench")).getAll("files");
  const from = performance.now();
  await (contender === "openMods"
    ? openMods(manager, options)
    : manager.registerMods(stored.map(({ zip }) => zip)));
  return { ms: performance.now() - from, bundles: manager.bundles().length };
}
