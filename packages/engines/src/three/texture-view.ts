import { type EventListener, Texture, type TextureEventMap } from "three";
import { blankImage, type Picture } from "../pictures.ts";
import type { View } from "../views.ts";

/** The textures of each source that a renderer has uploaded: the first, and the game's clones of it. */
const uploaded = new WeakMap<object, Set<Texture>>();

class LiveTexture extends Texture {
  /** A renderer listens for `dispose` from the moment that it uploads a texture. */
  override addEventListener<Type extends "dispose">(
    type: Type,
    listener: EventListener<TextureEventMap[Type], Type, this>,
  ): void {
    uploaded.get(this.source)?.add(this);
    super.addEventListener(type, listener);
  }

  override dispose(): void {
    uploaded.get(this.source)?.delete(this);
    super.dispose();
  }
}

/** One `Texture` for all of a name's pictures. */
export class TextureView implements View<Picture> {
  readonly texture: Texture = new LiveTexture();

  constructor({ name }: Picture) {
    // The bitmap was flipped when it was decoded. WebGLRenderer ignores `flipY` for one, but WebGPURenderer obeys it.
    Object.assign(this.texture, { name, flipY: false });
    uploaded.set(this.texture.source, new Set());
  }

  show({ data }: Picture): void {
    this.#setPixels(data.bitmap);
  }

  free(): void {
    this.#setPixels(blankImage());
  }

  #setPixels(pixels: ImageBitmap | OffscreenCanvas): void {
    // GPU storage has a fixed size, and stays until every texture that shares it is disposed of.
    for (const texture of uploaded.get(this.texture.source)!) texture.dispose();
    this.texture.image = pixels;
    this.texture.needsUpdate = true;
  }
}
