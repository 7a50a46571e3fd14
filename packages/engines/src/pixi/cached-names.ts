import { Cache, type Texture } from "pixi.js";
import { LiveTexture } from "./live-texture.ts";

/** The names under which `Sprite.from` and `Assets.get` find one view's textures. */
export class CachedNames {
  readonly #published = new Map<string, Texture>();

  publish(name: string, texture: Texture): void {
    if (Cache.has(name)) {
      // What the game loaded through `Assets` keeps its name.
      if (!(Cache.get(name) instanceof LiveTexture)) return;
      Cache.remove(name);
    }
    Cache.set(name, texture);
    this.#published.set(name, texture);
  }

  withdraw(): void {
    for (const [name, texture] of this.#published) {
      if (Cache.has(name) && Cache.get(name) === texture) Cache.remove(name);
    }
  }
}
