import type { Frame, SheetLayout } from "@loadout/resource";
import {
  Cache,
  getResolutionOfUrl,
  ImageSource,
  Rectangle,
  Spritesheet,
  type SpritesheetData,
  type SpritesheetFrameData,
  type Texture,
} from "pixi.js";
import { blankImage, type Picture } from "../pictures.ts";
import type { View } from "../views.ts";
import { WeakList } from "../weak-list.ts";
import { LiveTexture, refresh, type Wearer } from "./live-texture.ts";

/** One source for all of a name's pictures, so that the game's settings and sub-textures survive a swap. */
export class TextureView implements View<Picture> {
  readonly texture: Texture;
  protected readonly source: ImageSource;
  protected readonly wearers = new WeakList<Wearer>();
  readonly #published = new Map<string, Texture>();

  constructor({ name, data }: Picture) {
    this.source = new ImageSource({ resource: data.bitmap, label: name });
    this.texture = new LiveTexture({ source: this.source, label: name }, this.wearers);
  }

  show({ data, path }: Picture): void {
    this.#setPixels(data.bitmap, data.layout?.scale ?? getResolutionOfUrl(path));
    if (data.layout) this.cut?.(data.layout);
    refresh(this.wearers, this.source);
  }

  protected cut?(layout: SheetLayout): void;

  #setPixels(pixels: ImageBitmap | OffscreenCanvas, resolution: number): void {
    const { source } = this;
    if (source.resource === pixels && source.resolution === resolution) return;
    source.unload();
    source.resource = pixels;
    source.resize(pixels.width / resolution, pixels.height / resolution, resolution);
    // PixiJS 8.6 answers the resize with a new upload.
    source.unload();
    this.texture.update();
  }

  /** Lets `Sprite.from` and `Assets.get` find a texture. */
  publish(key: string, texture: Texture): void {
    if (Cache.has(key)) {
      // What the game loaded through `Assets` keeps its name.
      if (!(Cache.get(key) instanceof LiveTexture)) return;
      Cache.remove(key);
    }
    Cache.set(key, texture);
    this.#published.set(key, texture);
  }

  free(): void {
    for (const [key, texture] of this.#published) {
      if (Cache.has(key) && Cache.get(key) === texture) Cache.remove(key);
    }
    // Destroying a source that is on screen would stop the render loop.
    this.#setPixels(blankImage(), 1);
    refresh(this.wearers, this.source);
  }
}

class LiveSpritesheet extends Spritesheet {
  /** Other scopes share it. Eviction frees it. */
  override destroy(): void {}
}

const frameData = (frame: Frame): SpritesheetFrameData =>
  ({
    frame: { x: frame.x, y: frame.y, w: frame.width, h: frame.height },
    rotated: frame.rotated,
    trimmed: frame.width !== frame.sourceWidth || frame.height !== frame.sourceHeight,
    spriteSourceSize: { x: frame.offsetX, y: frame.offsetY, w: frame.width, h: frame.height },
    sourceSize: { w: frame.sourceWidth, h: frame.sourceHeight },
    anchor: frame.pivot,
    duration: frame.duration,
  }) as SpritesheetFrameData;

const mapValues = <From, To>(
  map: ReadonlyMap<string, From>,
  convert: (value: From, key: string) => To,
): Record<string, To> => Object.fromEntries(Array.from(map, ([key, value]) => [key, convert(value, key)]));

/** A `Spritesheet` whose textures and animation arrays stay the same objects through every swap. */
export class SheetView extends TextureView {
  readonly sheet: Spritesheet = new LiveSpritesheet(this.texture, { frames: {}, meta: { scale: 1 } });
  // These keep the names that the current layout lacks: they come back when the mod is removed.
  readonly #frames = new Map<string, Texture>();
  readonly #animations = new Map<string, Texture[]>();

  protected override cut({ frames, animations, scale }: SheetLayout): void {
    const { sheet } = this;
    for (const [name, texture] of this.#frames) {
      if (!frames.has(name)) Object.assign(texture, { trim: new Rectangle() });
    }
    sheet.resolution = scale;
    sheet.textures = mapValues(frames, (frame) => this.#placeFrame(frame, scale));
    sheet.animations = mapValues(animations, (steps, name) => {
      const textures = this.#animations.get(name) ?? [];
      this.#animations.set(name, textures);
      // An AnimatedSprite cannot play an empty array.
      if (steps.length > 0) textures.length = 0;
      for (const step of steps) textures.push(this.#frames.get(step.name)!);
      return textures;
    });
    sheet.data = {
      frames: mapValues(frames, frameData),
      animations: mapValues(animations, (steps) => steps.map(({ name }) => name)),
      meta: { scale },
    } satisfies SpritesheetData;
  }

  #placeFrame(frame: Frame, scale: number): Texture {
    const { name, x, y, width, height, rotated, sourceWidth, sourceHeight } = frame;
    const scaled = (...sides: number[]): Rectangle => new Rectangle(...sides.map((side) => side / scale));
    const trimmed = width !== sourceWidth || height !== sourceHeight;
    const place = {
      frame: rotated ? scaled(x, y, height, width) : scaled(x, y, width, height),
      orig: scaled(0, 0, sourceWidth, sourceHeight),
      trim: trimmed ? scaled(frame.offsetX, frame.offsetY, width, height) : undefined,
      rotate: rotated ? 2 : 0,
      defaultAnchor: frame.pivot,
    };
    const texture = this.#frames.get(name);
    if (texture) Object.assign(texture, place).update();
    else
      this.#frames.set(name, new LiveTexture({ ...place, source: this.source, label: name }, this.wearers));
    return this.#frames.get(name)!;
  }
}
