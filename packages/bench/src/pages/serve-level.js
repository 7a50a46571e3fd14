import { Manager } from "loadout";
import { serve } from "loadout/serve";

/** Makes a run of an engine's own loader read through `serve`. Opening the bundle is part of its time. */
export const throughServe = (own) => async (argument) => {
  const start = performance.now();
  const manager = new Manager();
  await manager.register("level.tgz");
  serve(manager, { prefix: "loose/" });
  const opening = performance.now() - start;
  const result = await own(argument);
  return { ...result, ms: result.ms + opening, loadedMs: result.loadedMs + opening };
};
