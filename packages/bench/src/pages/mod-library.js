import { openDB } from "idb";
import { Manager } from "loadout";
import { openMods } from "loadout/mods";

const options = { game: "bench" };

export async function install(urls) {
  const manager = new Manager();
  await manager.register("base.zip");
  const mods = await openMods(manager, options);
  await Promise.all(
    urls.map(async (url) => {
      const download = await navigator.locks.request("download", async () => (await fetch(url)).blob());
      return mods.install(download);
    }),
  );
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
