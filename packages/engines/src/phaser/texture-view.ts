import type { Frame, SheetLayout } from "@loadout/resource";
import * as Phaser from "phaser";
import { blankImage, decodeBitmap, type ImageFile, type Picture } from "../pictures.ts";
import type { View } from "../views.ts";
import { rebindAnimations, refreshObjects, tilesetsOf } from "./game-objects.ts";

type GlTexture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

/** Phaser has WebGL flip each image, which WebGL does not do for a bitmap. */
export const decodeUpsideDown = (file: ImageFile): Promise<ImageBitmap> =>
  decodeBitmap(file, { imageOrientation: "flipY" });

const BASE = "__BASE";
const blanks = new WeakMap<object, GlTexture>();

function upright(bitmap: ImageBitmap): OffscreenCanvas {
  const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
  const context = canvas.getContext("2d")!;
  context.scale(1, -1);
  context.drawImage(bitmap, 0, -bitmap.height);
  return canvas;
}

/** One Phaser texture for all of a name's pictures. Its frames stay the same objects, as animations need. */
export class TextureView implements View<Picture> {
  readonly texture: Phaser.Textures.Texture;
  readonly #textures: Phaser.Textures.TextureManager;
  readonly #source: Phaser.Textures.TextureSource;
  /** This keeps the frames that the current layout lacks: they come back when the mod is removed. */
  readonly #frames = new Map<string, Phaser.Textures.Frame>();
  #bitmap: ImageBitmap;
  #upright: OffscreenCanvas | undefined;

  constructor(textures: Phaser.Textures.TextureManager, key: string, { data }: Picture) {
    this.#textures = textures;
    this.#bitmap = data.bitmap;
    this.texture = new Phaser.Textures.Texture(textures, key, data.bitmap as never);
    // Other scenes share it, so `textures.remove` must only take its key away. Eviction frees it.
    this.texture.destroy = () => void textures.removeKey(this.texture.key);
    this.#source = this.texture.source[0]!;
    // For `getPixel`, pixel-perfect input and the canvas renderer. Most textures never need it.
    this.#source.isCanvas = true;
    Object.defineProperty(this.#source, "image", { get: () => (this.#upright ??= upright(this.#bitmap)) });
  }

  show({ data: { bitmap, layout } }: Picture): void {
    const isNew = this.#frames.size === 0;
    const sizes = new Map(
      [...this.#frames.values()].map((it) => [it, [it.realWidth, it.realHeight]] as const),
    );
    if (!isNew) this.#upload(bitmap);
    this.#cut(layout);
    if (isNew) rebindAnimations(this.#textures.game, this.texture);
    else refreshObjects(this.#textures.game, this.texture, sizes);
  }

  /** `updateSource` would mix up the filters, and keep a wrap mode that the new size may not allow. */
  #upload(bitmap: ImageBitmap): void {
    const { width, height } = (this.#bitmap = bitmap);
    const source = this.#source;
    const gl = source.glTexture;
    this.#upright = undefined;
    Object.assign(source, { source: bitmap }).updateSize(width, height);
    if (!gl) return;
    if (gl.width === width && gl.height === height) {
      gl.update(bitmap, width, height, gl.flipY, gl.wrapS, gl.wrapT, gl.minFilter, gl.magFilter, gl.format);
    } else {
      Object.assign(gl, { pixels: bitmap }).resize(width, height);
      if (source.scaleMode === (Phaser.Textures.FilterMode.NEAREST as number))
        source.setFilter(Phaser.Textures.FilterMode.NEAREST);
    }
  }

  #cut(layout: SheetLayout | undefined): void {
    const { texture } = this;
    for (const frame of this.#frames.values()) frame.setSize(0, 0);
    Object.assign(texture, { frames: {}, frameTotal: 0, firstFrame: BASE });
    this.#place(BASE).setSize(this.#source.width, this.#source.height);
    if (!layout) return;
    for (const frame of layout.frames.values()) {
      // Phaser keeps frames in a plain object, which a name such as "hasOwnProperty" would break.
      if (!(frame.name in texture.frames)) this.#placeFrame(frame);
    }
    const animations = [...layout.animations].map(([name, steps]) => [name, steps.map((step) => step.name)]);
    Object.assign(texture.customData, { animations: Object.fromEntries(animations) });
  }

  #place(name: string): Phaser.Textures.Frame {
    const added = this.texture.add(name, 0, 0, 0, 0, 0)!;
    const frame = Object.assign(this.#frames.get(name) ?? added, added);
    this.#frames.set(name, frame);
    return ((this.texture.frames as Record<string, unknown>)[name] = frame);
  }

  #placeFrame({ name, x, y, width, height, rotated, pivot, ...trim }: Frame): void {
    const frame = this.#place(name).setSize(width, height, x, y);
    if (width !== trim.sourceWidth || height !== trim.sourceHeight)
      frame.setTrim(trim.sourceWidth, trim.sourceHeight, trim.offsetX, trim.offsetY, width, height);
    if (rotated) Object.assign(frame, { rotated }).updateUVsInverted();
    if (pivot) Object.assign(frame, { customPivot: true, pivotX: pivot.x, pivotY: pivot.y });
  }

  free(): void {
    const { game } = this.#textures;
    const gl = this.#source.glTexture;
    this.#upright = blankImage();
    if (!game || !gl) return;
    // Destroying a texture that is on screen would stop the render loop, so only its pixels go.
    const renderer = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
    const blank = blanks.get(renderer) ?? renderer.createTextureFromSource(blankImage(), 1, 1, 0)!;
    blanks.set(renderer, blank);
    for (const user of [this.#source, ...tilesetsOf(game, this.texture)])
      Object.assign(user, { glTexture: blank });
    renderer.deleteTexture(gl);
  }
}
