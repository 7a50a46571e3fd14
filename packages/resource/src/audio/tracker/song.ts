import { LoadoutError, pace, quote } from "@loadout/common";
import type { LoadContext } from "../../loader.ts";
import { CUT_SHORT } from "../errors.ts";
import { Samples } from "../samples.ts";
import { createSong, type OpenMpt, startOpenMpt } from "./openmpt.ts";
import { measureSong } from "./song-layout.ts";

type Stereo = [left: Float32Array<ArrayBuffer>, right: Float32Array<ArrayBuffer>];

/** A song that is being rendered. It holds WebAssembly memory until it is closed. */
export interface Renderer {
  /** In seconds, played once. */
  readonly duration: number;
  /** The next frames, or fewer at the end. They are valid until the next call. */
  render(frames: number): Stereo;
  close(): void;
}

/** A tracker song that is known to open. It keeps only its file. */
export interface Song {
  /** In seconds, played once. */
  readonly duration: number;
  /** Starts rendering from the beginning. */
  open(sampleRate: number, loop: boolean): Renderer;
  /** Renders all of it. */
  decode(sampleRate: number): Promise<Samples>;
}

/** Checks a song and finds its length, without rendering it. */
export async function readSong(file: LoadContext): Promise<Song> {
  const { sampleBytes, isCut } = measureSong(file.bytes);
  file.checkSize(sampleBytes);
  const library = await startOpenMpt();
  const open = (sampleRate: number, loop: boolean): Renderer =>
    openRenderer(library, file.bytes, sampleRate, loop);
  const { duration, close } = open(48000, false);
  close();
  if (!(duration > 0)) throw new Error("the song has nothing to play");
  if (isCut) file.warn(CUT_SHORT);

  async function decode(sampleRate: number): Promise<Samples> {
    if (!(Number.isInteger(sampleRate) && sampleRate >= 8000 && sampleRate <= 192000)) {
      const range = "a whole number from 8000 to 192000";
      throw new LoadoutError("bad-argument", `the sample rate for ${quote(file.name)} must be ${range}`);
    }
    const length = Math.round(duration * sampleRate);
    file.checkSize(length * 2 * 4);
    const channels: Stereo = [new Float32Array(length), new Float32Array(length)];
    const renderer = open(sampleRate, false);
    for (let at = 0; at < length; at += FRAMES_A_STEP) {
      await pace();
      const [left, right] = renderer.render(Math.min(FRAMES_A_STEP, length - at));
      channels[0].set(left, at);
      channels[1].set(right, at);
    }
    renderer.close();
    return new Samples(channels, sampleRate);
  }
  return { duration, open, decode };
}

/** Few enough that rendering a whole song does not hold up the game. */
const FRAMES_A_STEP = 2 ** 13;
const MAX_FRAMES = 2 ** 16;

function openRenderer(library: OpenMpt, bytes: Uint8Array, sampleRate: number, loop: boolean): Renderer {
  const song = createSong(library, bytes);
  if (!song) throw new Error("it is not an XM, MOD, IT or S3M song, or it is damaged");
  library._audio_mod_set_repeat_count(song, loop ? -1 : 0);
  const left = library._malloc(MAX_FRAMES * 2 * 4);
  const right = left + MAX_FRAMES * 4;
  return {
    duration: library._audio_mod_get_duration_seconds(song),
    render(frames) {
      const count = library._audio_mod_read_stereo(
        song,
        sampleRate,
        Math.min(frames, MAX_FRAMES),
        left,
        right,
      );
      return [left, right].map((at) => library.HEAPF32.subarray(at / 4, at / 4 + count)) as Stereo;
    },
    close() {
      library._audio_mod_destroy(song);
      library._free(left);
    },
  };
}
