import type { Manager, PreloadOptions, ResourceName } from "@loadout/manager";
import type { Spritesheet, Texture } from "pixi.js";
import { EngineScope, type LoadOptions, type Names } from "./engine-scope.ts";
import { atlasLoader, type Picture, textureLoader } from "./pictures.ts";
import { SheetView, TextureView } from "./pixi/views.ts";
import { ViewedType } from "./views.ts";

export type { LoadOptions };

const image = new ViewedType<Picture, TextureView>("pixi-texture", textureLoader());
const sheet = new ViewedType<Picture, SheetView>("pixi-spritesheet", atlasLoader());

/**
 * A scope that gives PixiJS textures and spritesheets. They follow the mods until it is released.
 *
 * @example
 * const level = new PixiScope(manager);
 * app.stage.addChild(new Sprite(await level.texture("hero")));
 */
export class PixiScope<Defined = object> extends EngineScope<Defined> {
  /** The inspector shows `label` beside what the scope holds. */
  constructor(manager: Manager<Defined>, label?: string) {
    super(manager, { image, sheet }, label);
  }

  /** Holds an `image` as a texture. `Sprite.from(name)` finds it afterwards. */
  texture<Name extends string>(name: ResourceName<"image", Name>, options?: LoadOptions): Promise<Texture>;
  async texture(name: string, { signal }: LoadOptions = {}): Promise<Texture> {
    const view = await image.hold(this.scope, name, this.manager, (it) => new TextureView(it), signal);
    view.publish(name, view.texture);
    return view.texture;
  }

  /** Holds many images as textures, with few requests: those named, or all that pass a filter. */
  textures<Name extends string>(
    names: Names<"image", Name> = {},
    options?: PreloadOptions,
  ): Promise<Record<Name, Texture>> {
    return this.takeAll("image", names, options, (name) => this.texture(name));
  }

  /** Holds a `sheet` as a spritesheet. `Sprite.from` finds its frames by their names afterwards. */
  spritesheet<Name extends string>(
    name: ResourceName<"sheet", Name>,
    options?: LoadOptions,
  ): Promise<Spritesheet>;
  async spritesheet(name: string, { signal }: LoadOptions = {}): Promise<Spritesheet> {
    const view = await sheet.hold(this.scope, name, this.manager, (it) => new SheetView(it), signal);
    for (const [frame, texture] of Object.entries(view.sheet.textures)) view.publish(frame, texture);
    return view.sheet;
  }
}
