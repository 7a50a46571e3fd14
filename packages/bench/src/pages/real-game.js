// Runs unchanged in Node and in a browser.

import "loadout/tracker";
import { Manager, Priority } from "loadout";

const TYPES = ["image", "sound", "xmsong"];

/** The bytes of the resources that are still in memory, whatever the manager says of them. */
async function stillAlive(loaded) {
  // A WeakRef keeps its target until the end of the task.
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc();
  const alive = new Set(loaded.map((ref) => ref.deref()));
  return [...alive].reduce((sum, resource) => sum + (resource?.size ?? 0), 0);
}

/** Loads every image, sound and song three times: from the base, under a mod, and after its removal. */
export async function loadGame({ base, mod, budget }) {
  const start = performance.now();
  const manager = new Manager({ budget });
  const loaded = [];
  let highest = 0;
  const loadAll = async () => {
    const counts = { image: 0, sound: 0, xmsong: 0, fromMod: 0 };
    for (const { type, name } of TYPES.flatMap((it) => manager.list(it))) {
      const resource = await manager.get(type, name);
      if (!(resource.width > 0 || resource.duration > 0)) throw new Error(`${type} ${name} is empty`);
      loaded.push(new WeakRef(resource));
      counts[type]++;
      if (resource.bundle === "mod") counts.fromMod++;
      highest = Math.max(highest, manager.stats().used);
    }
    return counts;
  };
  await manager.register(base);
  const passes = [await loadAll()];
  await manager.register(mod, { name: "mod", priority: Priority.User });
  passes.push(await loadAll());
  await manager.unregister("mod");
  passes.push(await loadAll());
  const { evictions } = manager.stats();
  const ms = performance.now() - start;
  const alive = await stillAlive(loaded);
  await manager.close();
  return { passes, highest, alive, evictions, ms };
}
