import type { Manager } from "@loadout/manager";
import { isRareWav } from "@loadout/resource";

const RARE_COMPRESSION = /\.(t?xz|t?bz2?)$/i;

/** The files that Node loads as they are, and a browser only if the game imports their decoder. */
export class NeededImports {
  readonly #files = new Map<string, Set<string>>();

  addBundle(location: string): void {
    if (RARE_COMPRESSION.test(location)) this.#add("loadout/archives", location);
  }

  async addResource(manager: Manager, type: string, path: string): Promise<void> {
    if (type === "xmsong") this.#add("loadout/tracker", path);
    else if (/\.wav$/i.test(path) && (await isRareWav(await manager.read(path))))
      this.#add("loadout/codecs", path);
  }

  #add(name: string, file: string): void {
    this.#files.set(name, (this.#files.get(name) ?? new Set<string>()).add(file));
  }

  /** The files, by the import that they need. */
  toJSON(): Record<string, string[]> {
    return Object.fromEntries(Array.from(this.#files, ([name, files]) => [name, [...files].sort()]));
  }

  lines(): string[] {
    return Object.entries(this.toJSON()).map(([name, [first, ...others]]) => {
      const more = others.length > 0 ? ` and ${others.length} more` : "";
      return `[in a browser] the game needs import "${name}" for ${first}${more}.`;
    });
  }
}
