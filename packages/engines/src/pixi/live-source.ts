import type { ImageSource, Texture } from "pixi.js";
// Importing by name what PixiJS 7 lacks would fail the build before the version check can speak.
import * as PIXI from "pixi.js";
import { blankImage } from "../pictures.ts";
import type { WeakList } from "../weak-list.ts";
import { LiveTexture, type Wearer } from "./live-texture.ts";

/** The resolution in a name such as "hero@2x.png". */
export const resolutionOf = (path: string): number => PIXI.getResolutionOfUrl(path);

/** One source for all of a name's pictures, so that the game's settings and sub-textures survive a swap. */
export class LiveSource {
  readonly source: ImageSource;
  /** The whole picture. */
  readonly texture: Texture;

  constructor(label: string, resource: ImageBitmap, premultiplied: boolean, wearers: WeakList<Wearer>) {
    const alphaMode = premultiplied ? "premultiplied-alpha" : "premultiply-alpha-on-upload";
    this.source = new PIXI.ImageSource({ resource, label, alphaMode });
    this.texture = new LiveTexture({ source: this.source, label }, wearers);
  }

  show(pixels: ImageBitmap | OffscreenCanvas, resolution: number): void {
    const { source } = this;
    if (source.resource === pixels && source.resolution === resolution) return;
    source.unload();
    source.resource = pixels;
    source.resize(pixels.width / resolution, pixels.height / resolution, resolution);
    // PixiJS 8.6 answers the resize with a new upload.
    source.unload();
    this.texture.update();
  }

  /** Destroying a source that is on screen would stop the render loop, so only its pixels go. */
  free(): void {
    this.show(blankImage(), 1);
  }
}
