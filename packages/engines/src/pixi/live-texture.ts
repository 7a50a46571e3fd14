import { AnimatedSprite, Container, Texture, type TextureSource } from "pixi.js";
import type { WeakList } from "../weak-list.ts";

/** A sprite or mesh that has shown a texture. */
export type Wearer = Container & { texture: Texture };

/** Gives each its texture again, which redraws it and keeps a width and height that the game has set. */
export function refresh(wearers: WeakList<Wearer>, sources: readonly TextureSource[]): void {
  for (const wearer of wearers.members()) {
    if (wearer.destroyed || !sources.includes(wearer.texture.source)) continue;
    // An animation's frames may have changed under a sprite that plays it.
    const inTurn = wearer instanceof AnimatedSprite && (wearer.textures[wearer.currentFrame] as Texture);
    const texture = inTurn || wearer.texture;
    wearer.texture = Texture.EMPTY;
    wearer.texture = texture;
  }
}

/** A texture whose pixels and frame may change while it is on screen. */
export class LiveTexture extends Texture {
  readonly #wearers: WeakList<Wearer>;

  constructor(options: ConstructorParameters<typeof Texture>[0], wearers: WeakList<Wearer>) {
    super({ ...options, dynamic: true });
    this.#wearers = wearers;
  }

  /**
   * Sprites listen to a dynamic texture. They are listed apart, because PixiJS never removes the listener of
   * a destroyed sprite, and searches all listeners at each frame of an animation.
   */
  override on(...[event, listener, context]: Parameters<Texture["on"]>): this {
    if (event !== "update" || !(context instanceof Container && "texture" in context))
      return super.on(event, listener, context);
    this.#wearers.add(context as Wearer);
    return this;
  }

  /** Other scopes share it, so `sprite.destroy(true)` must leave it alone. Eviction frees it. */
  override destroy(): void {}
}
