import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pack } from "loadout/pack";
import { build } from "vite";

export const root = fileURLToPath(new URL(".", import.meta.url));

/** Writes the page and all bundles to a folder for a static host. Gives what the server announces. */
export async function buildSite(outDir) {
  await build({ root, configFile: false, logLevel: "error", build: { outDir, emptyOutDir: true } });
  const make = async (url, files) => {
    const entries = Object.entries(files).map(([path, data]) => ({ path, data }));
    const { size, integrity } = await pack(entries, join(outDir, url));
    return { url, size, integrity };
  };
  await make("base.tgz", { "greeting.txt": "Hello from the base game" });
  await make("my-mod.tgz", { "greeting.txt": "Hello from the player's mod" });
  return [
    await make("arena.tgz", { "greeting.txt": "Hello from the arena", "arena.map": randomBytes(8_000_000) }),
    await make("winter.tgz", { "greeting.txt": "Hello from the winter arena" }),
  ];
}
