import { play, type Voice } from "#audio";
import type { LoadContext } from "../loader.ts";
import { Resource } from "../resource.ts";
import type { Playback, PlayOptions } from "./playback.ts";

/** What sounds, music and songs have in common. */
export class AudioResource<Data = unknown> extends Resource<Data> {
  /** In seconds. */
  readonly duration: number;
  readonly #playing = new Set<Playback>();
  readonly #voice: Voice;
  readonly #audioContext: unknown;
  readonly #retain: () => () => void;

  constructor(file: LoadContext, data: Data, size: number, duration: number, voice: Voice) {
    super(file, data, size);
    this.duration = duration;
    this.#voice = voice;
    this.#audioContext = file.audioContext;
    this.#retain = file.retain;
  }

  /** Plays it from the start, beside any earlier playback. It throws in Node and in workers. */
  play(options: PlayOptions = {}): Playback {
    const playback = play(this.#voice, this.#audioContext, options, () => {
      this.#playing.delete(playback);
      release();
    });
    const release = this.#retain();
    this.#playing.add(playback);
    return playback;
  }

  /** Stops every playback of it. */
  stop(): void {
    for (const playback of this.#playing) playback.stop();
  }
}

/** The `dispose` of every audio type. */
export const stopAudio = (audio: AudioResource): void => audio.stop();

/** Each of these is both a `sound` and `music` in a loose pack. */
export const audioExtensions: readonly string[] = "wav ogg oga opus mp3 flac m4a aac weba webm".split(" ");
