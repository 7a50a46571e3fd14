import { type MusicResource, musicLoader } from "./audio/music.ts";
import { type SoundResource, soundLoader } from "./audio/sound.ts";
import { type XmSongResource, xmSongLoader } from "./audio/xmsong.ts";
import { type BytesResource, bytesLoader } from "./bytes.ts";
import { type FileResource, fileLoader } from "./file.ts";
import { type FontResource, fontLoader } from "./font/font.ts";
import { type ImageResource, imageLoader } from "./image/image.ts";
import { type JsonResource, jsonLoader } from "./json.ts";
import type { Loader } from "./loader.ts";
import type { Resource } from "./resource.ts";
import { type SheetResource, sheetLoader } from "./sheet/sheet.ts";
import { type TextResource, textLoader } from "./text.ts";

/** The resource class of each type. A game can add its own types by declaration merging. */
export interface ResourceTypes {
  bytes: BytesResource;
  text: TextResource;
  json: JsonResource;
  image: ImageResource;
  sheet: SheetResource;
  sound: SoundResource;
  music: MusicResource;
  xmsong: XmSongResource;
  font: FontResource;
  file: FileResource;
}

/** The resource class of a type, or plain `Resource` for a type that is not listed. */
export type ResourceOf<Type extends string, Types = ResourceTypes> = Type extends keyof Types
  ? Types[Type]
  : Resource;

/** The loaders that every manager starts with. */
export const builtInLoaders: Readonly<Record<string, Loader>> = {
  bytes: bytesLoader,
  text: textLoader,
  json: jsonLoader,
  image: imageLoader,
  sheet: sheetLoader,
  sound: soundLoader,
  music: musicLoader,
  xmsong: xmSongLoader,
  font: fontLoader,
  file: fileLoader,
};
