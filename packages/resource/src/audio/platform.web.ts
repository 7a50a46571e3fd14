import { bufferOf } from "../binary.ts";
import type { LoadContext } from "../loader.ts";
import { type AudioHeader, damaged } from "./header.ts";
import { cannotPlay, type Playback, type PlayOptions } from "./playback.ts";
import type { Song } from "./tracker.ts";

/** What a sound decodes to. A worker has no `AudioBuffer`, and gets an object that reads like one. */
export type DecodedAudio = AudioBuffer;
/** The context that the game plays its audio in. */
export type GameAudioContext = AudioContext;
/** Where a playback can go. */
export type Destination = AudioNode;
/** Starts feeding `output`, calls `end` later if it ends by itself, and returns a function that stops it. */
export type Voice = (output: AudioNode, loop: boolean, end: (error?: Error) => void) => () => void;

const SAMPLE_RATE = 48000;
// An offline context decodes without a gesture, and without opening the sound card.
let decodingContext: BaseAudioContext | undefined;
let ownContext: AudioContext | undefined;
/** Ends the effects that were played while the page was not yet allowed to make sound. */
const overdue: (() => void)[] = [];

/** Decodes a whole file, at the rate that it will be played at. */
export async function decodeAudio(file: LoadContext, header: AudioHeader): Promise<DecodedAudio> {
  if (!globalThis.OfflineAudioContext) {
    return (await import("./decoders.ts")).decodeSamples(
      file,
      header,
    ) as Promise<unknown> as Promise<AudioBuffer>;
  }
  decodingContext ??= new OfflineAudioContext(1, 1, SAMPLE_RATE);
  const context = (file.audioContext as GameAudioContext | undefined) ?? decodingContext;
  const frames = header.duration * Math.max(context.sampleRate, header.sampleRate);
  file.checkSize(Math.round(frames) * header.channels * 4);
  return context.decodeAudioData(bufferOf(file.bytes)).catch((cause) => Promise.reject(damaged(cause)));
}

/** Plays a decoded buffer. */
export const soundVoice =
  (buffer: DecodedAudio): Voice =>
  (output, loop, end) => {
    const source = new AudioBufferSourceNode(output.context, { buffer, loop });
    source.onended = () => end();
    source.connect(output);
    source.start();
    if (!loop && output.context === ownContext && ownContext.currentTime === 0) overdue.push(end);
    return () => source.stop();
  };

/** Streams a file. */
export const musicVoice = async (bytes: Uint8Array<ArrayBuffer>): Promise<Voice> =>
  (await import("./streams.web.ts")).streamFile(bytes);

/** Renders a song as it goes. */
export const songVoice = async (song: Song): Promise<Voice> =>
  (await import("./streams.web.ts")).streamSong(song);

/** Calls back on each gesture that may let a page make sound, until `signal` aborts. */
export function onGesture(callback: () => void, signal?: AbortSignal): void {
  for (const type of ["pointerup", "mousedown", "keydown"]) {
    addEventListener(type, callback, { capture: true, signal });
  }
}

// The game's context is never resumed here: the game may have suspended it to pause.
function getOwnContext(): AudioContext {
  if (!ownContext) {
    ownContext = new AudioContext({ sampleRate: SAMPLE_RATE });
    onGesture(() => {
      // Their moment has passed, and they would all sound at once.
      for (const end of overdue.splice(0)) if (ownContext!.currentTime === 0) end();
      void ownContext!.resume();
    });
  }
  return ownContext;
}

/** Starts a voice behind a gain of its own. `onEnd` runs once, however it ends. */
export function play(voice: Voice, gameContext: unknown, options: PlayOptions, onEnd: () => void): Playback {
  if (!globalThis.AudioContext) throw cannotPlay("a worker");
  const destination =
    options.destination ?? ((gameContext as GameAudioContext | undefined) ?? getOwnContext()).destination;
  const output = new GainNode(destination.context, { gain: options.volume });
  let settle: ((error?: Error) => void) | undefined;
  const ended = new Promise<void>((resolve, reject) => {
    settle = (error) => (error ? reject(error) : resolve());
  });
  const end = (error?: Error): void => {
    if (!settle) return;
    settle(error);
    settle = undefined;
    stopVoice();
    output.disconnect();
    onEnd();
  };
  const stopVoice = voice(output, !!options.loop, end);
  output.connect(destination);
  return {
    ended,
    stop: () => end(),
    get volume() {
      return output.gain.value;
    },
    set volume(volume) {
      output.gain.value = volume;
    },
  };
}
