import { LoadoutError, onDemand } from "@loadout/common";
import { compile, startEmscripten } from "../../decoding/wasm.ts";

/** The calls of libopenmpt that are used here. Pointers are offsets into its heap. */
export interface OpenMpt {
  readonly HEAPU8: Uint8Array;
  readonly HEAPF32: Float32Array<ArrayBuffer>;
  _malloc(size: number): number;
  _free(pointer: number): void;
  _audio_mod_create(bytes: number, length: number): number;
  _audio_mod_destroy(song: number): void;
  _audio_mod_get_duration_seconds(song: number): number;
  _audio_mod_set_repeat_count(song: number, count: number): void;
  _audio_mod_read_stereo(song: number, rate: number, frames: number, left: number, right: number): number;
}

/** The one instance of libopenmpt. */
export const startOpenMpt = onDemand(start);

const nextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

function blank(signature: string, at: number): Uint8Array {
  const bytes = new Uint8Array(4096);
  bytes.set(new TextEncoder().encode(signature), at);
  return bytes;
}

// WebAssembly is compiled on first use, and the first song also builds libopenmpt's tables. Opening
// two blank files spreads that over short tasks instead of one that drops frames.
async function start(): Promise<OpenMpt> {
  const build = await import("./libopenmpt.ts");
  const { create, wasm } = await build.default();
  const library = await startEmscripten<OpenMpt>(create, await compile(wasm));
  for (const bytes of [blank("", 0), blank("M.K.", 1080)]) {
    await nextTask();
    const song = createSong(library, bytes);
    if (song) library._audio_mod_destroy(song);
  }
  await nextTask();
  return library;
}

/** Opens a song. The result is 0 when libopenmpt cannot read it. */
export function createSong(library: OpenMpt, bytes: Uint8Array): number {
  const copy = library._malloc(bytes.length);
  if (!copy) throw new LoadoutError("io", "there is no memory left for the song");
  library.HEAPU8.set(bytes, copy);
  const song = library._audio_mod_create(copy, bytes.length);
  library._free(copy);
  return song;
}
