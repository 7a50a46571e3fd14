import { LoadoutError } from "@loadout/common";
import { extras, songVoice, type Voice } from "#audio";
import type { LoadContext, Loader } from "../loader.ts";
import { AudioResource, stopAudio } from "./audio-resource.ts";
import type { Samples } from "./samples.ts";
import type { Song } from "./tracker/song.ts";

/** A tracker song (XM, MOD, IT or S3M), rendered as it plays. `data` is the file. */
export class XmSongResource extends AudioResource<Uint8Array<ArrayBuffer>> {
  readonly #song: Song;

  constructor(file: LoadContext, song: Song, voice: Voice) {
    super(file, file.bytes, file.bytes.length, song.duration, voice);
    this.#song = song;
  }

  /** Renders the whole song in stereo. The samples are the caller's, and are not counted in the budget. */
  decode(sampleRate = 48000): Promise<Samples> {
    return this.#song.decode(sampleRate);
  }
}

export const xmSongLoader: Loader<XmSongResource> = {
  extensions: ["xm", "mod", "it", "s3m"],
  async load(file) {
    if (!extras.tracker) {
      throw new LoadoutError(
        "unsupported",
        'songs need their decoder; add import "loadout/tracker" to the game',
      );
    }
    const song = await (await extras.tracker()).readSong(file);
    return new XmSongResource(file, song, await songVoice(song));
  },
  dispose: stopAudio,
};
