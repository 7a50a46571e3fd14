import { WasmDecoder } from "../../decoding/wasm.ts";

/** What the builds of libvorbis and libFLAC have in common. Pointers are offsets into the heap. */
export interface XiphLibrary {
  readonly HEAP: ArrayBuffer;
  malloc(size: number): number;
  free(pointer: number): void;
  create_decoder(...fields: number[]): number;
  destroy_decoder(decoder: number): void;
}

type Script = new (host: object) => { instantiate(): { ready: Promise<void> } };

/**
 * Runs a build from @wasm-audio-decoders. Only its WebAssembly and the script that starts it are bundled:
 * the rest of those packages needs a parser under the LGPL.
 */
export const xiphDecoder = <Library extends XiphLibrary>(
  script: Script,
  wasm: string,
): WasmDecoder<Library> =>
  new WasmDecoder(wasm, async (module) => {
    const library = new script({ getModule: async () => module }).instantiate();
    await library.ready;
    return library as unknown as Library;
  });
