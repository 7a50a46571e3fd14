import { openBundle } from "loadout";
import { finish } from "./engines-level.js";

/** Gives a function that tells the longest task since now, or 0 if none took 50 ms. */
function watchTasks() {
  const tasks = [];
  const observer = new PerformanceObserver((list) => tasks.push(...list.getEntries()));
  observer.observe({ type: "longtask" });
  return async () => {
    // A task is reported when it has ended.
    await new Promise((resolve) => setTimeout(resolve));
    return Math.max(0, ...[...tasks, ...observer.takeRecords()].map(({ duration }) => duration));
  };
}

/** Times the first switching on of an installed mod, over atlases that are on screen. `draw` renders a frame. */
export async function timeSwitch(manager, { type, atlases, gl, draw }) {
  const before = finish(0, gl, []);
  const mod = await openBundle(await (await fetch("mod.tgz")).blob());
  await new Promise((resolve) => setTimeout(resolve, 300));

  const longestTask = watchTasks();
  const start = performance.now();
  await manager.register(mod, { priority: 100, fallback: true });
  const [ms, longestTaskMs] = [performance.now() - start, await longestTask()];

  const drawStart = performance.now();
  draw();
  const after = finish(drawStart, gl, []);
  const explained = await Promise.all(atlases.map((name) => manager.explain(type, name)));
  const frames = explained.flatMap((it) => it.frames).length;
  return { ms, longestTaskMs, frameMs: after.ms, frames, hasChanged: after.pixels !== before.pixels };
}
