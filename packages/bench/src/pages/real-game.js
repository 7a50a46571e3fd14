// Runs unchanged in Node and in a browser.

import "loadout/tracker";
import { Manager, Priority } from "loadout";

const TYPES = ["image", "sound", "xmsong"];

/** Loads every image, sound and song three times: from the base, under a mod, and after its removal. */
export async function loadGame({ base, mod, budget }) {
  const start = performance.now();
  const manager = new Manager({ budget });
  let highest = 0;
  const loadAll = async () => {
    const counts = { image: 0, sound: 0, xmsong: 0, fromMod: 0 };
    for (const { type, name } of TYPES.flatMap((it) => manager.list(it))) {
      const resource = await manager.get(type, name);
      if (!(resource.width > 0 || resource.duration > 0)) throw new Error(`${type} ${name} is empty`);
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
  await manager.close();
  return { passes, highest, evictions, ms: performance.now() - start };
}
