import { onDemand } from "@loadout/common";
import type { DecodedFont } from "#font";
import type { LoadContext, Loader } from "../loader.ts";
import { Resource } from "../resource.ts";

/** A font that is ready to draw with, and the way to take it out of use. */
export interface InstalledFont {
  readonly data: DecodedFont;
  readonly family: string;
  readonly size: number;
  remove(): void;
}

const removers = new WeakMap<FontResource, () => void>();

/**
 * A font. In a browser `data` is a loaded `FontFace`, and in Node it is the file.
 *
 * @example
 * context.font = `16px ${font.family}`;
 */
export class FontResource extends Resource<DecodedFont> {
  /** Its CSS family, which needs no quotes. Each font file has its own, so an override has another. */
  readonly family: string;

  constructor(file: LoadContext, font: InstalledFont) {
    super(file, font.data, font.size);
    this.family = font.family;
    removers.set(this, font.remove);
  }
}

const loadPlatform = onDemand(() => import("#font"));

export const fontLoader: Loader<FontResource> = {
  extensions: ["woff2", "woff", "ttf", "otf"],
  lingers: typeof FontFace !== "undefined",
  load: async (file) => new FontResource(file, await (await loadPlatform()).installFont(file)),
  dispose: (font) => removers.get(font)?.(),
};
