import { Rectangle, Spritesheet, type SpritesheetData, type Texture } from "pixi.js";
import type { Atlas, AtlasPage, FrameJson } from "../atlas.ts";
import type { View } from "../views.ts";
import { WeakList } from "../weak-list.ts";
import { CachedNames } from "./cached-names.ts";
import { LiveSource, resolutionOf } from "./live-source.ts";
import { LiveTexture, refresh, type Wearer } from "./live-texture.ts";

/** One page. The first has the frames of all, and the others as its `linkedSheets`. */
class LiveSpritesheet extends Spritesheet {
  /** Other scopes share it. Eviction frees it. */
  override destroy(): void {}
}

interface Page {
  readonly pixels: LiveSource;
  readonly sheet: Spritesheet;
}

function mapValues<From, To>(
  record: Readonly<Record<string, From>>,
  convert: (value: From, key: string) => To,
): Record<string, To> {
  const result: Record<string, To> = {};
  // As an assignment, that key would change the prototype.
  for (const key in record) if (key !== "__proto__") result[key] = convert(record[key]!, key);
  return result;
}

/** A `Spritesheet` whose textures and animation arrays stay the same objects through every swap. */
export class SheetView implements View<Atlas> {
  readonly sheet: Spritesheet;
  readonly names = new CachedNames();
  readonly #wearers = new WeakList<Wearer>();
  // These keep what the current atlas lacks: it comes back when the mod is removed.
  readonly #pages: Page[] = [];
  readonly #frames = new Map<string, Texture>();
  readonly #animations = new Map<string, Texture[]>();

  constructor({ name, data }: Atlas) {
    this.sheet = this.#addPage(name, data.pages[0]!).sheet;
  }

  #addPage(label: string, { bitmap, premultiplied }: AtlasPage): Page {
    const pixels = new LiveSource(label, bitmap, premultiplied, this.#wearers);
    this.#pages.push({
      pixels,
      sheet: new LiveSpritesheet(pixels.texture, { frames: {}, meta: { scale: 1 } }),
    });
    return this.#pages.at(-1)!;
  }

  show({ name, data: { pages, animations } }: Atlas): void {
    // A frame that is not placed again draws nothing.
    for (const texture of this.#frames.values()) Object.assign(texture, { trim: new Rectangle() });
    for (const { pixels } of this.#pages.slice(pages.length)) pixels.free();
    const sheets = pages.map((page, index) =>
      this.#showPage(this.#pages[index] ?? this.#addPage(name, page), page),
    );

    const played = mapValues(animations, (steps, animation) => {
      const textures = this.#animations.get(animation) ?? [];
      this.#animations.set(animation, textures);
      // An AnimatedSprite cannot play an empty array.
      if (steps.length > 0) textures.length = 0;
      for (const step of steps) if (this.#frames.has(step)) textures.push(this.#frames.get(step)!);
      return textures;
    });
    for (const sheet of sheets) {
      sheet.animations = played;
      sheet.linkedSheets = sheets.filter((other) => other !== sheet);
    }
    for (const { textures } of sheets.slice(1)) {
      Object.assign(this.sheet.textures, textures);
    }
    if (pages.length > 1)
      this.sheet.data.frames = Object.assign({}, ...sheets.map(({ data }) => data.frames));
    this.#refresh();
  }

  #showPage({ pixels, sheet }: Page, { bitmap, json, path, scale, zoom }: AtlasPage): Spritesheet {
    const exported = scale ?? resolutionOf(path);
    sheet.resolution = exported * zoom;
    pixels.show(bitmap, sheet.resolution);
    sheet.data = { meta: { scale: exported }, ...json } as SpritesheetData;
    sheet.textures = mapValues(json.frames, (frame, name) => {
      const place = placeOf(frame, exported, zoom);
      const { source } = pixels;
      const texture =
        this.#frames.get(name) ?? new LiveTexture({ ...place, source, label: name }, this.#wearers);
      if (!this.#frames.has(name)) this.#frames.set(name, texture);
      else Object.assign(texture, place, texture.source !== source && { source }).update();
      return texture;
    });
    return sheet;
  }

  #refresh(): void {
    const sources = this.#pages.map(({ pixels }) => pixels.source);
    refresh(this.#wearers, sources);
  }

  free(): void {
    this.names.withdraw();
    for (const { pixels } of this.#pages) pixels.free();
    this.#refresh();
  }
}

type Place = Pick<Texture, "frame" | "orig" | "rotate" | "defaultAnchor" | "defaultBorders"> & {
  trim?: Rectangle;
};

/** What `Spritesheet.parse` makes of a frame: whole pixels, divided by the resolution. */
function placeOf(json: FrameJson, scale: number, zoom: number): Place {
  const scaled = (...lengths: number[]): Rectangle =>
    new Rectangle(...lengths.map((length) => (zoom === 1 ? Math.floor(length) : length) / scale));
  const { x, y, w, h } = json.frame;
  const { spriteSourceSize: trim, sourceSize = json.frame } = json.trimmed ? json : ({} as FrameJson);
  return {
    frame: json.rotated ? scaled(x, y, h, w) : scaled(x, y, w, h),
    orig: scaled(0, 0, sourceSize.w, sourceSize.h),
    trim: trim && scaled(trim.x, trim.y, w, h),
    rotate: json.rotated ? 2 : 0,
    defaultAnchor: json.anchor,
    defaultBorders: json.borders,
  };
}
