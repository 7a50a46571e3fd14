import wasm from "@wasm-audio-decoders/ogg-vorbis/src/EmscriptenWasm.js?wasm";
import script from "../../../../../node_modules/@wasm-audio-decoders/ogg-vorbis/src/EmscriptenWasm.js";
import type { Codec } from "./codec.ts";
import { type XiphLibrary, xiphDecoder } from "./xiph.ts";

interface LibVorbis extends XiphLibrary {
  send_setup(decoder: number, isFirst: boolean): void;
  init_dsp(decoder: number): void;
  decode_packets(decoder: number): void;
}

const libVorbis = xiphDecoder<LibVorbis>(script, wasm);

/** The 32-bit fields through which the library is told a packet's length, and answers. */
const [INPUT_LENGTH, OUTPUT, CHANNELS, SAMPLE_RATE, FRAMES, ERROR_COUNT, ERRORS] = [0, 1, 2, 3, 4, 5, 6];
const MOST_ERRORS = 256;
const LONGEST_PACKET = 2 ** 20;

export const decode: Codec["decode"] = (packets, output) =>
  libVorbis.run(LONGEST_PACKET, (library) => {
    const { HEAP } = library;
    const input = new Uint8Array(HEAP, library.malloc(LONGEST_PACKET), LONGEST_PACKET);
    const fields = new Uint32Array(HEAP, library.malloc((ERRORS + MOST_ERRORS) * 4), ERRORS).fill(0);
    const pointers = [INPUT_LENGTH, OUTPUT, CHANNELS, SAMPLE_RATE, FRAMES, ERRORS, ERROR_COUNT].map(
      (field) => fields.byteOffset + field * 4,
    );
    const decoder = library.create_decoder(input.byteOffset, ...pointers, MOST_ERRORS);
    for (const [index, packet] of packets.entries()) {
      // The second header has only comments, and the library makes up its own.
      if (index === 1 || packet.length === 0) continue;
      input.set(packet);
      fields[INPUT_LENGTH] = packet.length;
      fields[ERROR_COUNT] = 0;
      if (index < 3) {
        library.send_setup(decoder, index === 0);
        if (fields[ERROR_COUNT]) throw new Error("libvorbis refused its headers");
        if (index === 2) library.init_dsp(decoder);
        continue;
      }
      library.decode_packets(decoder);
      const starts = Array.from(new Uint32Array(HEAP, fields[OUTPUT], fields[CHANNELS]));
      if (fields[FRAMES])
        output(
          index,
          starts.map((start) => new Float32Array(HEAP, start, fields[FRAMES])),
        );
    }
    library.destroy_decoder(decoder);
    library.free(input.byteOffset);
    library.free(fields.byteOffset);
  });
