import { LoadoutError } from "@loadout/common";
import type { Destination } from "#audio";

/** The sample rate of the audio context that Loadout makes if the game gives none. */
export const USUAL_RATE = 48000;

/** How to play a sound, music or a song. */
export interface PlayOptions {
  /** The gain: 0 is silent, and the default, 1, is as recorded. */
  readonly volume?: number;
  /** Whether to repeat until stopped. */
  readonly loop?: boolean;
  /** The `AudioNode` to feed, such as the game's mixer. By default, the speakers. */
  readonly destination?: Destination;
}

/** One playing of a sound, music or a song. */
export interface Playback {
  /** The gain, which can be changed while it plays. */
  volume: number;
  /** Resolves when it has finished or was stopped. It rejects if the browser cannot play the file. */
  readonly ended: Promise<void>;
  /** Stops it for good. */
  stop(): void;
}

/** The error for `play` where nothing can be heard. */
export const cannotPlay = (where: string): LoadoutError =>
  new LoadoutError("unsupported", `cannot play audio in ${where}, which has no Web Audio; play it in a page`);
