import { openBundle } from "loadout";
import { finish } from "./engines-level.js";

/** Gives a function that stops watching, and tells the longest time for which the page ran no other task. */
function watchTasks() {
  let [last, longest] = [performance.now(), 0];
  const tick = () => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  };
  const timer = setInterval(tick);
  return () => {
    clearInterval(timer);
    tick();
    return longest;
  };
}

/** Times the first switching on of an installed mod, over atlases that are on screen. `draw` renders a frame. */
export async function timeSwitch(manager, { type, atlases, gl, draw }) {
  const before = finish(0, gl, []);
  const mod = await openBundle(await (await fetch("mod.tgz")).blob());
  await new Promise((resolve) => setTimeout(resolve, 300));

  const stopWatching = watchTasks();
  const start = performance.now();
  await manager.register(mod, { priority: 100, fallback: true });
  const [ms, longestTaskMs] = [performance.now() - start, stopWatching()];

  const drawStart = performance.now();
  draw();
  const after = finish(drawStart, gl, []);
  const explained = await Promise.all(atlases.map((name) => manager.explain(type, name)));
  const frames = explained.flatMap((it) => it.frames).length;
  return { ms, longestTaskMs, frameMs: after.ms, frames, hasChanged: after.pixels !== before.pixels };
}
