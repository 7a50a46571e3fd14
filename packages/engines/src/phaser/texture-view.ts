import * as Phaser from "phaser";
import type { Atlas, AtlasPage } from "../atlas.ts";
import type { Picture } from "../pictures.ts";
import type { View } from "../views.ts";
import { rebindAnimations, refreshObjects } from "./game-objects.ts";
import { PageSource } from "./page-source.ts";

type Frames = Record<string, Phaser.Textures.Frame>;

/** Phaser's typings leave its parsers out. */
const { JSONHash } = (Phaser.Textures as unknown as { Parsers: Record<"JSONHash", Parse> }).Parsers;
type Parse = (texture: Phaser.Textures.Texture, sourceIndex: number, json: object) => void;

const BASE = "__BASE";

/** One Phaser texture for all of a name's pictures. Its frames stay the same objects, as animations need. */
export class TextureView implements View<Picture | Atlas> {
  readonly texture: Phaser.Textures.Texture;
  readonly #textures: Phaser.Textures.TextureManager;
  readonly #pages: PageSource[] = [];
  /** This keeps the frames that the current atlas lacks: they come back when the mod is removed. */
  readonly #frames = new Map<string, Phaser.Textures.Frame>();

  constructor(textures: Phaser.Textures.TextureManager, key: string) {
    this.#textures = textures;
    this.texture = new Phaser.Textures.Texture(textures, key, []);
    // Other scenes share it, so `textures.remove` must only take its key away. Eviction frees it.
    this.texture.destroy = () => void textures.removeKey(this.texture.key);
  }

  show({ data }: Picture | Atlas): void {
    const { texture } = this;
    const { game } = this.#textures;
    const isNew = this.#frames.size === 0;
    const sizes = new Map(
      [...this.#frames.values()].map((it) => [it, [it.realWidth, it.realHeight]] as const),
    );
    const pages = "pages" in data ? data.pages : [{ bitmap: data.bitmap, zoom: 1 }];
    for (const page of this.#pages.splice(pages.length)) page.free(game);
    for (const [index, { bitmap, zoom }] of pages.entries())
      (this.#pages[index] ??= new PageSource(texture, bitmap)).show(bitmap, zoom);
    texture.source = this.#pages.map(({ source }) => source);

    this.#cut("pages" in data ? data.pages : []);
    if ("pages" in data) Object.assign(texture.customData, { animations: data.animations });
    if (isNew) rebindAnimations(game, texture);
    else refreshObjects(game, texture, sizes);
  }

  #cut(pages: readonly AtlasPage[]): void {
    const { texture } = this;
    for (const frame of this.#frames.values()) frame.setSize(0, 0);
    Object.assign(texture, { frames: {}, frameTotal: 0, firstFrame: BASE });
    texture.add(BASE, 0, 0, 0, texture.source[0]!.width, texture.source[0]!.height);
    for (const [index, { json }] of pages.entries()) {
      // Phaser keeps frames in a plain object, which a name such as "hasOwnProperty" would break.
      const frames = Object.entries(json.frames).filter(([name]) => !(name in texture.frames));
      JSONHash(texture, index, { ...json, frames: Object.fromEntries(frames) });
    }
    const frames = texture.frames as Frames;
    for (const [name, made] of Object.entries(frames)) {
      const known = this.#frames.get(name);
      if (known) frames[name] = Object.assign(known, made);
      else this.#frames.set(name, made);
    }
  }

  free(): void {
    for (const page of this.#pages) page.free(this.#textures.game);
  }
}
