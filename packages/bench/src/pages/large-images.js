// Runs unchanged in Node and in a browser.
import { Manager } from "loadout";

const manager = new Manager({ budget: 128 * 2 ** 20 });

/** Opens the bundle and decodes one small image, so that starting up is not counted. */
export async function prepare(source) {
  manager.on("warning", () => {});
  await manager.register(source);
  await manager.get("image", "small");
}

/** Gives the number of images that were decoded. */
export async function preload() {
  let count = 0;
  manager.on("load", () => count++);
  await manager.preload({ prefix: "large/" });
  return count;
}
