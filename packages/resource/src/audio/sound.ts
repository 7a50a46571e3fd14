import { type DecodedAudio, decodeAudio, soundVoice } from "#audio";
import type { Loader } from "../loader.ts";
import { AudioResource, audioExtensions, stopAudio } from "./audio-resource.ts";
import { damaged, readAudioHeader } from "./header.ts";

/** Short audio, decoded whole so that it starts at once. In a page, `data` is an `AudioBuffer`. */
export class SoundResource extends AudioResource<DecodedAudio> {}

// Decoders drop the padding that encoders add, so a whole file may be this much shorter than it says.
const PADDING_FRAMES = 4096;

export const soundLoader: Loader<SoundResource> = {
  extensions: audioExtensions,
  async load(file) {
    const header = await readAudioHeader(file.bytes);
    const audio = await decodeAudio(file, header);
    if (!audio.length || (header.duration - audio.duration) * header.sampleRate > PADDING_FRAMES)
      throw damaged();
    const size = audio.length * audio.numberOfChannels * 4;
    return new SoundResource(file, audio, size, audio.duration, soundVoice(audio));
  },
  dispose: stopAudio,
};
