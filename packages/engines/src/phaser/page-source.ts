import * as Phaser from "phaser";
import { blankImage, decodeBitmap, type ImageFile } from "../pictures.ts";
import { tilesetsOf } from "./game-objects.ts";

type GlTexture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

/** Phaser has WebGL flip each image, which WebGL does not do for a bitmap. */
export const decodeUpsideDown = (file: ImageFile): Promise<ImageBitmap> =>
  decodeBitmap(file, { imageOrientation: "flipY" });

const blanks = new WeakMap<object, GlTexture>();

/** One of a texture's sources, whose pixels may change while it is on screen. */
export class PageSource {
  readonly source: Phaser.Textures.TextureSource;
  #bitmap: ImageBitmap | undefined;
  #upright: OffscreenCanvas | undefined;

  constructor(texture: Phaser.Textures.Texture, bitmap: ImageBitmap) {
    this.#bitmap = bitmap;
    this.source = new Phaser.Textures.TextureSource(texture, bitmap as never);
    // For `getPixel`, pixel-perfect input and the canvas renderer. Most textures never need it.
    this.source.isCanvas = true;
    Object.defineProperty(this.source, "image", { get: () => (this.#upright ??= this.#drawUpright()) });
  }

  #drawUpright(): OffscreenCanvas {
    if (!this.#bitmap) return blankImage();
    const { width, height } = this.source;
    const canvas = new OffscreenCanvas(width, height);
    const context = canvas.getContext("2d")!;
    context.scale(1, -1);
    context.drawImage(this.#bitmap, 0, -height, width, height);
    return canvas;
  }

  /**
   * Phaser has no scale for an atlas. It addresses the GPU's pixels by fractions, so a picture that is `zoom`
   * times as sharp keeps its sprites' sizes if its source is said to be that much smaller.
   */
  show(bitmap: ImageBitmap, zoom: number): void {
    if (bitmap !== this.#bitmap) this.#upload(bitmap);
    this.source.updateSize(bitmap.width / zoom, bitmap.height / zoom);
  }

  /** `updateSource` would mix up the filters, and keep a wrap mode that the new size may not allow. */
  #upload(bitmap: ImageBitmap): void {
    const { source } = this;
    const { width, height } = (this.#bitmap = bitmap);
    const gl = source.glTexture;
    this.#upright = undefined;
    Object.assign(source, { source: bitmap });
    if (!gl) return;
    if (gl.width === width && gl.height === height) {
      gl.update(bitmap, width, height, gl.flipY, gl.wrapS, gl.wrapT, gl.minFilter, gl.magFilter, gl.format);
    } else {
      Object.assign(gl, { pixels: bitmap }).resize(width, height);
      if (source.scaleMode === (Phaser.Textures.FilterMode.NEAREST as number))
        source.setFilter(Phaser.Textures.FilterMode.NEAREST);
    }
  }

  free(game: Phaser.Game | undefined): void {
    const gl = this.source.glTexture;
    this.#bitmap = this.#upright = undefined;
    if (!game || !gl) return;
    // Destroying a texture that is on screen would stop the render loop, so only its pixels go.
    const renderer = game.renderer as Phaser.Renderer.WebGL.WebGLRenderer;
    const blank = blanks.get(renderer) ?? renderer.createTextureFromSource(blankImage(), 1, 1, 0)!;
    blanks.set(renderer, blank);
    const tilesets = tilesetsOf(game, this.source.texture).filter(({ glTexture }) => glTexture === gl);
    for (const user of [this.source, ...tilesets]) Object.assign(user, { glTexture: blank });
    renderer.deleteTexture(gl);
  }
}
