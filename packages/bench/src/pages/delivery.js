import { Manager } from "loadout";

export { readStore, writeStore } from "./delivery-stores.js";
export { load } from "./level.js";

/** Loads the level as `load` has the engines do. */
export async function visit({ resources, cache }) {
  const start = performance.now();
  const manager = new Manager({ cache });
  manager.on("warning", (warning) => reportError(warning));
  await manager.register("level.tgz");
  await manager.preload(resources);
  const loaded = resources.map(({ type, name }) => manager.peek(type, name).data);
  const ms = performance.now() - start;
  const shapes = loaded.map((it) =>
    it.duration ? `${it.duration.toFixed(1)} s` : `${it.width} x ${it.height}`,
  );
  await manager.close();
  return { ms, shapes };
}
