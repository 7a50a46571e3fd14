import { requireVersion } from "@loadout/common";
import type { Manager, PreloadOptions, ResourceName } from "@loadout/manager";
import { REVISION, type Texture } from "three";
import { EngineScope, type LoadOptions, type Names } from "./engine-scope.ts";
import { type Picture, textureLoader } from "./pictures.ts";
import { decodeStraight } from "./three/decode.ts";
import { type Model, ModelView } from "./three/model.ts";
import { type ModelResource, modelLoader } from "./three/model-loader.ts";
import { TextureView } from "./three/texture-view.ts";
import { ViewedType } from "./views.ts";

export type { Model, ModelEvents } from "./three/model.ts";
export { configureGltf } from "./three/model-loader.ts";
export type { LoadOptions };

/** Options of `ThreeScope.texture`. */
export interface TextureOptions extends LoadOptions {
  /** `false` for a texture that goes on a glTF mesh. Leave `texture.flipY` itself as it is. */
  readonly flipY?: boolean;
}

const image = new ViewedType<Picture, TextureView>(
  "three-texture",
  textureLoader((file) => decodeStraight(file, true), true),
);
const unflipped = new ViewedType<Picture, TextureView>(
  "three-texture-unflipped",
  textureLoader(decodeStraight, true),
);
const model = new ViewedType<ModelResource, ModelView>("model", modelLoader);

/**
 * A scope that gives three.js textures and glTF models. They follow the mods until it is released.
 *
 * @example
 * const level = new ThreeScope(manager);
 * scene.add(await level.model("castle"));
 */
export class ThreeScope<Defined = object> extends EngineScope<Defined> {
  /** The inspector shows `label` beside what the scope holds. */
  constructor(manager: Manager<Defined>, label?: string) {
    requireVersion("loadout/three", "three", `0.${REVISION}`, "0.170");
    super(manager, { image, model }, label);
    manager.define(unflipped.type, unflipped.loader);
  }

  /** Holds an `image` as a texture. As with `TextureLoader`, set `colorSpace` on one that holds colours. */
  texture<Name extends string>(name: ResourceName<"image", Name>, options?: TextureOptions): Promise<Texture>;
  async texture(name: string, { flipY = true, signal }: TextureOptions = {}): Promise<Texture> {
    const create = (picture: Picture): TextureView => new TextureView(picture);
    return (await (flipY ? image : unflipped).hold(this.scope, name, this.manager, create, signal)).texture;
  }

  /** Holds many images as textures, with few requests: those named, or all that pass a filter. */
  textures<Name extends string>(
    names: Names<"image", Name> = {},
    options?: PreloadOptions,
  ): Promise<Record<Name, Texture>> {
    return this.takeAll("image", names, options, (name) => this.texture(name));
  }

  /** Holds a glTF or GLB `model`, and gives a new copy of its scene. Copies share geometry and materials. */
  model<Name extends string>(name: ResourceName<"model", Name>, options?: LoadOptions): Promise<Model>;
  async model(name: string, { signal }: LoadOptions = {}): Promise<Model> {
    return (await model.hold(this.scope, name, this.manager, () => new ModelView(), signal)).makeCopy();
  }
}
