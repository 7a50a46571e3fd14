import type { LoadContext } from "../loader.ts";
import type { AudioHeader } from "./header.ts";
import type { Samples } from "./samples.ts";
import type { Song } from "./tracker/song.ts";

/** The decoders that are too large to be in every game's build. In a browser, an import of its own adds each. */
export interface Extras {
  decodeSamples?: (header: AudioHeader) => Promise<Samples>;
  tracker?: () => Promise<{ readSong(file: LoadContext): Promise<Song> }>;
}

/** Whether Loadout's own decoders take the audio that has this extension. */
export const ownDecodersTake = (extension: string, { decodeSamples }: Extras): boolean =>
  !!decodeSamples && /wav|og[ga]|opus|mp3|flac/.test(extension);
