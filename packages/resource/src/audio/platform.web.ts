import { LoadoutError, onDemand } from "@loadout/common";
import { decodingError } from "../decoding/error.ts";
import { damaged } from "./errors.ts";
import { type Extras, ownDecodersTake } from "./extras.ts";
import { onGesture } from "./gesture.web.ts";
import { type AudioHeader, isSilence } from "./header.ts";
import { cannotPlay, type Playback, type PlayOptions, USUAL_RATE } from "./playback.ts";
import type { Samples } from "./samples.ts";
import type { Song } from "./tracker/song.ts";

/** What a sound decodes to. A worker has no `AudioBuffer`, and gets an object that reads like one. */
export type DecodedAudio = AudioBuffer;
/** The context that the game plays its audio in. */
export type GameAudioContext = AudioContext;
/** Where a playback can go. */
export type Destination = AudioNode;
/** Starts feeding `output`, calls `end` later if it ends by itself, and returns a function that stops it. */
export type Voice = (output: AudioNode, loop: boolean, end: (error?: Error) => void) => () => void;

// An offline context decodes without a gesture, and without opening the sound card.
let decodingContext: BaseAudioContext | undefined;
let ownContext: AudioContext | undefined;
/** Ends the effects that were played while the page was not yet allowed to make sound. */
const overdue: (() => void)[] = [];

/** What `loadout/codecs` and `loadout/tracker` have added. */
export const extras: Extras = {};

const loadStreams = onDemand(() => import("./streams.web.ts"));
let typeTester: HTMLAudioElement | undefined;

/** Safari before 18.4 has no Ogg, some builds of Chromium have no AAC, and a worker has nothing. */
function browserDecodes(mimeType: string | undefined): boolean {
  typeTester ??= globalThis.Audio && new Audio();
  return !!(mimeType && typeTester?.canPlayType(mimeType));
}

/** The MIME subtypes that are not the extension itself. */
const SUBTYPES: Record<string, string> = {
  ogg: "ogg; codecs=vorbis",
  oga: "ogg; codecs=vorbis",
  opus: "ogg; codecs=opus",
  mp3: "mpeg",
  m4a: "mp4; codecs=mp4a.40.2",
  weba: "webm",
};

/** Whether the browser, or else Loadout, decodes the audio that has this extension. */
export const decodesAudio = (extension: string): boolean =>
  browserDecodes(`audio/${SUBTYPES[extension] ?? extension}`) || ownDecodersTake(extension, extras);

/** The rate that sounds are decoded at. */
export const playingRate = (gameContext: unknown): number =>
  (gameContext as GameAudioContext | undefined)?.sampleRate ?? USUAL_RATE;

function decodeOurselves(header: AudioHeader): Promise<Samples> {
  if (extras.decodeSamples) return extras.decodeSamples(header);
  const advice = header.packets ? '; add import "loadout/codecs" to the game' : "";
  throw new LoadoutError("unsupported", `there is no decoder here for this ${header.codec} audio${advice}`);
}

/** Decodes a whole file with the browser's decoder or, where that is missing or fails, with Loadout's. */
export async function decodeAudio(header: AudioHeader, gameContext: unknown): Promise<DecodedAudio> {
  if (!globalThis.OfflineAudioContext) return (await decodeOurselves(header)) as unknown as AudioBuffer;
  decodingContext ??= new OfflineAudioContext(1, 1, USUAL_RATE);
  const context = (gameContext as GameAudioContext | undefined) ?? decodingContext;
  try {
    // The browser takes the buffer away, so it gets a copy.
    return await context.decodeAudioData(header.bytes.slice().buffer);
  } catch (cause) {
    if (isSilence(header)) return context.createBuffer(1, 1, context.sampleRate);
    // Browsers refuse many good WAV files, so their refusal of one proves no damage.
    const mayBeGood = header.codec === "WAV" || (extras.decodeSamples && header.packets);
    if (!mayBeGood && browserDecodes(header.mimeType)) throw decodingError(cause, damaged());
  }
  const samples = await decodeOurselves(header);
  const buffer = new AudioBuffer(samples);
  for (let i = 0; i < samples.numberOfChannels; i++) buffer.getChannelData(i).set(samples.getChannelData(i));
  return buffer;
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

/** Whether music can stay a file until it plays. In a worker it never plays. */
export const canStream = (header: AudioHeader): boolean =>
  !globalThis.Audio || (browserDecodes(header.mimeType) && !isSilence(header));

/** Streams a file. */
export const musicVoice = async ({ bytes, mimeType }: AudioHeader): Promise<Voice> =>
  (await loadStreams()).streamFile(bytes, mimeType);

/** Renders a song as it goes. */
export const songVoice = async (song: Song): Promise<Voice> => (await loadStreams()).streamSong(song);

// The game's context is never resumed here: the game may have suspended it to pause.
function getOwnContext(): AudioContext {
  if (!ownContext) {
    ownContext = new AudioContext({ sampleRate: USUAL_RATE });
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
