// Runs unchanged in Node and in a browser.

import "loadout/archives";
import "loadout/tracker";
import { Manager, Priority } from "loadout";

/** Times each call of the library on one bundle, and gives milliseconds by job. */
export async function timeCalls({ source, decode }) {
  const times = {};
  const time = async (job, work) => {
    const start = performance.now();
    const result = await work();
    times[job] = performance.now() - start;
    return result;
  };
  const manager = new Manager();
  const bundle = await time("register", () => manager.register(source));
  const listed = await time("list", () => manager.list());
  if (decode) {
    for (const type of new Set(listed.map((it) => it.type)))
      await time(`preload ${type}`, () => manager.preload({ type }));
    await time("register over it", () => manager.register(source, { name: "mod", priority: Priority.User }));
    await time("conflicts", () => manager.conflicts());
    await time("unregister", () => manager.unregister("mod"));
  } else await time("verify", () => bundle.verify());
  await time("close", () => manager.close());
  return times;
}
