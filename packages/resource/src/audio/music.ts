import { canStream, decodesAudio, musicVoice, soundVoice } from "#audio";
import type { Loader } from "../loader.ts";
import { AudioResource, audioExtensions, openAudio, stopAudio } from "./audio-resource.ts";
import { decodeSound } from "./sound.ts";

/** Long audio, decoded as it plays. `data` is the file. */
export class MusicResource extends AudioResource<Uint8Array<ArrayBuffer>> {}

export const musicLoader: Loader<MusicResource> = {
  extensions: audioExtensions,
  decodes: decodesAudio,
  async load(file) {
    const { bytes } = file;
    const header = await openAudio(file);
    if (canStream(header)) {
      return new MusicResource(file, bytes, bytes.length, header.duration, await musicVoice(header));
    }
    const [audio, size] = await decodeSound(file, header);
    return new MusicResource(file, bytes, bytes.length + size, audio.duration, soundVoice(audio));
  },
  dispose: stopAudio,
};
