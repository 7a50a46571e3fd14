import { type DecodedAudio, decodeAudio, decodesAudio, playingRate, soundVoice } from "#audio";
import { whenAdmitted } from "../decoding/admission.ts";
import type { LoadContext, Loader } from "../loader.ts";
import { AudioResource, audioExtensions, openAudio, stopAudio } from "./audio-resource.ts";
import type { AudioHeader } from "./header.ts";

/** Short audio, decoded whole so that it starts at once. In a page, `data` is an `AudioBuffer`. */
export class SoundResource extends AudioResource<DecodedAudio> {}

/** Decodes a whole file within the size limit, and gives the bytes that the samples take. */
export async function decodeSound(
  file: LoadContext,
  header: AudioHeader,
): Promise<[DecodedAudio, size: number]> {
  const { channels, sampleRate, longest } = header;
  // A browser decodes at the file's rate, and then converts to the rate that it plays at.
  const mostBytes = Math.round(longest * Math.max(sampleRate, playingRate(file.audioContext))) * channels * 4;
  file.checkSize(mostBytes);
  const audio = await whenAdmitted(file, mostBytes, () => decodeAudio(header, file.audioContext));
  return [audio, audio.length * audio.numberOfChannels * 4];
}

export const soundLoader: Loader<SoundResource> = {
  extensions: audioExtensions,
  decodes: decodesAudio,
  async load(file) {
    const [audio, size] = await decodeSound(file, await openAudio(file));
    return new SoundResource(file, audio, size, audio.duration, soundVoice(audio));
  },
  dispose: stopAudio,
};
