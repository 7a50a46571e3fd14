import { decodeSamples } from "./codecs/all.ts";
import { type Extras, ownDecodersTake } from "./extras.ts";
import type { AudioHeader } from "./header.ts";
import { cannotPlay, type Playback, type PlayOptions, USUAL_RATE } from "./playback.ts";
import type { Samples } from "./samples.ts";
import { tracker } from "./tracker/load.ts";
import type { Song } from "./tracker/song.ts";

/** What a sound decodes to. */
export type DecodedAudio = Samples;
/** Node has no audio context, and ignores one. */
export type GameAudioContext = unknown;
/** Node has no audio nodes. */
export type Destination = unknown;
/** Nothing makes sound in Node. */
export type Voice = undefined;

/** In Node the size of the code does not matter, so nothing has to be imported. */
export const extras: Extras = { decodeSamples, tracker };

/** Whether Node decodes the audio that has this extension. */
export const decodesAudio = (extension: string): boolean => ownDecodersTake(extension, extras);

/** The rate that a page would decode at, so that a sound that is within the limit here is so there too. */
export const playingRate = (_gameContext: unknown): number => USUAL_RATE;

/** Decodes a whole file, with a library that is loaded on first use. */
export const decodeAudio = (header: AudioHeader, _gameContext: unknown): Promise<DecodedAudio> =>
  decodeSamples(header);

/** Music never plays in Node, so it always stays a file. */
export const canStream = (_header: AudioHeader): boolean => true;

/** No voice for a sound. */
export const soundVoice = (_audio: DecodedAudio): Voice => undefined;
/** No voice for music. */
export const musicVoice = async (_header: AudioHeader): Promise<Voice> => undefined;
/** No voice for a song. */
export const songVoice = async (_song: Song): Promise<Voice> => undefined;

/** Says that Node cannot play. */
export function play(_voice: Voice, _context: unknown, _options: PlayOptions, _onEnd: () => void): Playback {
  throw cannotPlay("Node");
}
