// The public names of the built-in types.

export type { GameAudioContext } from "#audio";
export { MusicResource } from "./audio/music.ts";
export type { Playback, PlayOptions } from "./audio/playback.ts";
export type { Samples } from "./audio/samples.ts";
export { SoundResource } from "./audio/sound.ts";
export { XmSongResource } from "./audio/xmsong.ts";
export { BytesResource } from "./bytes.ts";
export { FileResource } from "./file.ts";
export { FontResource } from "./font/font.ts";
export { ImageResource } from "./image/image.ts";
export type { Json } from "./json.ts";
export { JsonResource } from "./json.ts";
export type { Frame } from "./sheet/frames.ts";
export { type SheetPage, SheetResource } from "./sheet/sheet.ts";
export { TextResource } from "./text.ts";
