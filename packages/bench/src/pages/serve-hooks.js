import { Manager } from "loadout";
import { serve } from "loadout/serve";

/** Microseconds that each hook adds to a request that it passes on. What lies beneath it does nothing. */
export async function overhead() {
  const manager = new Manager();
  await manager.register("level.tgz");
  const nothing = () => {};
  globalThis.fetch = async (url) => ({ url });
  XMLHttpRequest.prototype.open = XMLHttpRequest.prototype.send = nothing;
  Object.defineProperty(HTMLImageElement.prototype, "src", { get: nothing, set: nothing });
  const [xhr, image] = [new XMLHttpRequest(), new Image()];
  const requests = {
    fetch: (url) => fetch(url),
    XMLHttpRequest: (url) => xhr.open("GET", url) ?? xhr.send(),
    "<img>": (url) => (image.src = url),
  };
  serve(manager, { prefix: "loose/" });
  const figures = {};
  for (const [name, request] of Object.entries(requests)) {
    for (const [where, folder] of Object.entries({
      "outside the prefix": "api",
      "not in the stack": "loose",
    })) {
      const times = [];
      for (let round = 0; round < 7; round++) {
        const start = performance.now();
        for (let i = 0; i < 5000; i++) request(`${folder}/players/${round}-${i}.png?v=3`);
        // What a hook leaves for later counts too.
        await undefined;
        times.push((performance.now() - start) / 5);
      }
      figures[`${name}, ${where}`] = times.sort((a, b) => a - b)[3];
    }
  }
  return figures;
}

/** Fetches files four at a time, as a cautious engine does, and gives the milliseconds. */
export async function fewAtATime({ paths, served }) {
  const start = performance.now();
  if (served) {
    const manager = new Manager();
    void manager.register("level.tgz");
    serve(manager, { prefix: "loose/" });
  }
  const queue = paths.values();
  let bytes = 0;
  const work = async () => {
    for (const path of queue) {
      const { length } = await (await fetch(`loose/${path}`)).bytes();
      bytes += length;
    }
  };
  await Promise.all([work(), work(), work(), work()]);
  return { ms: performance.now() - start, bytes };
}
