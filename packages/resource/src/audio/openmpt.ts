// @audio/decode-mod exports only a function that renders whole songs. Playing needs the libopenmpt build
// beneath it, which its `exports` hide, so that file is bundled by path and the version is pinned.
// @ts-expect-error It has no types.
import createModule from "../../../../node_modules/@audio/decode-mod/src/mod.wasm.js";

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

let started: Promise<OpenMpt> | undefined;

/** The one instance of libopenmpt. */
export function startOpenMpt(): Promise<OpenMpt> {
  started ??= createModule({ print() {}, printErr() {} }) as Promise<OpenMpt>;
  return started;
}
