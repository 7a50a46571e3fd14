import type { Handle, JsonResource, SoundResource, TextResource } from "loadout";
import { PixiScope } from "loadout/pixi";
import type { Spritesheet } from "pixi.js";
import { manager } from "./assets.ts";

/** An area's place.json: its name, the colour of its daylight, and its neighbours. */
export type Place = Record<"title" | "light", string> &
  Partial<Record<"north" | "east" | "south" | "west", string>>;

/** What one screen of the world needs. Its scope keeps all of it loaded, and in step with the mods. */
export interface Area {
  readonly name: string;
  readonly scope: PixiScope;
  readonly place: Handle<JsonResource>;
  readonly map: Handle<TextResource>;
  readonly step: Handle<SoundResource>;
  readonly ground: Spritesheet;
  readonly props: Spritesheet;
}

const PARTS = { place: "json", map: "text", step: "sound", ground: "sheet", props: "sheet" };

/** Streams in the files of one area. `onProgress` goes from 0 to 1. */
export async function loadArea(name: string, onProgress: (done: number) => void): Promise<Area> {
  const scope = new PixiScope(manager, name);
  try {
    const files = Object.entries(PARTS).map(([part, type]) => ({ type, name: `${name}/${part}` }));
    await scope.preload(files, { onProgress: ({ loaded, total }) => onProgress(total && loaded / total) });
    return {
      name,
      scope,
      place: await scope.hold("json", `${name}/place`),
      map: await scope.hold("text", `${name}/map`),
      step: await scope.hold("sound", `${name}/step`),
      ground: await scope.spritesheet(`${name}/ground`),
      props: await scope.spritesheet(`${name}/props`),
    };
  } catch (error) {
    scope.release();
    throw error;
  }
}
