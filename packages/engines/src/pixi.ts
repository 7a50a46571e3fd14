import { requireVersion } from "@loadout/common";
import type { Loader, Manager, PreloadOptions, ResourceName } from "@loadout/manager";
import type { Spritesheet, Texture } from "pixi.js";
import * as PIXI from "pixi.js";
import { type Atlas, atlasLoader } from "./atlas.ts";
import { EngineScope, type LoadOptions, type Names } from "./engine-scope.ts";
import { decodeBitmap, type Picture, textureLoader } from "./pictures.ts";
import { SheetView } from "./pixi/sheet-view.ts";
import { TextureView } from "./pixi/texture-view.ts";
import { ViewedType } from "./views.ts";

export type { LoadOptions };

const image = new ViewedType<Picture, TextureView>("pixi-texture", textureLoader());
const sheet = new ViewedType<Atlas, SheetView>("pixi-spritesheet", atlasLoader(image.type));
// A bitmap is premultiplied as it is decoded, so a file that is already needs a type of its own.
const premultipliedImage = new ViewedType<Picture, TextureView>(
  "pixi-premultiplied-texture",
  textureLoader((file) => decodeBitmap(file, { premultiplyAlpha: "none" })),
);
const premultipliedSheet = new ViewedType<Atlas, SheetView>(
  "pixi-premultiplied-spritesheet",
  atlasLoader(image.type, { premultiplied: true }),
);

/** Options of `texture` and `spritesheet`. */
export interface TextureOptions extends LoadOptions {
  /** As for `Assets.load`: "premultiplied-alpha" says that the file's colours are multiplied by its alpha. */
  readonly alphaMode?: "premultiply-alpha-on-upload" | "premultiplied-alpha";
}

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
    requireVersion("loadout/pixi", "pixi.js", PIXI.VERSION, "8.6.6");
    super(manager, { image, sheet }, label);
    for (const { type, loader } of [premultipliedImage, premultipliedSheet])
      manager.define(type, loader as Loader);
  }

  /** Holds an `image` as a texture. `Sprite.from(name)` finds it afterwards. */
  texture<Name extends string>(name: ResourceName<"image", Name>, options?: TextureOptions): Promise<Texture>;
  async texture(name: string, { signal, alphaMode }: TextureOptions = {}): Promise<Texture> {
    const premultiplied = alphaMode === "premultiplied-alpha";
    const create = (picture: Picture): TextureView => new TextureView(picture, premultiplied);
    const viewed = premultiplied ? premultipliedImage : image;
    const view = await viewed.hold(this.scope, name, this.manager, create, signal);
    view.names.publish(name, view.texture);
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
    options?: TextureOptions,
  ): Promise<Spritesheet>;
  async spritesheet(name: string, { signal, alphaMode }: TextureOptions = {}): Promise<Spritesheet> {
    const viewed = alphaMode === "premultiplied-alpha" ? premultipliedSheet : sheet;
    const view = await viewed.hold(this.scope, name, this.manager, (it) => new SheetView(it), signal);
    for (const [frame, texture] of Object.entries(view.sheet.textures)) view.names.publish(frame, texture);
    return view.sheet;
  }
}
