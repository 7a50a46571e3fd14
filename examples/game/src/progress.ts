import { openSave, type Save } from "loadout/saves";
import { warn } from "./page.ts";

/** What the player has achieved. */
export interface Deeds {
  readonly embers: readonly string[];
  readonly lit: boolean;
}

/** Where the hero stands. */
export interface Whereabouts {
  readonly area: string;
  readonly x: number;
  readonly y: number;
}

export const START: Whereabouts = { area: "meadow", x: 72, y: 90 };

const open = (): Promise<Save> =>
  openSave("lamplighter", { game: "lamplighter", adopt: true, onError: warn });

/** A tag of an ember's own. The high bit keeps it apart from the tags that are four letters. */
const tagOf = (ember: string): number =>
  ([...ember].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 0x01000193), 0) | (1 << 31)) >>> 0;

/**
 * The save. Another tab may be playing too. A write changes only the tags that were pushed, so with a tag
 * for each deed, neither tab can undo what the other has done.
 */
export class Progress {
  readonly #save: Save;

  constructor(save: Save) {
    this.#save = save;
    addEventListener("focus", () => this.#catchUp().catch(warn));
  }

  static async open(): Promise<Progress> {
    return new Progress(await open());
  }

  /** Opening a save again reads what other tabs have written, for all of its handles. */
  async #catchUp(): Promise<void> {
    await (await open()).close();
  }

  /** Saves of the game's first release have everything in this one tag. */
  get #older(): (Deeds & Whereabouts) | undefined {
    return this.#save.read("GAME", "json");
  }

  get deeds(): Deeds {
    const tags = this.#save.tags();
    const embers = tags.flatMap((tag) => (typeof tag === "number" ? this.#save.read(tag, "string")! : []));
    const older = this.#older;
    return {
      embers: [...(older?.embers ?? []), ...embers],
      lit: tags.includes("LAMP") || older?.lit === true,
    };
  }

  gather(ember: string): void {
    this.#save.push(tagOf(ember), ember, "string");
  }

  light(): void {
    this.#save.push("LAMP", [1]);
  }

  get whereabouts(): Whereabouts {
    return this.#save.read<Whereabouts>("HERO", "json") ?? this.#older ?? START;
  }

  set whereabouts({ area, x, y }: Whereabouts) {
    this.#save.push("HERO", { area, x, y }, "json");
  }

  async wipe(): Promise<void> {
    await this.#catchUp();
    for (const tag of this.#save.tags()) this.#save.remove(tag);
  }
}
