import { musicVoice } from "#audio";
import type { Loader } from "../loader.ts";
import { AudioResource, audioExtensions, stopAudio } from "./audio-resource.ts";
import { readAudioHeader } from "./header.ts";

/** Long audio, decoded as it plays. `data` is the file. */
export class MusicResource extends AudioResource<Uint8Array<ArrayBuffer>> {}

export const musicLoader: Loader<MusicResource> = {
  extensions: audioExtensions,
  async load(file) {
    const { bytes } = file;
    const { duration } = await readAudioHeader(bytes);
    return new MusicResource(file, bytes, bytes.length, duration, await musicVoice(bytes));
  },
  dispose: stopAudio,
};
