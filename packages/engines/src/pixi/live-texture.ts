import { AnimatedSprite, Container, type ImageSource, Texture } from "pixi.js";

type Wearer = Container & { texture: Texture };

/** An animation's frames may have changed under a sprite that plays it. */
function frameInTurn(wearer: Wearer): Texture | undefined {
  return wearer instanceof AnimatedSprite ? (wearer.textures[wearer.currentFrame] as Texture) : undefined;
}

const forget = new FinalizationRegistry<() => void>((remove) => remove());

/**
 * The sprites and meshes that have shown one source. PixiJS would have each listen to its texture, but
 * never removes the listener of a destroyed sprite, and searches all listeners at each frame of an animation.
 */
export class Wearers {
  readonly #known = new WeakSet<Wearer>();
  readonly #references = new Set<WeakRef<Wearer>>();

  add(wearer: Wearer): void {
    if (this.#known.has(wearer)) return;
    const reference = new WeakRef(wearer);
    this.#known.add(wearer);
    this.#references.add(reference);
    forget.register(wearer, this.#remover(reference));
  }

  /** Made apart from `add`, so that the function cannot keep the wearer alive. */
  #remover(reference: WeakRef<Wearer>): () => void {
    return () => this.#references.delete(reference);
  }

  /** Gives each its texture again, which redraws it and keeps a width and height that the game has set. */
  refresh(source: ImageSource): void {
    for (const reference of this.#references) {
      const wearer = reference.deref();
      if (!wearer || wearer.destroyed || wearer.texture.source !== source) continue;
      const texture = frameInTurn(wearer) ?? wearer.texture;
      wearer.texture = Texture.EMPTY;
      wearer.texture = texture;
    }
  }
}

/** A texture whose pixels and frame may change while it is on screen. */
export class LiveTexture extends Texture {
  readonly #wearers: Wearers;

  constructor(options: ConstructorParameters<typeof Texture>[0], wearers: Wearers) {
    super({ ...options, dynamic: true });
    this.#wearers = wearers;
  }

  override on(...[event, listener, context]: Parameters<Texture["on"]>): this {
    if (event !== "update" || !(context instanceof Container && "texture" in context))
      return super.on(event, listener, context);
    this.#wearers.add(context as Wearer);
    return this;
  }

  /** Other scopes share it, so `sprite.destroy(true)` must leave it alone. Eviction frees it. */
  override destroy(): void {}
}
