// Runs unchanged in Node and in a browser.

import { LoadoutError, Manager, Resource } from "loadout";
import { BUNDLES, bytesOf, imageWidth, NAMES, offers, random } from "./content.js";

const BUDGET = 4 * 2 ** 20;
const INJECTED = ["network", "io", "bad-archive", "integrity", "changed", "preload-failed", "closed"];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Loose files whose reads fail now and then. */
function flakyFolder(next) {
  const bundle = BUNDLES.indexOf("folder");
  const names = Array.from({ length: NAMES }, (_, name) => name).filter((name) => offers(bundle, name));
  return {
    name: "folder",
    list: async () => names.map((name) => ({ path: `${name}.blob`, size: bytesOf(bundle, name).length })),
    async read(path) {
      await sleep(next(3));
      if (next(10) === 0) throw new Error("an injected read fault");
      return bytesOf(bundle, Number.parseInt(path, 10));
    },
  };
}

/** Plays for `seconds`, and throws at the first wrong answer. `sample` is awaited at each of 20 quiet moments. */
export async function soak({ url, seconds, cache }, sample) {
  const next = random(1);
  const counts = { right: 0, failed: 0, cancelled: 0, changes: 0, made: 0, disposed: 0 };
  const manager = new Manager({ budget: BUDGET, cache })
    .define("blob", {
      extensions: ["blob"],
      load: (file) => new Resource(file, file.bytes, file.bytes.length),
    })
    .define("texture", {
      extensions: [],
      entriesOf: "image",
      scopeOnly: true,
      async load(file) {
        const image = await file.get("image", file.name);
        counts.made++;
        return Object.assign(new Resource(file, image, 100), { width: image.width });
      },
      dispose: () => counts.disposed++,
    })
    .on("warning", () => {});
  const register = (bundle, priority) =>
    manager.register(BUNDLES[bundle] === "folder" ? flakyFolder(next) : `${url}/${BUNDLES[bundle]}`, {
      name: String(bundle),
      priority,
      timeout: 300,
      retries: 2,
    });

  // The priority of each registered bundle, once the changes called so far have ended.
  let model = Promise.resolve(new Map());
  const change = (call, apply) => {
    counts.changes++;
    const done = call.then(
      () => true,
      (error) =>
        INJECTED.concat("conflict", "not-found").includes(error.code) ? false : Promise.reject(error),
    );
    model = Promise.all([model, done]).then(([stack, ok]) => (ok ? apply(new Map(stack)) : stack));
    return model;
  };
  while ((await change(register(0, 0), (stack) => stack.set(0, 0))).size === 0);

  function check(stack, { type, name, data, width }) {
    const offered = [...stack].filter(
      ([bundle]) => offers(bundle, name) && (type === "blob" || BUNDLES[bundle] !== "folder"),
    );
    const [winner] = offered.sort((a, b) => b[1] - a[1])[0];
    const wanted = type === "blob" && bytesOf(winner, Number(name));
    const right = wanted
      ? data.length === wanted.length && data.every((byte, i) => byte === wanted[i])
      : width === imageWidth(winner, name);
    if (!right) throw new Error(`${type} ${name} is not the one of ${BUNDLES[winner]}`);
    counts.right++;
  }
  /** For quiet moments. `stats` evicts nothing, and the base's images alone are more than the budget. */
  function checkBudget() {
    const { used } = manager.stats();
    const listed = manager.cached().reduce((sum, { size }) => sum + size, 0);
    if (Math.max(used, listed) > BUDGET) throw new Error(`idle with ${used} bytes used and ${listed} cached`);
  }
  function tolerate(error) {
    if (error.name === "AbortError") counts.cancelled++;
    else if (error instanceof LoadoutError && INJECTED.includes(error.code)) counts.failed++;
    else throw error;
  }
  function maybeCancel() {
    const stop = new AbortController();
    if (next(5) === 0) setTimeout(() => stop.abort(), next(4));
    return { signal: stop.signal };
  }

  let scope = manager.scope();
  const some = (type) => Array.from({ length: 12 }, () => ({ type, name: String(next(NAMES)) }));
  async function step() {
    const [roll, mod, name] = [next(100), 1 + next(BUNDLES.length - 1), String(next(NAMES))];
    // Distinct for each mod, so that there are no ties.
    const priority = 1 + next(5) + mod / 10;
    if (roll < 2) await change(register(mod, priority), (stack) => stack.set(mod, priority));
    else if (roll < 3) await change(manager.unregister(String(mod)), (stack) => stack.delete(mod) && stack);
    else if (roll < 4)
      await change(manager.setPriority(String(mod), priority), (stack) => stack.set(mod, priority));
    else if (roll < 7) {
      scope.release();
      scope = manager.scope();
      await scope.preload(some("texture"), maybeCancel());
    } else if (roll < 9) await manager.preload(some("blob"), maybeCancel());
    else if (roll < 20) await scope.hold("texture", name, maybeCancel());
    else {
      const [stack, resource] = await Promise.all([
        model,
        manager.get(roll % 2 ? "blob" : "image", name, maybeCancel()),
      ]);
      check(stack, resource);
    }
  }

  for (let round = 0; round < 20; round++) {
    const end = performance.now() + (seconds * 1000) / 20;
    const player = async () => {
      while (performance.now() < end)
        await step()
          .catch(tolerate)
          .then(() => sleep(1));
    };
    await Promise.all(Array.from({ length: 6 }, player));
    scope.release();
    scope = manager.scope();
    await sleep(200);
    checkBudget();
    // Each sample is of the same state, the base and one set of images, so that a small leak shows.
    for (const mod of (await model).keys()) {
      if (mod > 0) await change(manager.unregister(String(mod)), (stack) => stack.delete(mod) && stack);
    }
    for (let name = 0; name < NAMES; name++) {
      await manager.get("image", String(name)).catch(tolerate);
    }
    await sleep(0);
    checkBudget();
    await sample();
  }
  if (counts.disposed === 0) throw new Error("no texture was disposed of before the end");
  await manager.close();
  await sleep(200);
  if (counts.made !== counts.disposed)
    throw new Error(`${counts.made - counts.disposed} textures were not disposed of`);
  return counts;
}
