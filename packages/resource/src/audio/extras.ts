import type { LoadContext } from "../loader.ts";
import type { Codecs } from "./codecs/codec.ts";
import type { Song } from "./tracker/song.ts";

/** The decoders that are too large to be in every game's build. In a browser, an import of its own adds each. */
export interface Extras {
  codecs?: Codecs;
  tracker?: () => Promise<{ readSong(file: LoadContext): Promise<Song> }>;
}

/** Whether Loadout's own decoders take the audio that has this extension. */
export const ownDecodersTake = (extension: string, { codecs }: Extras): boolean =>
  extension === "wav" || (!!codecs && /og[ga]|opus|mp3|flac/.test(extension));
