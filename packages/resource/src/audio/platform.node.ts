import type { LoadContext } from "../loader.ts";
import type { AudioHeader } from "./header.ts";
import { cannotPlay, type Playback, type PlayOptions } from "./playback.ts";
import type { Samples } from "./samples.ts";
import type { Song } from "./tracker.ts";

/** What a sound decodes to. */
export type DecodedAudio = Samples;
/** Node has no audio context, and ignores one. */
export type GameAudioContext = unknown;
/** Node has no audio nodes. */
export type Destination = unknown;
/** Nothing makes sound in Node. */
export type Voice = undefined;

/** Decodes a whole file, with a library that is loaded on first use. */
export async function decodeAudio(file: LoadContext, header: AudioHeader): Promise<DecodedAudio> {
  return (await import("./decoders.ts")).decodeSamples(file, header);
}

/** No voice for a sound. */
export const soundVoice = (_audio: DecodedAudio): Voice => undefined;
/** No voice for music. */
export const musicVoice = async (_bytes: Uint8Array<ArrayBuffer>): Promise<Voice> => undefined;
/** No voice for a song. */
export const songVoice = async (_song: Song): Promise<Voice> => undefined;

/** Says that Node cannot play. */
export function play(_voice: Voice, _context: unknown, _options: PlayOptions, _onEnd: () => void): Playback {
  throw cannotPlay("Node");
}
