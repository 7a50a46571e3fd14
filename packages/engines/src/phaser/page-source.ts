import * as Phaser from "phaser";
import { blankImage, decodeBitmap, type ImageFile } from "../pictures.ts";
import { tilesetsOf } from "./game-objects.ts";

type GlTexture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

const isPhaser3 = Phaser.VERSION.startsWith("3.");

/** Phaser 4 has WebGL flip each image, which WebGL does not do for a bitmap. So it is decoded upside down. */
export const flipY: boolean = !isPhaser3;

export const decodeForPhaser = (file: ImageFile): Promise<ImageBitmap> =>
  decodeBitmap(file, flipY ? { imageOrientation: "flipY" } : undefined);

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
    if (flipY) context.setTransform(1, 0, 0, -1, 0, height);
    context.drawImage(this.#bitmap, 0, 0, width, height);
    return canvas;
  }

  /**
   * Phaser has no scale for an atlas. It addresses the GPU's pixels by fractions, so a picture that is `zoom`
   * times as sharp keeps its sprites' sizes if its source is said to be that much smaller.
   */
  show(bitmap: ImageBitmap, zoom: number): void {
    if (bitmap !== this.#bitmap) this.#upload(bitmap);
    const [width, height] = [bitmap.width / zoom, bitmap.height / zoom];
    Object.assign(this.source, { width, height, isPowerOf2: Phaser.Math.Pow2.IsSize(width, height) });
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
    } else if (isPhaser3) {
      // It has no `resize`. In WebGL 1, only a power of two may repeat or have mipmaps.
      const { REPEAT, CLAMP_TO_EDGE } = WebGLRenderingContext;
      const wrap = Phaser.Math.Pow2.IsSize(width, height) ? REPEAT : CLAMP_TO_EDGE;
      const minFilter = wrap === REPEAT ? gl.minFilter : gl.magFilter;
      gl.update(bitmap, width, height, gl.flipY, wrap, wrap, minFilter, gl.magFilter, gl.format);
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
