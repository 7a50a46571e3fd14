import type { Texture } from "pixi.js";
import type { Picture } from "../pictures.ts";
import type { View } from "../views.ts";
import { WeakList } from "../weak-list.ts";
import { CachedNames } from "./cached-names.ts";
import { LiveSource, resolutionOf } from "./live-source.ts";
import { refresh, type Wearer } from "./live-texture.ts";

/** One `Texture` for all of a name's pictures. */
export class TextureView implements View<Picture> {
  readonly texture: Texture;
  readonly names = new CachedNames();
  readonly #wearers = new WeakList<Wearer>();
  readonly #pixels: LiveSource;

  constructor({ name, data }: Picture, premultiplied: boolean) {
    this.#pixels = new LiveSource(name, data.bitmap, premultiplied, this.#wearers);
    this.texture = this.#pixels.texture;
  }

  show({ data, path }: Picture): void {
    this.#pixels.show(data.bitmap, resolutionOf(path));
    refresh(this.#wearers, [this.#pixels.source]);
  }

  free(): void {
    this.names.withdraw();
    this.#pixels.free();
    refresh(this.#wearers, [this.#pixels.source]);
  }
}
