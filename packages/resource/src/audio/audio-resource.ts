import { play, type Voice } from "#audio";
import type { LoadContext } from "../loader.ts";
import { Resource } from "../resource.ts";
import { CUT_SHORT } from "./errors.ts";
import { type AudioHeader, readAudioHeader } from "./header.ts";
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

/** Each of these is both a `sound` and `music` in a loose pack. WebM comes last because it is often a video. */
export const audioExtensions: readonly string[] = "ogg oga opus mp3 m4a aac flac wav weba webm".split(" ");

/** Reads a file's header. Audio that is cut plays as far as it goes, with a warning. */
export async function openAudio(file: LoadContext): Promise<AudioHeader> {
  const header = await readAudioHeader(file.bytes);
  if (header.isCut) file.warn(CUT_SHORT);
  return header;
}
